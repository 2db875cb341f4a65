import { describe } from "../../torch/tensor.ts";
import { flagOf, type Options } from "../format.ts";
import { quoted } from "./messages.ts";
import { library } from "../libraries.ts";

export type Decimal = "." | ",";

/** Each is needed only where the file leaves it in doubt. */
export type TableOptions = {
  /** One character. A space stands for any run of spaces and tabs. */
  readonly separator?: string;
  readonly decimal?: Decimal;
  /** Whether the first row holds the names of the columns. */
  readonly header?: boolean;
  /** How many lines to pass over at the top. */
  readonly skipRows?: number;
  /** How many lines to pass over at the end, not counting blank ones. */
  readonly skipFooter?: number;
  /** How many rows below the header hold units, and are left out. */
  readonly unitRows?: number;
  /** Whether a row of only separators is a row of missing values, or is left out. */
  readonly keepEmptyRows?: boolean;
  /** Whether a row that starts with # and has the table's shape is data, or is left out. */
  readonly keepComments?: boolean;
  /** Whether a row that equals the header is data, or is left out. */
  readonly keepRepeatedHeaders?: boolean;
  /** The names of columns that are text, whatever they hold. */
  readonly textColumns?: string | readonly string[];
  /** Whether an integer that float64 cannot hold may be rounded. */
  readonly roundIntegers?: boolean;
  /** For a file with no byte-order mark. The default is "utf-8". */
  readonly encoding?: string;
  /** More values that stand for a missing one. */
  readonly missing?: string | number | readonly (string | number)[];
};

const isMarker = (value: unknown): boolean => typeof value === "string" || typeof value === "number";

type Rule = [expected: string, accepts: (value: unknown) => boolean];

const FLAGS = ["header", "keepEmptyRows", "keepComments", "keepRepeatedHeaders", "roundIntegers"] as const;
const COUNT: Rule = [
  "a whole number, 0 or more",
  (value) => Number.isSafeInteger(value) && Number(value) >= 0,
];

const RULES: Record<Exclude<keyof TableOptions, (typeof FLAGS)[number]>, Rule> = {
  separator: [
    'one character that is no part of a number, such as ";" or "\\t"',
    (value) => typeof value === "string" && /^[^\p{L}\d"\r\n\ufeff.+-]$/u.test(value) && value.length === 1,
  ],
  decimal: ['"." or ","', (value) => value === "." || value === ","],
  skipRows: COUNT,
  skipFooter: COUNT,
  unitRows: COUNT,
  textColumns: ["a name or an array of names", (value) => [value].flat().every(isMarker)],
  encoding: [
    'the name of an encoding, such as "windows-1252"',
    (value) =>
      typeof value === "string" && library("@exodus/bytes/encoding.js").normalizeEncoding(value) !== null,
  ],
  missing: ["a string, a number or an array of them", (value) => [value].flat().every(isMarker)],
};

export const READ_OPTIONS = [...Object.keys(RULES), ...FLAGS];

export function tableOptions(options: Options): TableOptions {
  for (const name of FLAGS) flagOf(options, name, false);
  for (const [name, [expected, accepts]] of Object.entries(RULES)) {
    const value = options[name];
    if (value === undefined || accepts(value)) continue;
    const got = typeof value === "string" ? quoted(value) : describe(value);
    throw new TypeError(`${name} must be ${expected}, but got ${got}`);
  }
  return options;
}
