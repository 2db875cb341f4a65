// A field for each option of a table of text.
import type { ReactNode } from "react";
import type { TabOptions } from "../../../app/protocol/table.ts";
import { TextField } from "../../ui/text-field.tsx";

type Value = TabOptions[keyof TabOptions];
type Choices = readonly (readonly [text: string, value: Value])[];

const YES_OR_NO: Choices = [
  ["Yes", true],
  ["No", false],
];
const ENCODINGS = [
  "utf-8",
  "windows-1252",
  "windows-1250",
  "windows-1251",
  "macintosh",
  "shift_jis",
  "gb18030",
  "big5",
  "euc-kr",
  "utf-16le",
];

const FIELDS: Readonly<Record<keyof TabOptions, readonly [label: string, kind: Choices | "count" | "list"]>> =
  {
    header: ["First row is a header", YES_OR_NO],
    separator: [
      "Separator",
      [
        ["Comma", ","],
        ["Semicolon", ";"],
        ["Tab", "\t"],
        ["Spaces", " "],
        ["Bar", "|"],
        ["Colon", ":"],
      ],
    ],
    decimal: [
      "Decimal mark",
      [
        ["Point", "."],
        ["Comma", ","],
      ],
    ],
    skipRows: ["Lines to skip at the top", "count"],
    unitRows: ["Rows of units", "count"],
    skipFooter: ["Lines to skip at the end", "count"],
    missing: ["Missing values", "list"],
    textColumns: ["Text columns", "list"],
    encoding: ["Encoding", ENCODINGS.map((name) => [name, name])],
    keepEmptyRows: ["Keep empty rows", YES_OR_NO],
    keepComments: ["Keep rows that start with #", YES_OR_NO],
    keepRepeatedHeaders: ["Keep repeated headers", YES_OR_NO],
    roundIntegers: ["Round long integers", YES_OR_NO],
  };

/** Items are separated by commas, and one that holds a comma is in quotes. */
const listText = (items: readonly string[]): string =>
  items.map((item) => (/[,"]/.test(item) ? JSON.stringify(item) : item)).join(", ");

function parse(text: string, kind: "count" | "list"): Value {
  if (text.trim() === "") return undefined;
  if (kind === "list")
    return Array.from(text.matchAll(/"(?:[^"\\]|\\.)*"|[^,\s][^,]*/g), ([item]) =>
      /^".*"$/.test(item) ? (JSON.parse(item) as string) : item.trim(),
    );
  if (!/^\s*\d{1,15}\s*$/.test(text)) throw new Error("Type a whole number, 0 or more.");
  return Number(text);
}

interface OptionFieldsProps {
  readonly options: TabOptions;
  /** Those that the reader's message mentions stand out. */
  readonly message: string;
  readonly onChange: (name: string, value: Value) => void;
}

export function OptionFields({ options, message, onChange }: OptionFieldsProps): ReactNode {
  const mentioned = new Set(message.slice(message.search(/\b(pass|name it)\b|$/)).match(/\w+/g));
  return Object.entries(FIELDS).map(([name, [label, kind]]) => {
    const value = options[name as keyof TabOptions];
    const choices =
      typeof kind === "string" || value === undefined || kind.some((choice) => choice[1] === value)
        ? kind
        : [...kind, [String(value), value] as const];
    return (
      <label key={name} title={name} data-mentioned={mentioned.has(name)}>
        <span>{label}</span>
        {typeof choices === "string" ? (
          <TextField
            aria-label={label}
            placeholder={choices === "count" ? "Default" : "None"}
            value={Array.isArray(value) ? listText(value) : String(value ?? "")}
            commitsOnBlur
            onCommit={(text) => onChange(name, parse(text, choices))}
          />
        ) : (
          <select
            aria-label={label}
            value={choices.find((choice) => choice[1] === value)?.[0] ?? ""}
            onChange={({ target }) => onChange(name, choices.find(([text]) => text === target.value)?.[1])}
          >
            <option value="">Default</option>
            {choices.map(([text]) => (
              <option key={text}>{text}</option>
            ))}
          </select>
        )}
      </label>
    );
  });
}
