// Cuts pasted text into rows of fields.
import { library } from "../../formats/libraries.ts";
import { quoted } from "../../formats/table/messages.ts";
import { type DType, isComplex } from "../../protocol/dtype.ts";
import { MAX_TEXT_ELEMENTS } from "../../protocol/edits.ts";
import { countText } from "../../text/numbers.ts";
import { parseElement } from "./parse-element.ts";

/** Where a paste is going. */
export interface Destination {
  readonly dtype: DType;
  /** The size of the selection, which settles text that could be read two ways. */
  readonly rows: number;
  readonly columns: number;
  /** The names of the columns, from the first selected one on. A first row that repeats them is a header. */
  readonly names?: readonly string[];
}

const LONGEST_TEXT = 64 * MAX_TEXT_ELEMENTS;

export function tooMuch(): RangeError {
  return new RangeError(
    `A paste holds at most ${countText(MAX_TEXT_ELEMENTS)} values. Save the table as CSV and read it with torch.load.`,
  );
}

function split(text: string, delimiter: string): string[][] {
  const { data, errors } = library("papaparse").parse<string[]>(text, { delimiter, newline: "\n" });
  if (errors.length > 0)
    throw new Error(`Row ${(errors[0].row ?? 0) + 1} has a quotation mark out of place.`);
  const table = data.map((fields) => fields.map((field) => field.trim()));
  // In a single column, an empty line is an empty cell, and leaving it out would move those below.
  if (table.every(({ length }) => length === 1)) return table;
  const rows = table.filter((fields) => fields.length > 1 || fields[0] !== "");
  const hasEndMarks = rows.every((fields) => fields.length > 1 && fields.at(-1) === "");
  return hasEndMarks ? rows.map((fields) => fields.slice(0, -1)) : rows;
}

function readsAsOne(line: string, dtype: DType): boolean {
  return ([".", ","] as const).some((decimal) => {
    try {
      return parseElement(line.trim(), dtype, decimal).length > 0;
    } catch {
      return false;
    }
  });
}

/** A tab or a semicolon only ever separates values. A comma or a space may lie inside one. */
export function splitPaste(pasted: string, { dtype, rows, columns }: Destination): string[][] {
  if (pasted.length > LONGEST_TEXT) throw tooMuch();
  const lines = pasted.replace(/^\ufeff/, "").split(/\r\n?|\n/, MAX_TEXT_ELEMENTS + 3);
  if (lines.length > MAX_TEXT_ELEMENTS + 2) throw tooMuch();
  while (lines.length > 0 && /^[\s,;]*$/.test(lines.at(-1)!)) lines.pop();
  if (lines.length === 0) throw new Error("The clipboard holds no text to paste.");
  const text = lines.join("\n");
  const marks = isComplex(dtype) ? "\t;," : "\t;, ";
  const delimiter = [...marks].find((mark) => text.includes(mark)) ?? "\t";
  const aligned = (): string => lines.map((line) => line.trim().replace(/ +/g, " ")).join("\n");
  const table = split(delimiter === " " ? aligned() : text, delimiter);
  const place = table.findIndex(({ length }) => length > 1);
  if ("\t;".includes(delimiter) || place < 0 || !lines.every((line) => readsAsOne(line, dtype))) return table;
  const width = table[place].length;
  if (rows === lines.length && columns === width) return table;
  if (rows === lines.length && rows > 1 && columns === 1) return lines.map((line) => [line.trim()]);
  const asOne = lines.length > 1 ? `select ${lines.length} × 1 cells` : "write it with a decimal point alone";
  throw new Error(
    `${quoted(table[place].join(delimiter))} could be one number or ${width}. For one, ${asOne}; for ${width}, select ${lines.length} × ${width} cells.`,
  );
}
