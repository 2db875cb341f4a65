// Splits text into rows of fields, with Papa Parse.
import type Papa from "papaparse";
import { LONGEST_ROW, MOST_COLUMNS, overLimit } from "./limits.ts";
import { isSpreadsheetError } from "./numbers.ts";
import { LINE_END } from "./text.ts";
import { library } from "../libraries.ts";

/** The separator of a table with one column: a control character that text does not hold. */
export const NO_SEPARATOR = "\x1f";

/** In a lone column, pandas writes a missing value as a pair of quotes. */
export const LONE_MISSING = '""\n';

export interface Row {
  readonly line: number;
  /** The whole row, with its quotes. */
  readonly written: string;
  /** With their padding. */
  readonly fields: readonly string[];
  /** How many fields there are up to the last that is not blank. */
  readonly filled: number;
  readonly isComment: boolean;
  readonly hasBadQuote: boolean;
}

/** "#ff0000" is a field, so a mark that touches a word is a comment's only in a row that does not fit. */
const COMMENT = /^ *(?:#(?:[ #!]|\n)|```)/;

/** "#N/A,1" is a row, and so is "###,1", but "### Results" is a comment. */
function startsWithMark(written: string, firstField: string): boolean {
  return (
    /^ *(?:#|```)/.test(written) && (/^ *#+[ \n]/.test(written) || !isSpreadsheetError(firstField.trim()))
  );
}

/** Papa Parse knows one kind of line end, no padding before a quote, and no runs of separators. */
function tidier(separator: string): (text: string) => string {
  const isSpaces = separator === " ";
  const boundary = isSpaces ? "[ \\t]" : `\\u${separator.charCodeAt(0).toString(16).padStart(4, "0")}`;
  const pattern = new RegExp(
    [
      `(?<=^|[\\r\\n]|${boundary})${isSpaces ? "" : " *"}("[^"]*(?:""[^"]*)*"?)`,
      "(?<=^|[\\r\\n])(#[ #][^\\r\\n]*)",
      "\\r\\n?",
      ...(isSpaces ? ["[ \\t]+(?:# [^\\r\\n]*)?"] : []),
    ].join("|"),
    "g",
  );
  return (text) =>
    text.replace(pattern, (match, field: string | undefined, comment: string | undefined, start: number) => {
      if (field) return field;
      if (comment) return comment.replaceAll('"', "");
      if (match[0] === "\r") return "\n";
      const isAtEdge = /[\r\n]/.test((text[start - 1] ?? "\n") + text[start + match.length]);
      return isAtEdge ? "" : " ";
    });
}

export class RowSplitter {
  private readonly tidy: (text: string) => string;
  /** The start of a row whose quotes are still open. */
  private rest = "";

  /** `line` is the number of the next line. */
  constructor(
    private readonly separator: string,
    public line: number,
  ) {
    this.tidy = tidier(separator);
  }

  get isInsideQuotes(): boolean {
    return this.rest !== "";
  }

  /** Takes whole lines, and leaves out empty rows unless they are asked for. */
  split(block: string, withEmptyRows = false): Row[] {
    const text = this.tidy(this.rest + block);
    const rows: Row[] = [];
    let start = 0;
    const step = ({ data, errors, meta }: Papa.ParseStepResult<string[][]>): void => {
      const written = text.slice(start, meta.cursor);
      const [fields] = data;
      if (fields.length > MOST_COLUMNS) throw overLimit(`line ${this.line}`, MOST_COLUMNS, "columns");
      const filled = fields.findLastIndex((field) => field.trim() !== "") + 1;
      if (filled > 0 || written === LONE_MISSING || (withEmptyRows && written !== "")) {
        const isComment =
          startsWithMark(written, fields[0]) && (this.separator === " " || COMMENT.test(written));
        rows.push({ line: this.line, written, fields, filled, isComment, hasBadQuote: errors.length > 0 });
      }
      this.line += written.includes('"') ? (written.match(LINE_END)?.length ?? 1) : 1;
      start = meta.cursor;
    };
    const { Parser } = library("papaparse");
    new Parser({ delimiter: this.separator, newline: "\n", step }).parse(text, 0, true);
    this.rest = text.slice(start);
    if (this.rest.length > LONGEST_ROW)
      throw overLimit(`the quotation that opens on line ${this.line}`, LONGEST_ROW, "characters");
    return rows;
  }
}

export const isLikeComment = ({ written, fields }: Row): boolean => startsWithMark(written, fields[0]);
