import { setMember } from "../../torch/members.ts";
import type { PublicTensor } from "../../torch/methods.ts";
import { select } from "../../torch/operations/views.ts";
import type { Tensor } from "../../torch/tensor.ts";
import { type Format, NoTensorError, type Options } from "../format.ts";
import { warn, listed } from "../io/progress.ts";
import type { Source } from "../io/source.ts";
import { ATTRIBUTES, withHidden } from "../members.ts";
import { dataRows } from "./body.ts";
import { keptColumns, statedTextColumns, type Column } from "./columns.ts";
import { isLabelledTotal } from "./footer.ts";
import { textOf } from "./guard.ts";
import { findLayout, type Layout } from "./layout.ts";
import { notesOf } from "./left-out.ts";
import { MOST_TEXT_BYTES, overLimit } from "./limits.ts";
import { MOST_COLUMNS_LISTED, cited, citedRow, inDoubt, quoted, startingAt, type Cell } from "./messages.ts";
import { isZeroPadded } from "./numbers.ts";
import { tableOptions } from "./options.ts";
import { quotesOf } from "./quoting.ts";
import { filledLinesIn, textBlocks } from "./text.ts";
import { Values } from "./values.ts";

/** A string's header, and its place in an array. */
const BYTES_PER_STRING = 32;
/** A column with more different words than this, and than a tenth of its numbers, holds codes. */
const MOST_STRAY_WORDS = 3;

interface Table {
  readonly layout: Layout;
  readonly values: Values;
  readonly numeric: readonly Column[];
  readonly textual: readonly Column[];
  readonly columns: readonly Column[];
  /** The columns that turned out to be text, without the user's saying so in `textColumns`. */
  readonly foundText: readonly Column[];
}

const indicesOf = (columns: readonly Column[]): number[] => columns.map(({ index }) => index);

function citedIn(columns: readonly Column[], cells: ReadonlyMap<number, Cell>): string {
  return listed(
    columns.flatMap(({ index, key }) => {
      const cell = cells.get(index);
      return cell ? [`${quoted(key)} (${cited(cell)})`] : [];
    }),
    MOST_COLUMNS_LISTED,
  );
}

const isDamaged = (text: string): boolean => text.includes("\ufffd");

function encodingFault(texts: readonly (readonly string[])[], { options }: Layout): string | undefined {
  const damaged = options.encoding
    ? undefined
    : texts.find((column) => column.some(isDamaged))?.find(isDamaged);
  return (
    damaged && `${quoted(damaged)} has bytes of another encoding; name it, as in { encoding: "windows-1252" }`
  );
}

function checkForTotals({ source, options }: Layout, { lastRow, rowCount }: Values): void {
  if (!lastRow || rowCount < 2 || options.skipFooter !== undefined || !isLabelledTotal(lastRow)) return;
  const lines = filledLinesIn([...textBlocks(source, options, lastRow.line - 1)].join("")).length;
  throw inDoubt(lastRow, "totals or data", `{ skipFooter: ${lines} } or { skipFooter: ${lines - 1} }`);
}

export function readValues(source: Source, options: Options, keepsCodes: boolean): Table {
  const layout = findLayout(source, tableOptions(options));
  const statedText = statedTextColumns(layout);
  const values = new Values(layout, keepsCodes, statedText);
  const columns = keptColumns(layout, values);
  const numeric = columns.filter(({ index }) => !values.firstText.has(index));
  const textual = columns.filter(({ index }) => values.firstText.has(index));
  if (layout.shape.numeric.length > 0) checkForTotals(layout, values);
  const { footer } = values;
  if (footer.length > 0)
    warn(
      `${citedRow(footer[0])}, which is taken for a footer and left out${footer.length > 1 ? " with the lines below it" : ""}`,
    );
  const foundText = textual.filter(({ index }) => !statedText.has(index));
  return { layout, values, numeric, textual, columns, foundText };
}

