import { select } from "../../torch/operations/views.ts";
import type { Tensor } from "../../torch/tensor.ts";
import type { Options } from "../format.ts";
import { warn } from "../io/progress.ts";
import type { Source } from "../io/source.ts";
import { setMember } from "../members.ts";
import { dataRows } from "./body.ts";
import { keptColumns, type Column } from "./columns.ts";
import { textOf } from "./guard.ts";
import { findLayout, type Layout } from "./layout.ts";
import { MOST_TEXT_BYTES, overLimit } from "./limits.ts";
import { cited, listed, quoted, type Cell } from "./messages.ts";
import { isZeroPadded } from "./numbers.ts";
import { tableOptions } from "./options.ts";
import { quotesOf } from "./quoting.ts";
import { Values } from "./values.ts";

/** A string's header, and its place in an array. */
const BYTES_PER_STRING = 32;
const TOTALS = /^(?:grand )?(?:totals?|sum):?$/i;
const IF_MISSING =
  "If such a value stands for a missing one, list it in the option missing; if it is a number, pass decimal";

interface Table {
  readonly layout: Layout;
  readonly values: Values;
  readonly numeric: readonly Column[];
  readonly textual: readonly Column[];
  readonly columns: readonly Column[];
}

const indicesOf = (columns: readonly Column[]): number[] => columns.map(({ index }) => index);

function citedIn(columns: readonly Column[], cells: ReadonlyMap<number, Cell>): string {
  return listed(
    columns.flatMap(({ index, key }) => {
      const cell = cells.get(index);
      return cell ? [`${quoted(key)} (${cited(cell)})`] : [];
    }),
  );
}

function warnOfEncoding(texts: readonly (readonly string[])[]): void {
  const damaged = texts.find((column) => column.some(isDamaged))?.find(isDamaged);
  if (damaged)
    warn(`${quoted(damaged)} has bytes of another encoding; name it, as in { encoding: "windows-1252" }`);
}

const isDamaged = (text: string): boolean => text.includes("\ufffd");

function readValues(source: Source, options: Options, keepsCodes: boolean): Table {
  const layout = findLayout(source, tableOptions(options));
  const values = new Values(layout, keepsCodes);
  const columns = keptColumns(layout, values);
  const numeric = columns.filter(({ index }) => !values.firstText.has(index));
  const textual = columns.filter(({ index }) => values.firstText.has(index));
  const rounded = citedIn(numeric, values.firstRounded);
  if (rounded)
    warn(
      `float64 cannot hold every integer above 2^53, so some are rounded in ${rounded}; torch.readTable gives them as text`,
    );
  const { line = 0, fields: [label] = [""] } = values.lastRow ?? {};
  if (TOTALS.test(label.trim()))
    warn(`${cited({ line, text: label })}, so the last row may be totals; it is kept with the others`);
  return { layout, values, numeric, textual, columns };
}

export function readMatrix(source: Source, options: Options): Tensor {
  const { layout, values, numeric, textual } = readValues(source, options, false);
  warnOfEncoding([layout.names ?? [], [...values.firstText.values()].map(({ text }) => text)]);
  const text = citedIn(textual, values.firstText);
  if (numeric.length === 0)
    throw new Error(`it has no column of numbers: ${text}. torch.readTable reads text too. ${IF_MISSING}`);
  if (text) warn(`text columns are left out: ${text}. torch.readTable gives every column. ${IF_MISSING}`);
  const matrix = values.matrix(indicesOf(numeric));
  if (!layout.names) return matrix;
  const names = Object.freeze(numeric.map(({ name }) => name));
  return Object.defineProperty(matrix, "columns", { value: names, configurable: true });
}

/** A second pass, since a column can turn out to be text on its last line. */
function readTexts(layout: Layout, columns: readonly Column[]): string[][] {
  const texts = columns.map((): string[] => []);
  let bytes = 0;
  for (const rows of columns.length > 0 ? dataRows(layout) : []) {
    const quotes = rows.map((row) => (row.written.includes('"') ? quotesOf(row, layout.separator) : []));
    // A slice of a string keeps the whole block alive, and a clone does not.
    const block = structuredClone(
      columns.map(({ index }) =>
        rows.map(({ fields }, row) => textOf(fields[index] ?? "", quotes[row][index])),
      ),
    );
    block.forEach((column, place) => {
      for (const text of column) {
        texts[place].push(text);
        bytes += BYTES_PER_STRING + 2 * text.length;
      }
    });
    if (bytes > MOST_TEXT_BYTES)
      throw overLimit("its text, which torch.load would leave out,", MOST_TEXT_BYTES / 1e6, "MB");
  }
  return texts;
}

export function readColumns(source: Source, options: Options): Record<string, Tensor | string[]> {
  const { layout, values, numeric, textual, columns } = readValues(source, options, true);
  const texts = readTexts(layout, textual);
  warnOfEncoding([layout.names ?? [], ...texts]);
  const long = citedIn(textual, values.firstRounded);
  if (long) warn(`float64 cannot hold every integer above 2^53, so these columns are read as text: ${long}`);
  const mostlyNumbers = textual.filter(({ index }) => {
    const isCode = isZeroPadded(values.firstText.get(index)?.text ?? "") || values.firstRounded.has(index);
    if (isCode || (index === 0 && layout.hasRowNames) || layout.quotedColumns.has(index)) return false;
    const kinds = layout.sample.map(({ fields }) => layout.missing.kindOf(fields[index]?.trim() ?? ""));
    return kinds.filter((kind) => kind === "number").length >= kinds.filter((kind) => kind === "text").length;
  });
  if (mostlyNumbers.length > 0)
    warn(
      `columns of mostly numbers are read as text: ${citedIn(mostlyNumbers, values.firstText)}. ${IF_MISSING}`,
    );

  const matrix = values.matrix(indicesOf(numeric), true);
  const contents = new Map<Column, Tensor | string[]>();
  numeric.forEach((column, place) => contents.set(column, select(matrix, 1, place)));
  textual.forEach((column, place) => contents.set(column, texts[place]));
  const result = {};
  for (const column of columns) setMember(result, column.key, contents.get(column));
  return result;
}
