// Decides, from the top of a file, where its table starts and how its rows are split.
import { extname } from "node:path";
import type { Source } from "../io/source.ts";
import { HeaderFinder } from "./header.ts";
import { LONGEST_ROW } from "./limits.ts";
import { MissingValues } from "./numbers.ts";
import type { TableOptions } from "./options.ts";
import { NO_SEPARATOR, RowSplitter, isLikeComment, type Row } from "./rows.ts";
import { findSeparator, usualWidth } from "./separator.ts";
import { textBlocks } from "./text.ts";

const SAMPLE_LINES = 200;
/** Even of a very wide table. */
const FEWEST_SAMPLE_LINES = 5;
const SAMPLE_CHARACTERS = 1 << 18;

export interface Layout {
  readonly source: Source;
  readonly options: TableOptions;
  readonly missing: MissingValues;
  readonly separator: string;
  /** As they are written. */
  readonly names: readonly string[] | undefined;
  /** The line that the data starts on, or after. */
  readonly firstLine: number;
  /** A row has at least `required` fields, and nothing but blanks after `width`. */
  readonly required: number;
  readonly width: number;
  /** The first rows of data. */
  readonly sample: readonly Row[];
}

function sampleOf(source: Source, { encoding, skipRows }: TableOptions): string {
  let sample = "";
  let count = 0;
  for (const block of textBlocks(source, encoding, skipRows)) {
    for (const line of block.split(/(?<=\n|\r(?!\n))/)) {
      sample += line;
      if (/^[^#]/.test(line.trim())) count++;
      const room = count < FEWEST_SAMPLE_LINES ? 2 * LONGEST_ROW : SAMPLE_CHARACTERS;
      if (count === SAMPLE_LINES || sample.length > room) return sample;
    }
  }
  return sample;
}

/** numpy.savetxt writes the names as the last comment above the data. */
function commentedNames(
  comment: Row,
  first: Row,
  separator: string,
  missing: MissingValues,
): string[] | undefined {
  const written = comment.fields.join(separator).trim();
  if (!written.startsWith("#")) return undefined;
  // "# of items" is a name in its own right.
  const text = separator !== " " && written.startsWith("# of ") ? written : written.replace(/^#+\s*/, "");
  const names = text.split(separator === " " || separator === NO_SEPARATOR ? /\s+/ : separator);
  const fits = names.length === first.fields.length || names.length === first.filled;
  return fits && names.every((name) => missing.kindOf(name.trim()) !== "number") && text ? names : undefined;
}

/** In "#a,b", the mark is there for programs that cannot read a header. */
function namesIn({ written, fields }: Row): readonly string[] {
  return /^#\p{L}/u.test(written) ? [fields[0].slice(1), ...fields.slice(1)] : fields;
}

export function findLayout(source: Source, options: TableOptions): Layout {
  const missing = new MissingValues(options.missing);
  const top = sampleOf(source, options);
  if (top.split("\0", 100).length > Math.min(99, top.length / 4 + 1))
    throw new Error('it is not text; if it is UTF-16 with no byte-order mark, pass { encoding: "utf-16le" }');
  const [hint, hinted] = /^(?:sep=(.)[,;\t]*|"sep=(.)")(?:\r\n?|\n)/i.exec(top)?.filter(Boolean) ?? [""];
  const text = top.slice(hint.length);
  const isTxt = extname(source.path).toLowerCase() === ".txt";
  const separator = options.separator ?? hinted ?? findSeparator(text, missing, isTxt);

  const splitter = new RowSplitter(separator, (options.skipRows ?? 0) + (hint ? 2 : 1));
  const all = splitter.split(text);
  const usual = usualWidth(all.filter((row) => !isLikeComment(row)));
  const rows = all.filter((row) => !row.isComment && (row.fields.length === usual || !isLikeComment(row)));
  if (rows.length === 0)
    throw new Error(
      splitter.isInsideQuotes ? `a quote on line ${splitter.line} is never closed` : "it has no rows",
    );

  // Someone who gives both options has said where the table starts.
  const { header, start } =
    options.skipRows !== undefined && options.header !== undefined
      ? { header: options.header ? rows[0] : undefined, start: Number(options.header) }
      : new HeaderFinder(rows, separator, missing).find(options.header);
  if (header?.hasBadQuote) throw new Error(`line ${header.line} has text after a closing quote`);
  const sample = rows.slice(start);
  const first = header ?? sample[0];
  const above = all[all.indexOf(first) - 1] as Row | undefined;
  const mayBeCommented = above && isLikeComment(above) && options.header === undefined;
  const names =
    (header && namesIn(header)) ??
    (mayBeCommented ? commentedNames(above, first, separator, missing) : undefined);
  const firstLine = sample.at(0)?.line ?? splitter.line;
  const width = first.fields.length;
  return {
    source,
    options,
    missing,
    separator,
    names,
    firstLine,
    required: header?.filled ?? width,
    width,
    sample,
  };
}
