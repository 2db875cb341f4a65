// Collects the doubtful rows of one pass over a table, to warn of each kind once.
import { warn } from "../io/progress.ts";
import { cited } from "./messages.ts";
import type { Row } from "./rows.ts";

const citedRow = ({ line, written }: Row): string => cited({ line, text: written.trim() });

export class Remarks {
  private firstEmptyLine: number | undefined;
  private emptyRows = 0;
  private emptyRowsAboveData = 0;
  private firstLikeComment: Row | undefined;

  sawEmpty({ line }: Row): void {
    this.firstEmptyLine ??= line;
    this.emptyRows++;
  }

  /** Only an empty row with data below it moves other rows. */
  sawData(row?: Row): void {
    this.emptyRowsAboveData = this.emptyRows;
    if (row?.isComment && /#\s+\S/.test(row.fields[0])) this.firstLikeComment ??= row;
  }

  report(footer: readonly Row[]): void {
    const count = this.emptyRowsAboveData;
    if (count > 0)
      warn(
        `line ${this.firstEmptyLine} is an empty row among the data and is left out${count > 1 ? `, with ${count - 1} more` : ""}, so later rows move up; to keep such rows as NaN, pass { keepEmptyRows: true }`,
      );
    if (this.firstLikeComment)
      warn(`${citedRow(this.firstLikeComment)}, which starts like a comment but fits the table, and is kept`);
    if (footer.length > 0)
      warn(
        `${citedRow(footer[0])}, which is taken for a footer and left out${footer.length > 1 ? " with the lines below it" : ""}`,
      );
  }
}
