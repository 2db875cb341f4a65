// Decides, from the top of a file, where its table starts and how its rows are split.
import { extname } from "node:path";
import type { Source } from "../io/source.ts";
import { aboveNotes, withoutFooter } from "./footer.ts";
import { textOf } from "./guard.ts";
import { HeaderFinder } from "./header.ts";
import { LONGEST_ROW } from "./limits.ts";
import { MissingValues } from "./numbers.ts";
import type { TableOptions } from "./options.ts";
import { quotesOf, readQuoting } from "./quoting.ts";
import { headerOverRowNames } from "./row-names.ts";
import { NO_SEPARATOR, RowSplitter, isLikeComment, type Row } from "./rows.ts";
import { findSeparator, usualWidth } from "./separator.ts";
import { Shape } from "./shape.ts";
import { LINE_END, textBlocks } from "./text.ts";

const SAMPLE_LINES = 200;
/** Even of a very wide table. */
const FEWEST_SAMPLE_LINES = 5;
const SAMPLE_CHARACTERS = 1 << 18;

export interface Layout {
  readonly source: Source;
  readonly options: TableOptions;
  readonly missing: MissingValues;
  readonly separator: string;
  /** Without padding or guards. */
  readonly names: readonly string[] | undefined;
  /** Whether the first name is blank, with no guard. */
  readonly startsUnnamed: boolean;
  /** The line that the data starts on, or after. */
  readonly firstLine: number;
  /** A row has at least `required` fields, and nothing but blanks after `width`. */
  readonly required: number;
  readonly width: number;
  readonly shape: Shape;
  /** Whether the first column holds the names that R gives to rows. */
  readonly hasRowNames: boolean;
  /** The columns that quotes mark as text, whatever they hold. */
  readonly quotedColumns: ReadonlySet<number>;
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
  return fits && names.every((name) => missing.kindOf(name.trim()) !== "number") && text
    ? names.map((name) => textOf(name, false))
    : undefined;
}

/** In "#a,b", the mark is there for programs that cannot read a header. */
function namesIn(header: Row, separator: string): readonly string[] {
  const quotes = quotesOf(header, separator);
  const names = header.fields.map((field, column) => textOf(field, quotes[column]));
  return /^#\p{L}/u.test(header.written) ? names.with(0, names[0].slice(1)) : names;
}

const lineAfter = ({ line, written }: Row): number => line + (written.match(LINE_END)?.length ?? 1);

export function findLayout(source: Source, options: TableOptions): Layout {
  const missing = new MissingValues(options.missing);
  const top = sampleOf(source, options);
  if (top.split("\0", 100).length > Math.min(99, top.length / 4 + 1))
    throw new Error('it is not text; if it is UTF-16 with no byte-order mark, pass { encoding: "utf-16le" }');
  const [hint, hinted] = /^(?:sep=(.)[,;\t]*|"sep=(.)")(?:\r\n?|\n)/i.exec(top)?.filter(Boolean) ?? [""];
  const text = top.slice(hint.length);
  const isTxt = extname(source.path).toLowerCase() === ".txt";
  const separator =
    options.separator ?? hinted ?? findSeparator(text, { missing, decimal: options.decimal, isTxt });

  const topLine = (options.skipRows ?? 0) + (hint ? 2 : 1);
  const splitter = new RowSplitter(separator, topLine);
  const all = splitter.split(text);
  const usual = usualWidth(all.filter((row) => !isLikeComment(row)));
  const uncommented = all.filter(
    (row) => !row.isComment && (row.fields.length === usual || !isLikeComment(row)),
  );
  if (uncommented.length === 0)
    throw new Error(
      splitter.isInsideQuotes ? `a quote on line ${splitter.line} is never closed` : "it has no rows",
    );

  const upper = aboveNotes(uncommented, missing);
  const rough = new Shape(
    upper,
    usualWidth(upper),
    missing,
    readQuoting(upper, separator, missing).textColumns,
  );
  const written = withoutFooter(uncommented, rough, separator);
  const overRowNames =
    options.header === false
      ? undefined
      : headerOverRowNames(written, separator, missing, options.header === true);
  const rows = overRowNames ? written.with(0, overRowNames) : written;
  const { kinds, textColumns } = readQuoting(rows, separator, missing);

  // Someone who gives both options has said where the table starts.
  const { header, start } = overRowNames
    ? { header: overRowNames, start: 1 }
    : options.skipRows !== undefined && options.header !== undefined
      ? { header: options.header ? rows[0] : undefined, start: Number(options.header) }
      : new HeaderFinder(rows, separator, kinds).find(options.header);
  if (header?.hasBadQuote) throw new Error(`line ${header.line} has text after a closing quote`);
  const sample = rows.slice(start);
  const first = header ?? sample[0];
  const width = first.fields.length;
  const required = header?.filled ?? width;
  const shape = new Shape(
    sample,
    Math.min(width, Math.max(required, usualWidth(sample))),
    missing,
    textColumns,
  );
  // With no header, the data can start with rows that looked like comments until its shape was known.
  const above = header
    ? rows[start - 1]
    : all.slice(0, all.indexOf(first)).findLast((row) => !row.isComment || shape.isComment(row));
  const mayBeCommented = above && isLikeComment(above) && options.header === undefined;
  const names =
    (header && namesIn(header, separator)) ??
    (mayBeCommented ? commentedNames(above, first, separator, missing) : undefined);
  return {
    source,
    options,
    missing,
    separator,
    names,
    startsUnnamed: header?.fields[0].trim() === "",
    firstLine: above ? lineAfter(above) : topLine,
    required,
    width,
    shape,
    hasRowNames: overRowNames !== undefined,
    quotedColumns: textColumns,
    sample,
  };
}
