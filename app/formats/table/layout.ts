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
import { isRepeatOf, withoutRepeats } from "./repeated-header.ts";
import { headerOverRowNames } from "./row-names.ts";
import { NO_SEPARATOR, RowSplitter, isLikeComment, type Row } from "./rows.ts";
import { findSeparator, usualWidth } from "./separator.ts";
import { Shape } from "./shape.ts";
import { LINE_END, textBlocks } from "./text.ts";
import { countUnitRows } from "./units.ts";

const SAMPLE_LINES = 200;
/** The sample has at least this many lines, even if the table is very wide. */
const FEWEST_SAMPLE_LINES = 5;
const SAMPLE_CHARACTERS = 1 << 18;

export interface Layout {
  readonly source: Source;
  readonly options: TableOptions;
  readonly missing: MissingValues;
  readonly separator: string;
  /** Without padding or guards. */
  readonly names: readonly string[] | undefined;
  /** The header and any rows of units, or nothing. */
  readonly heading: readonly Row[];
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

function sampleOf(source: Source, options: TableOptions): string {
  let sample = "";
  let count = 0;
  for (const block of textBlocks(source, options, options.skipRows)) {
    for (const line of block.split(/(?<=\n|\r(?!\n))/)) {
      sample += line;
      if (/^[^#]/.test(line.trim())) count++;
      const mostCharacters = count < FEWEST_SAMPLE_LINES ? 2 * LONGEST_ROW : SAMPLE_CHARACTERS;
      if (count === SAMPLE_LINES || sample.length > mostCharacters) return sample;
    }
  }
  return sample;
}

/** numpy.savetxt writes the names as the last comment above the data. `line` still has its quotes. */
function commentedNames(
  line: string,
  first: Row,
  separator: string,
  missing: MissingValues,
): string[] | undefined {
  const written = line.trim();
  if (!written.startsWith("#")) return undefined;
  // "# of items" is a name in its own right.
  const text = separator !== " " && written.startsWith("# of ") ? written : written.replace(/^#+\s*/, "");
  const between = separator === NO_SEPARATOR ? " " : separator;
  const row = new RowSplitter(between, 1).split(`${text}\n`).at(0);
  if (!row || row.hasBadQuote || ![first.fields.length, first.filled].includes(row.fields.length))
    return undefined;
  const quotes = quotesOf(row, between);
  const hasNumber = row.fields.some((name, at) => !quotes[at] && missing.kindOf(name.trim()) === "number");
  return hasNumber ? undefined : row.fields.map((name, column) => textOf(name, quotes[column]));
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
  const topLine = (options.skipRows ?? 0) + (hint ? 2 : 1);
  const separator =
    options.separator ?? hinted ?? findSeparator(text, topLine, { missing, decimal: options.decimal, isTxt });

  const splitter = new RowSplitter(separator, topLine);
  const all = splitter.split(text);
  const usual = usualWidth(all.filter((row) => !isLikeComment(row)));
  const uncommented = all.filter(
    (row) =>
      !row.isComment &&
      (!isLikeComment(row) || (row.fields.length === usual && options.keepComments !== false)),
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
  const written =
    options.skipFooter === undefined ? withoutFooter(uncommented, rough, separator) : uncommented;
  const overRowNames =
    options.header === false
      ? undefined
      : headerOverRowNames(written, separator, missing, options.header === true);
  const rows = overRowNames ? written.with(0, overRowNames) : written;
  const hasNumber = ({ fields }: Row): boolean =>
    fields.some((field) => missing.kindOf(field.trim()) === "number");
  const distinct = withoutRepeats(rows, hasNumber);
  const { kinds, textColumns } = readQuoting(distinct, separator, missing);
  const namesAbove = (
    row: Row,
    comment = all[all.indexOf(row) - 1] as Row | undefined,
  ): string[] | undefined =>
    comment && isLikeComment(comment) && options.header === undefined
      ? commentedNames(text.split(LINE_END, comment.line - topLine + 1).at(-1)!, row, separator, missing)
      : undefined;

  // Someone who gives both options has said where the table starts.
  const isStated = options.skipRows !== undefined && options.header !== undefined;
  const { row: first, isHeader } =
    overRowNames || isStated
      ? { row: rows[0], isHeader: options.header !== false }
      : new HeaderFinder(distinct, separator, kinds, isTxt).find(
          options,
          (row) => namesAbove(row) !== undefined,
        );
  const header = isHeader ? first : undefined;
  if (header?.hasBadQuote) throw new Error(`line ${header.line} has text after a closing quote`);
  const width = first.fields.length;
  const required = header?.filled ?? width;
  const shapeOf = (body: readonly Row[]): Shape =>
    new Shape(body, Math.min(width, Math.max(required, usualWidth(body))), missing, textColumns);

  const below = rows.slice(rows.indexOf(first) + Number(isHeader)).filter((row) => !isRepeatOf(header, row));
  if (options.unitRows && !header)
    throw new Error("unitRows needs a header; pass { header: true }, or skipRows");
  const units = header
    ? below.slice(
        0,
        options.unitRows ?? countUnitRows(header, withoutRepeats(below, hasNumber), shapeOf(below)),
      )
    : [];
  const heading = header ? [header, ...units] : [];
  const sample = below.filter((row) => !units.some((unitRow) => isRepeatOf(unitRow, row)));
  const shape = shapeOf(sample);
  // With no header, the data can start with rows that looked like comments until its shape was known.
  const isAboveData = (row: Row): boolean =>
    !row.isComment || (!(options.keepComments && shape.hasWidth(row)) && shape.isComment(row));
  const above = heading.at(-1) ?? all.slice(0, all.indexOf(first)).findLast(isAboveData);
  const names = header ? namesIn(header, separator) : above && namesAbove(first, above);
  return {
    source,
    options,
    missing,
    separator,
    names,
    heading,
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
