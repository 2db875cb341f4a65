// Reads typed or pasted text as elements: all of it, or with an error that names the field at fault.
import { textOf } from "../../formats/table/guard.ts";
import { quoted } from "../../formats/table/messages.ts";
import { respelled } from "../../formats/table/numbers.ts";
import type { Decimal } from "../../formats/table/options.ts";
import type { DType } from "../../protocol/dtype.ts";
import { MAX_TEXT_ELEMENTS, type ValueBlock } from "../../protocol/edits.ts";
import { exactArray } from "../../torch/elements/read.ts";
import { parseElement } from "./parse-element.ts";
import { type Destination, splitPaste, tooMuch } from "./split-paste.ts";

/** Three letters in a row, unless they spell NaN or an infinity. */
const WORDS = /^(?!.*(?:nan|inf)).*\p{L}{3}/iu;

/** The mark that some field can only be read with. */
function decimalOf(fields: readonly string[]): Decimal {
  const readings = fields
    .filter((field) => field.length < 100 && /[.,]/.test(field))
    .map((field) => ({ field, point: respelled(field, "."), comma: respelled(field, ",") }));
  const point = readings.find(({ point, comma }) => point && !comma);
  const comma = readings.find(({ point, comma }) => comma && !point);
  if (point && comma)
    throw new Error(`${quoted(point.field)} and ${quoted(comma.field)} have different decimal marks.`);
  if (point ?? comma) return point ? "." : ",";
  const doubtful = readings.find(({ field, point, comma }) => field.includes(",") && point !== comma);
  if (doubtful)
    throw new Error(
      `The comma in ${quoted(doubtful.field)} could mark thousands or a fraction. Write it without one.`,
    );
  return ".";
}

function readTable(table: readonly string[][], dtype: DType, firstRow: number): ValueBlock {
  const columns = table[0].length;
  if (table.length * columns > MAX_TEXT_ELEMENTS) throw tooMuch();
  const ragged = table.findIndex(({ length }) => length !== columns);
  if (ragged >= 0)
    throw new Error(
      `The rows differ in length: row ${firstRow} has ${columns}, and row ${firstRow + ragged} has ${table[ragged].length}.`,
    );
  const fields = table.flat();
  const decimal = decimalOf(fields);
  const [values] = exactArray(dtype, fields.length);
  let position = 0;
  fields.forEach((field, index) => {
    try {
      if (field === "") throw new Error("is empty");
      for (const part of parseElement(field, dtype, decimal)) values[position++] = part;
    } catch (error) {
      const place = `row ${firstRow + Math.floor(index / columns)}, column ${(index % columns) + 1}`;
      const subject = field === "" ? "The value" : quoted(field);
      throw new Error(`${subject} ${fields.length > 1 ? `in ${place} ` : ""}${(error as Error).message}.`, {
        cause: error,
      });
    }
  });
  return { rows: table.length, columns, values };
}

export function readTyped(text: string, dtype: DType): ValueBlock {
  if (text.includes(","))
    throw new Error(
      `The comma in ${quoted(text)} could mark a fraction, thousands or a second value. Write one number, with a decimal point.`,
    );
  return readTable([[text.trim()]], dtype, 1);
}

export function readPaste(text: string, destination: Destination): ValueBlock {
  const table = splitPaste(text, destination);
  const { dtype, names = [] } = destination;
  const isName = (field: string, column: number): boolean =>
    [field, textOf(field, false)].some((text) => text.toLowerCase() === names[column]?.toLowerCase());
  const hasHeader = table.length > 1 && table[0].every(isName);
  if (!hasHeader && table[0].length > 1 && dtype !== "bool" && table[0].every((field) => WORDS.test(field)))
    throw new Error(
      `Row 1 starts with ${quoted(table[0][0])}, but is not the names of these columns. Copy the numbers without it.`,
    );
  return hasHeader ? readTable(table.slice(1), dtype, 2) : readTable(table, dtype, 1);
}
