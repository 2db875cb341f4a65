// Tells the notes below a table from its rows.
import type { MissingValues } from "./numbers.ts";
import type { Row } from "./rows.ts";
import type { Shape } from "./shape.ts";

const MOST_LINES = 200;
const OPENING =
  /^"? *(?:(?:data )?(?:sources?|(?:foot)?notes?|quelle|fuente|fonte) *(?::|["\s,;|]*$)|©|copyright\b)/i;
const SENTENCE = /\p{L}\S*\s+\S+\s+\S/u;
const TOTALS =
  /^(?:(?:grand )?(?:totals?|totale|totalt|totaal)|sum|summe|somme|suma|(?:ins)?gesamt|итого|合計|合计|总计):?$/iu;

export const isLabelledTotal = ({ fields }: Row): boolean =>
  TOTALS.test(fields.find((field) => field.trim() !== "")?.trim() ?? "");

/** Holds back rows that look like notes, until more data shows that they are not at the end. */
export class Footer {
  rows: Row[] = [];
  /** The line of the last row that was let through. */
  private lastLine: number | undefined;

  constructor(
    private readonly shape: Shape,
    private readonly separator: string,
  ) {}

  /** Moves to `data` whatever this row shows to be no footer. */
  take(row: Row, data: Row[]): void {
    if (this.lastLine !== undefined && this.rows.length < MOST_LINES && this.isNote(row, this.lastLine)) {
      this.rows.push(row);
      return;
    }
    if (this.rows.length > 0) data.push(...this.rows.splice(0));
    data.push(row);
    if (this.lastLine !== undefined || this.shape.numeric.length === 0 || this.shape.holds(row, "number"))
      this.lastLine = row.line;
  }

  /** For rows that were read elsewhere, so that they do not pass for a gap above a note. */
  skipTo(line: number): void {
    this.lastLine = line;
  }

  private isNote(row: Row, lastLine: number): boolean {
    const { shape } = this;
    const { fields, filled, written, line } = row;
    const hasWidth = shape.hasWidth(row);
    if (hasWidth && shape.numeric.length === 0) return false;
    // In "Source: ONS, 2020", the comma is punctuation.
    if (OPENING.test(written)) return !shape.fits(row) || this.separator === " " || /^ \S/.test(fields[1]);
    const kinds = fields.slice(0, filled).map((_, column) => shape.kindAt(row, column));
    // Mostly numbers make a ragged row or a second table, which must stay an error.
    if (2 * kinds.filter((kind) => kind === "number").length > filled || !/\p{L}/u.test(written))
      return false;
    if (this.rows.length > 0) return !shape.fits(row);
    if (!kinds.includes("text") || (hasWidth && shape.holds(row, "number"))) return false;
    const isApart = line > lastLine + 1 && !written.slice(0, -1).includes("\n");
    const isSentence = SENTENCE.test(this.separator === " " ? written : fields[0]);
    // Words in every column may be a row of failed readings.
    if (hasWidth && (filled > 1 || shape.width === 1)) return isApart && isSentence && !shape.hasLabels;
    // A row that was cut short has no words where numbers belong.
    if (shape.holds(row, "text")) return isApart || isSentence || !shape.holds(row, "number");
    return !shape.holds(row, "number") && (hasWidth ? isApart && isSentence : isApart || isSentence);
  }
}

/** Below a short table, the lines of a footer could outnumber the numbers in its column. */
export function aboveNotes(rows: readonly Row[], missing: MissingValues): readonly Row[] {
  const last = rows.findLastIndex(({ fields }) =>
    fields.some((field) => missing.kindOf(field.trim()) === "number"),
  );
  const opening = rows.findIndex(({ written }, index) => index > last && OPENING.test(written));
  return last < 0 || opening < 0 ? rows : rows.slice(0, opening);
}

export function withoutFooter(rows: readonly Row[], shape: Shape, separator: string): Row[] {
  const footer = new Footer(shape, separator);
  const data: Row[] = [];
  for (const row of rows) footer.take(row, data);
  return data;
}
