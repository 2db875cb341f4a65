// What a table's file holds that its matrix does not: columns of text, the words for missing values, and the lines
// that are not rows.
import { createHash } from "node:crypto";
import type { Scope } from "../../protocol/data-file.ts";
import { select } from "../../torch/operations/views.ts";
import { Tensor } from "../../torch/tensor.ts";
import { Excerpt, type Extras } from "../extras.ts";
import type { Options } from "../format.ts";
import type { Source } from "../io/source.ts";
import { ATTRIBUTES, unread } from "../members.ts";
import { dataRows } from "./body.ts";
import { keptColumns, statedTextColumns, type Column } from "./columns.ts";
import { textOf } from "./guard.ts";
import { findLayout, type Layout } from "./layout.ts";
import { isRounded } from "./numbers.ts";
import { tableOptions } from "./options.ts";
import { quotesOf } from "./quoting.ts";
import type { Row } from "./rows.ts";
import { LINE_END, textBlocks } from "./text.ts";
import { Values } from "./values.ts";

/** More than a comparison shows. */
const KEPT_CHARACTERS = 1000;

/** Any number of texts, in little memory: the first few, and a digest of all. */
class Texts {
  readonly #first: string[] = [];
  readonly #hash = createHash("sha256");
  #length = 0;
  #isDamaged = false;

