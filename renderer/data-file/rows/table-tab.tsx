// What a tab shows of a table: its rows, its numbers, or its first lines and the options that would read them.
import { SlidersHorizontal } from "lucide-react";
import { type ReactNode, useState } from "react";
import { literal } from "../../../app/protocol/plain-text.ts";
import { NO_NUMBERS, TEXT_LEFT_OUT } from "../../../app/protocol/table.ts";
import { request } from "../../state/bridge.ts";
import { type DataTab, optionsCode } from "../../state/data-tab.ts";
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

/** Undefined for any other file. */
export function useTableTab(tab: DataTab, active: boolean): TableTab | undefined {
  const { file, status, loaded } = tab;
  const [chosen, choose] = useState<boolean>();
  const [hasOptions, showOptions] = useState(false);
  const reason = status.phase === "failed" ? status.reason : undefined;
  const { value: lines } = useLatest(reason && JSON.stringify([reason, file]), () =>
    request("table/lines", { fileId: file.fileId, around: citedLineOf(reason!) }).catch(() => null),
  );
  const isText = loaded ? loaded.format === ".csv" : !!lines;
  if (!isText && loaded?.format !== ".parquet") return undefined;

  const isAllText = reason?.startsWith(NO_NUMBERS);
  const fault = isText && lines && !isAllText ? reason : undefined;
  const hasText =
    !isText || isAllText || loaded?.warnings.some((warning) => warning.startsWith(TEXT_LEFT_OUT));
  const isRows = fault === undefined && (isAllText || (chosen ?? hasText)) && (!!loaded || isAllText);
  const isOpen = hasOptions || fault !== undefined;

  const controls = (
    <>
      {fault === undefined && !isAllText && loaded && (
        <div className="segments" role="group" aria-label="Show">
          {["Rows", isText ? "Numbers" : "Columns"].map((label, place) => (
            <button
              key={label}
              type="button"
              aria-pressed={!!isRows === (place === 0)}
              onClick={() => choose(place === 0)}
            >
              {label}
            </button>
          ))}
        </div>
      )}
      {isText && fault === undefined && (
        <button
          type="button"
          className="button"
          aria-pressed={isOpen}
          title="How this table is read"
          onClick={() => showOptions(!isOpen)}
        >
          <SlidersHorizontal size={14} aria-hidden />
          <span>Options</span>
        </button>
      )}
    </>
  );
  return {
    controls,
    body:
      fault === undefined ? (
        isRows ? (
          <div className="data-body">{active && <RowsView tab={tab} />}</div>
        ) : undefined
      ) : (
        <FirstLines file={file} reason={fault} lines={lines!} />
      ),
    panel: isText && isOpen && <OptionsPanel tab={tab} />,
    code: isRows ? `torch.readTable(${literal(file.path)}${optionsCode(file.options)})` : undefined,
  };
}
