// What a tab shows of a table: its rows, its numbers, or its first lines and the options that would read them.
import { SlidersHorizontal } from "lucide-react";
import { type ReactNode, useState } from "react";
import { literal } from "../../../app/protocol/plain-text.ts";
import { saysMoreIsInRows } from "../../../app/protocol/table.ts";
import { request } from "../../state/bridge.ts";
import { type DataTab, type Loaded, optionsCode } from "../../state/data-tab.ts";
import { Toggle } from "../../ui/button.tsx";
import { useLatest } from "../../ui/use-latest.ts";
import { citedLineOf, FirstLines, OptionsPanel } from "./reading-options.tsx";
import { RowsView } from "./rows-view.tsx";

export interface TableTab {
  /** For the toolbar. */
  readonly controls: ReactNode;
  /** Stands in for the tab's contents and its notices. */
  readonly body?: ReactNode;
  readonly panel?: ReactNode;
  /** Gives the table as `body` shows it. */
  readonly code?: string;
}

/** Whether it is a NumPy file of records that has one dimension, as its shortest field then does. */
function holdsRecords({ format, members }: Loaded): boolean {
  const fields = format === ".npy" ? members.filter(({ isAttribute }) => !isAttribute) : [];
  const shapes = fields.flatMap(({ view }) => (view ? [view.shape] : []));
  return (
    fields.every(({ accessor }) => accessor.startsWith('["')) &&
    shapes.some(({ length }) => length === 1) &&
    shapes.every(([rows]) => rows === shapes[0][0])
  );
}

/** Undefined for any other file. */
export function useTableTab(tab: DataTab, active: boolean): TableTab | undefined {
  const { file, status, loaded } = tab;
  const [chosen, choose] = useState<boolean>();
  const [hasOptions, showOptions] = useState(false);
  const reason = status.phase === "failed" ? status.reason : undefined;
  const { value: lines } = useLatest(reason && JSON.stringify([reason, file]), () =>
    request("table/lines", { fileId: file.fileId, around: citedLineOf(reason!) }).catch(() => null),
  );
  const isRecords = !!loaded && holdsRecords(loaded);
  // A long table's rows can be read well before its matrix is made.
  const isComing = status.phase === "loading" && /\.[ct]sv$/i.test(file.name);
  const isText = loaded ? loaded.format === ".csv" : isComing || !!lines;
  if (!isText && loaded?.format !== ".parquet" && !isRecords) return undefined;

  const fault = lines ? reason : undefined;
  const hasText = (fault === undefined ? loaded?.warnings : [fault])?.some(saysMoreIsInRows);
  const hasRows = fault === undefined ? loaded !== undefined || isComing : hasText;
  const isRows = !!hasRows && (chosen ?? (!isText || !!hasText));
  const isFaultShown = fault !== undefined && !isRows;

  // The options stay once they have mended a fault, since the next one may be needed too.
  if (isFaultShown && !hasOptions) showOptions(true);

  const controls = (
    <>
      {hasRows && (
        <div className="segments" role="group" aria-label="Show">
          {["Rows", isText ? "Numbers" : "Columns"].map((label, place) => (
            <button
              key={label}
              type="button"
              aria-pressed={isRows === (place === 0)}
              onClick={() => choose(place === 0)}
            >
              {label}
            </button>
          ))}
        </div>
      )}
      {isText && !isFaultShown && (
        <Toggle
          icon={SlidersHorizontal}
          text="Options"
          hint="How this table is read"
          isOn={hasOptions}
          onChange={showOptions}
        />
      )}
    </>
  );
  const panel = isText && hasOptions && <OptionsPanel tab={tab} />;
  if (!isRows)
    return {
      controls,
      panel,
      body: isFaultShown && <FirstLines file={file} reason={fault} lines={lines!} />,
    };
  return {
    controls,
    panel,
    body: <div className="data-body">{active && <RowsView tab={tab} />}</div>,
    code: isRecords ? undefined : `torch.readTable(${literal(file.path)}${optionsCode(file.options)})`,
  };
}