/** The text columns that are numbers but for a few words, which may stand for missing values. */
function spoiltColumns({ layout, values, foundText }: Table): Column[] {
  const { sample, shape, hasRowNames } = layout;
  const mostlyNumbers = new Set(shape.numeric);
  return foundText.filter(({ index }) => {
    if (!mostlyNumbers.has(index) || (index === 0 && hasRowNames)) return false;
    const words = sample
      .filter((row) => shape.kindAt(row, index) === "text")
      .map(({ fields }) => fields[index]);
    const { text } = values.firstText.get(index)!;
    const isCode = isZeroPadded(text) || text === values.firstRounded.get(index)?.text;
    return !isCode && new Set(words).size <= Math.max(MOST_STRAY_WORDS, (sample.length - words.length) / 10);
  });
}

/** The line of a row of words further down, which could be the real header below a preamble, or a second one. */
function lowerHeaderLine({ layout: { sample, shape, width }, values }: Table): number | undefined {
  const areNames = (words: readonly string[]): boolean => width > 1 && new Set(words).size === width;
  const start = sample.findIndex((row) => shape.holds(row, "number"));
  const header = sample.findLast(
    (row, place) =>
      place > start &&
      place < sample.length - 1 &&
      areNames(row.fields.filter((_, column) => shape.kindAt(row, column) === "text")),
  );
  if (header) return header.line;
  // Below the sample, only each column's first word is known.
  const cells = [...values.firstText.values()];
  const line = cells.at(0)?.line ?? 0;
  const isOneRow = areNames(cells.filter((cell) => cell.line === line).map(({ text }) => text));
  return isOneRow && line > sample[0].line && line !== values.lastRow?.line ? line : undefined;
}

/** The options that could make numbers of a text column. There are none if it has no number to begin with. */
function remediesFor(table: Table, { index }: Column): string[] {
  const { sample, shape, heading, missing } = table.layout;
  const { line, text } = table.values.firstText.get(index)!;
  if (!sample.some((row) => shape.kindAt(row, index) === "number")) return [];
  if (missing.kindOf(text) === "number") return ["decimal if it is a number"];
  const lower = lowerHeaderLine(table);
  if (lower !== undefined)
    return [
      startingAt(lower),
      "skipFooter if it ends above that line",
      "missing if these words are missing values",
    ];
  const wordRows = Math.max(
    1,
    sample.findIndex((row) => shape.holds(row, "number")),
  );
  const mayBeUnits = heading.length > 0 && line === sample[0].line;
  return [
    `{ missing: ${quoted(text)} } if it stands for a missing value`,
    ...(mayBeUnits ? [`{ unitRows: ${heading.length - 1 + wordRows} } if its row holds units`] : []),
    ...(line === table.values.lastRow?.line ? ["skipFooter if its row is a note"] : []),
    ...(text.startsWith("#") ? ["{ keepComments: false } if its row is a comment"] : []),
  ];
}

/** A sentence about the first of these columns that has remedies, or nothing. */
function adviceOn(table: Table, columns: readonly Column[]): string {
  for (const column of columns) {
    const remedies = remediesFor(table, column);
    if (remedies.length > 0) return `. For numbers in ${quoted(column.key)}, pass ${remedies.join(", ")}`;
  }
  return "";
}

/** Leaving out such a column would put other numbers in its place. */
function refuseSpoiltColumns(table: Table): void {
  const spoilt = spoiltColumns(table);
  if (spoilt.length === 0) return;
  throw new NoTensorError(
    `there is text among the numbers of ${citedIn(spoilt, table.values.firstText)}; pass ${remediesFor(table, spoilt[0]).join(", ")}, or { textColumns: [${listed(
      spoilt.map(({ key }) => quoted(key)),
      MOST_COLUMNS_LISTED,
    )}] } to leave the column out. torch.readTable gives it as text`,
  );
}