  add(texts: readonly string[]): this {
    const spelling = texts.map((text) => JSON.stringify(text)).join("");
    for (const text of texts) {
      if (this.#length <= KEPT_CHARACTERS) this.#first.push(text);
      this.#length += text.length + 1;
    }
    this.#hash.update(spelling);
    this.#isDamaged ||= spelling.includes("\ufffd");
    return this;
  }

  asExtra(name: string, scope: Scope): Extras {
    if (this.#isDamaged)
      return [[name, unread("it has bytes of another encoding; name that with the option encoding"), scope]];
    return this.#length > 0
      ? [[name, new Excerpt(this.#first, this.#hash.copy().digest("base64")), scope]]
      : [];
  }
}

/** A character or a lone sign that no plain number has, a line without a digit, or a line that ends in CR alone. */
const NOT_ONLY_NUMBERS = /[^\d\s.,;+eE-]|[.-](?!\d)|(?:^|\n)[^\d\n]*\n|\r(?!\n)/;

const lineCountOf = (text: string): number => text.match(LINE_END)?.length ?? 0;

/** Whether a field among numbers says more than the value that it loads as. A blank and "NaN" are NaN itself. */
function losesMeaning(field: string, { missing, options }: Layout): boolean {
  const value = Number(field);
  if (missing.hasNumber(field, value) || (options.roundIntegers && isRounded(field, value))) return true;
  return field !== "" && Number.isNaN(value) && missing.has(field);
}

interface Body {
  /** For each column of text. */
  readonly texts: readonly Texts[];
  /** The fields among numbers that lose their meaning, such as #DIV/0!. */
  readonly markers: Texts;
  /** Where the rows are interrupted, by blank lines, comments or the header again. */
  readonly breaks: Texts;
}

function readBody(layout: Layout, textual: readonly Column[], numeric: readonly Column[]): Body {
  const body = { texts: textual.map(() => new Texts()), markers: new Texts(), breaks: new Texts() };
  const { separator, missing, options, sample, firstLine } = layout;
  const mayBePlain = textual.length === 0 && !missing.includesNumbers && !options.roundIntegers;
  let rowCount = 0;
  /** Where the next row is, unless a break comes first. */
  let nextLine = sample.at(0)?.line ?? firstLine;
  let [isPlain, followsPlain] = [false, false];
  // Splitting is slow, so a block of plain numbers is only counted. The first of a run is still split, since a break
  // may lie just before it.
  const skipPlain = (text: string): number | undefined => {
    isPlain = text !== "" && !NOT_ONLY_NUMBERS.test(text);
    if (!isPlain || !followsPlain) return undefined;
    isPlain = false;
    const lines = lineCountOf(text);
    rowCount += lines;
    nextLine += lines;
    return lines;
  };
  for (const rows of dataRows(layout, mayBePlain ? skipPlain : undefined)) {
    [followsPlain, isPlain] = [isPlain, false];
    const [markers, breaks]: string[][] = [[], []];
    for (const { line, written, fields } of rows) {
      rowCount++;
      if (line > nextLine) breaks.push(`${line - nextLine} before row ${rowCount}`);
      nextLine = line + (written.includes('"') ? lineCountOf(written) : 1);
      for (const { index } of numeric) {
        const field = fields[index]?.trim() ?? "";
        if (losesMeaning(field, layout)) markers.push(`${field} in row ${rowCount}, column ${index + 1}`);
      }
    }
    body.markers.add(markers);
    body.breaks.add(breaks);
    const quotes = rows.map((row) => (row.written.includes('"') ? quotesOf(row, separator) : []));
    for (const [place, { index }] of textual.entries())
      body.texts[place].add(rows.map(({ fields }, row) => textOf(fields[index] ?? "", quotes[row][index])));
  }
  return body;
}

interface Comment {
  readonly line: number;
  readonly text: string;
}

/** Titles and notes above the header, and comments anywhere. Lines that the user has chosen to skip stay skipped. */
function commentsIn({ source, options, separator, names, heading, firstLine }: Layout): Comment[] {
  const pattern = separator === " " ? /(?<=^|\s)(?:#|```).*/ : /^ *(?:#|```).*/;
  // Without a header, any names are in the comment above the data.
  const headerLine = heading.at(0)?.line ?? (names ? firstLine - 1 : firstLine);
  const comments: Comment[] = [];
  let line = options.skipRows ?? 0;
  for (const block of textBlocks(source, options, options.skipRows)) {
    if (line >= firstLine && !/[#`]/.test(block)) {
      line += lineCountOf(block);
      continue;
    }
    for (const written of block.split(LINE_END).slice(0, -1)) {
      const isTitle = ++line < headerLine && !/^"?sep=/i.test(written);
      const text = (isTitle ? written : line >= firstLine ? pattern.exec(written)?.[0] : undefined)?.trim();
      // A slice of a string keeps the whole block alive, and a clone does not.
      if (text) comments.push({ line, text: structuredClone(text) });
    }
  }
  return comments;
}

const fieldsOf = (rows: readonly Row[]): string[] =>
  rows.flatMap(({ fields, filled }) => fields.slice(0, filled).map((field) => field.trim()));

/** The comments, units and footer, each if there is any. */
export function notesOf(
  layout: Layout,
  values: Values,
  comments = commentsIn(layout),
): [name: string, texts: string[]][] {
  const notes = {
    comments: comments.map(({ text }) => text),
    units: fieldsOf(layout.heading.slice(1)),
    footer: fieldsOf(values.footer),
  };
  return Object.entries(notes).filter(([, texts]) => texts.length > 0);
}

function readValues(source: Source, options: Options): [Layout, Values] {
  const layout = findLayout(source, tableOptions(options));
  // As readTable does, it takes codes such as 00501 for text.
  return [layout, new Values(layout, true, statedTextColumns(layout))];
}

/** The numbers as `readTable` gives them. They are views of `matrix`, unless that also holds codes. */
function numbersByColumn(columns: readonly Column[], values: Values, matrix: Tensor): Extras {
  const numbers =
    matrix.sizes[1] === columns.length ? matrix : values.matrix(columns.map(({ index }) => index));
  return columns.map(({ key }, place) => [key, select(numbers, 1, place), "byColumn"]);
}

/** `loaded` is the matrix, or for a table without numbers its columns. */
export function readLeftOut(source: Source, options: Options, loaded: unknown): Extras {
  const [layout, values] = readValues(source, options);
  const columns = keptColumns(layout, values);
  const textual = columns.filter(({ index }) => values.firstText.has(index));
  const numeric = columns.filter(({ index }) => !values.firstText.has(index));
  const { texts, markers, breaks } = readBody(layout, textual, numeric);
  const comments = commentsIn(layout);
  const start = layout.sample.at(0)?.line ?? Infinity;
  const places = comments.flatMap(({ line }) => (line < start ? [] : `line ${line - start + 1} of the data`));
  const isMatrix = loaded instanceof Tensor;
  // Across formats, each part has the name that `convert` gives it.
  return [
    ...textual.flatMap(({ index, key }, place) => [
      ...texts[place].asExtra(`column ${index + 1}, ${key}`, "oneFormat"),
      ...(isMatrix ? texts[place].asExtra(key, "acrossFormats") : []),
    ]),
    ...(isMatrix ? numbersByColumn(numeric, values, loaded) : []),
    ...notesOf(layout, values, comments).flatMap(([name, lines]) => {
      const note = new Texts().add(lines);
      return [...note.asExtra(name, "oneFormat"), ...note.asExtra(`${ATTRIBUTES}.${name}`, "acrossFormats")];
    }),
    ...(columns[0].index > 0 ? ([["index", values.matrix([0]), "oneFormat"]] satisfies Extras) : []),
    ...markers.asExtra("words among the numbers", "oneFormat"),
    ...breaks.asExtra("lines between the rows", "oneFormat"),
    ...new Texts().add(places).asExtra("places of the comments", "oneFormat"),
  ];
}
