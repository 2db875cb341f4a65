import { CircleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { visible } from "../../../app/protocol/plain-text.ts";
import { type NumberedLine, tableOptions, type TabOptions } from "../../../app/protocol/table.ts";
import { request } from "../../state/bridge.ts";
import { type DataTab, optionsCode } from "../../state/data-tab.ts";
import { attempt, useWindow } from "../../state/store.ts";
import { capitalized } from "../file-notices.tsx";
import { OptionFields } from "./option-fields.tsx";
import "./rows.css";

const STRING = String.raw`"(?:[^"\\]|\\.)*"`;
/** A quotation from the file is matched only so that nothing in it is taken for advice. */
const ADVICE = new RegExp(String.raw`${STRING}|\{ (?:${STRING}|[^"{}])* \}`, "g");

/** The options that a reader's message spells out, as in "pass { header: true } or { header: false }". */
function suggestionsIn(message: string): TabOptions[] {
  return Array.from(message.matchAll(ADVICE)).flatMap(([found]) => {
    try {
      const json = found.replace(new RegExp(String.raw`${STRING}|(\w+):`, "g"), (all, name?: string) =>
        name ? `"${name}":` : all,
      );
      const { missing, ...rest } = JSON.parse(json) as Record<string, unknown>;
      return tableOptions.parse(missing === undefined ? rest : { ...rest, missing: [missing].flat() });
    } catch {
      // It is a quotation, or one that the message has cut short.
      return [];
    }
  });
}

export const citedLineOf = (message: string): number | undefined =>
  Number(/\bline (\d+)/.exec(message)?.[1]) || undefined;

async function setOptions(fileId: number, options: object): Promise<void> {
  const given = Object.fromEntries(Object.entries(options).filter(([, value]) => value !== undefined));
  const file = await request("file/set-options", { fileId, options: given });
  useWindow.setState(({ dataTabs }) => {
    const tab = dataTabs.find((each) => each.file.fileId === fileId);
    if (tab) tab.file = file;
  });
}

export function OptionsPanel({ tab: { file, status } }: { readonly tab: DataTab }): ReactNode {
  const { fileId, options = {} } = file;
  return (
    <aside className="reading-options" aria-label="Reading options">
      <OptionFields
        options={options}
        message={status.phase === "failed" ? status.reason : ""}
        onChange={(name, value) => attempt(setOptions(fileId, { ...options, [name]: value }))}
      />
      {Object.keys(options).length > 0 && (
        <button type="button" className="button" onClick={() => attempt(setOptions(fileId, {}))}>
          Reset
        </button>
      )}
    </aside>
  );
}

interface FirstLinesProps {
  readonly file: DataTab["file"];
  readonly reason: string;
  readonly lines: readonly NumberedLine[];
}

/** Why a table cannot be read, above its text. */
export function FirstLines({ file: { fileId, name, options }, reason, lines }: FirstLinesProps): ReactNode {
  const cited = citedLineOf(reason);
  const accept = (advice: TabOptions): void => {
    const { missing = [] } = options ?? {};
    attempt(
      setOptions(fileId, {
        ...options,
        ...advice,
        ...(advice.missing && { missing: [...missing, ...advice.missing] }),
      }),
    );
  };
  return (
    <div className="data-body">
      <div role="alert" className="banner danger table-fault">
        <CircleAlert size={14} aria-hidden />
        <div>
          <p>
            <b>Could not read {name}.</b> {capitalized(reason).replace(/(?<![.!?])$/, ".")}
          </p>
          {suggestionsIn(reason).map((advice, place) => (
            <button key={place} type="button" className="button" onClick={() => accept(advice)}>
              Use <code>{optionsCode(advice).slice(4, -2)}</code>
            </button>
          ))}
        </div>
      </div>
      <ol className="first-lines" aria-label="First lines" tabIndex={0}>
        {lines.map(({ number, text }, place) => (
          <li
            key={number}
            value={number}
            aria-current={number === cited}
            className={place > 0 && number > lines[place - 1].number + 1 ? "after-gap" : undefined}
          >
            {text.split("\t").map(visible).join("\t")}
          </li>
        ))}
      </ol>
    </div>
  );
}
