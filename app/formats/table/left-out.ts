// What a table's file holds that its matrix does not: columns of text, and the lines that are not rows.
import { createHash } from "node:crypto";
import type { Extras } from "../extras.ts";
import type { Options } from "../format.ts";
import type { Source } from "../io/source.ts";
import { unread } from "../members.ts";
import { dataRows } from "./body.ts";
import { keptColumns, statedTextColumns } from "./columns.ts";
import { textOf } from "./guard.ts";
import { findLayout, type Layout } from "./layout.ts";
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
    const spelling = texts.map((text) => `${text.length} ${text}`).join("");
    for (const text of texts) {
      if (this.#length <= KEPT_CHARACTERS) this.#first.push(text);
      this.#length += text.length + 1;
    }
    this.#hash.update(spelling);
    this.#isDamaged ||= spelling.includes("\ufffd");
    return this;
  }

  asExtra(name: string): Extras {
    if (this.#isDamaged)
      return [[name, unread("it has bytes of another encoding; name that with the option encoding")]];
    const texts =
      this.#length > KEPT_CHARACTERS ? [...this.#first, this.#hash.digest("base64")] : this.#first;
    return texts.length > 0 ? [[name, texts]] : [];
  }
}

function textColumns(layout: Layout, values: Values): Extras {
  const columns = keptColumns(layout, values).filter(({ index }) => values.firstText.has(index));
  const texts = columns.map(() => new Texts());
  for (const rows of columns.length > 0 ? dataRows(layout) : []) {
    const quotes = rows.map((row) => (row.written.includes('"') ? quotesOf(row, layout.separator) : []));
    for (const [place, { index }] of columns.entries())
      texts[place].add(rows.map(({ fields }, row) => textOf(fields[index] ?? "", quotes[row][index])));
  }
  return columns.flatMap(({ index, key }, place) => texts[place].asExtra(`column ${index + 1}, ${key}`));
}

/** Titles and notes above the header, and comments anywhere. Lines that the user has chosen to skip stay skipped. */
function commentsIn({ source, options, separator, names, heading, firstLine }: Layout): string[] {
  const comment = separator === " " ? /(?<=^|\s)(?:#|```).*/gm : /^ *(?:#|```).*/gm;
  // Without a header, any names are in the comment above the data.
  const headerLine = heading.at(0)?.line ?? (names ? firstLine - 1 : firstLine);
  const found: string[][] = [];
  let line = (options.skipRows ?? 0) + 1;
  for (const block of textBlocks(source, options, options.skipRows)) {
    let rest = block;
    if (line < firstLine) {
      const lines = block.split(LINE_END).slice(0, -1);
      found.push(lines.slice(0, Math.max(0, headerLine - line)).filter((text) => !/^"?sep=/i.test(text)));
      rest = lines.slice(firstLine - line).join("\n");
      line += lines.length;
    }
    // A slice of a string keeps the whole block alive, and a clone does not.
    if (/[#`]/.test(rest)) found.push(structuredClone([...(rest.match(comment) ?? [])]));
  }
  return found
    .flat()
    .map((text) => text.trim())
    .filter(Boolean);
}

const fieldsOf = (rows: readonly Row[]): string[] =>
  rows.flatMap(({ fields, filled }) => fields.slice(0, filled).map((field) => field.trim()));

function notesOf(layout: Layout, values: Values): [name: string, texts: string[]][] {
  const notes = {
    comments: commentsIn(layout),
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

/** The comments, units and footer, each if there is any. */
export function readNotes(source: Source, options: Options): [name: string, texts: string[]][] {
  return notesOf(...readValues(source, options));
}

export function readLeftOut(source: Source, options: Options): Extras {
  const [layout, values] = readValues(source, options);
  const notes = notesOf(layout, values).flatMap(([name, texts]) => new Texts().add(texts).asExtra(name));
  return [...textColumns(layout, values), ...notes];
}