function matrixOf(table: Table): Tensor {
  const { layout, values, numeric, textual, foundText } = table;
  const fault = encodingFault(
    [layout.names ?? [], [...values.firstText.values()].map(({ text }) => text)],
    layout,
  );
  if (fault) warn(fault);
  refuseSpoiltColumns(table);
  const rounded = citedIn(numeric, values.firstRounded);
  if (rounded)
    throw new NoTensorError(
      `float64 would round the integers of ${rounded}; pass { roundIntegers: true }, or leave them out with textColumns. torch.readTable gives them as text`,
    );
  if (numeric.length === 0)
    throw new NoTensorError(
      `it has no column of numbers: ${citedIn(textual, values.firstText)}. torch.readTable reads text too${adviceOn(table, foundText)}`,
    );
  const text = citedIn(foundText, values.firstText);
  if (text)
    warn(
      `text columns are left out: ${text}. torch.readTable gives every column${adviceOn(table, foundText)}`,
    );
  const matrix = values.matrix(indicesOf(numeric));
  if (!layout.names) return matrix;
  return withHidden(matrix, "columns", Object.freeze(numeric.map(({ name }) => name)));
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

type Columns = Record<string, Tensor | string[]>;

function columnsOf(table: Table): Columns {
  const { layout, values, numeric, textual, columns, foundText } = table;
  const texts = readTexts(layout, textual);
  const fault = encodingFault([layout.names ?? [], ...texts], layout);
  if (fault) throw new Error(fault);
  const long = citedIn(foundText, values.firstRounded);
  if (long) warn(`float64 cannot hold every integer above 2^53, so these columns are read as text: ${long}`);
  const spoilt = spoiltColumns(table);
  if (spoilt.length > 0)
    warn(
      `columns of mostly numbers are read as text: ${citedIn(spoilt, values.firstText)}${adviceOn(table, spoilt)}`,
    );

  const matrix = values.matrix(indicesOf(numeric), true);
  const contents = new Map<Column, Tensor | string[]>();
  numeric.forEach((column, place) => contents.set(column, select(matrix, 1, place)));
  textual.forEach((column, place) => contents.set(column, texts[place]));
  const result = {};
  for (const column of columns) setMember(result, column.key, contents.get(column));
  return result;
}

export function readMatrix(source: Source, options: Options): Tensor {
  return matrixOf(readValues(source, options, false));
}

export function readColumns(source: Source, options: Options): Columns {
  return columnsOf(readValues(source, options, true));
}

/**
 * Reads a table for `convert`, in the form that suits the target format. A table with text is read by columns if the
 * target can hold those. Its column names and notes become attributes, and so do its units, unless they can be written
 * below a header.
 */
export function readWithNotes(
  source: Source,
  options: Options,
  holdsOnly: Format["holdsOnly"],
  hasUnitRow: boolean,
): [value: object, writeOptions: Options] {
  const table = readValues(source, options, holdsOnly !== "one array");
  const { layout, values, textual, columns } = table;
  const isMatrix =
    holdsOnly === "one array" || (textual.length === 0 && !encodingFault([layout.names ?? []], layout));
  const value = isMatrix ? matrixOf(table) : columnsOf(table);
  if (Object.hasOwn(value, ATTRIBUTES)) return [value, {}];
  const notes = new Map(notesOf(layout, values));
  const unitRows = layout.heading.slice(1);
  const keepsUnits = hasUnitRow && unitRows.length === 1;
  if (keepsUnits) notes.delete("units");
  const names =
    isMatrix && layout.names && holdsOnly !== "columns" ? { columns: (value as PublicTensor).columns } : {};
  withHidden(value, ATTRIBUTES, { ...names, ...Object.fromEntries(notes) });
  if (!keepsUnits) return [value, {}];
  const units = new Map(columns.map(({ key, index }) => [key, unitRows[0].fields[index]?.trim() ?? ""]));
  return [value, { units: isMatrix ? [...units.values()] : Object.keys(value).map((key) => units.get(key)) }];
}
