// What the rows of `kindling diff` come to: its counts and its exit code.
import { type ComparisonSettings, type Row, differs } from "../protocol/checkpoint-comparison.ts";
import { isWeight } from "../protocol/matching/wrappers.ts";

export interface DiffOptions extends ComparisonSettings {
  readonly isInOrder?: boolean;
  readonly isValuesOnly?: boolean;
}

type Tally = Record<"different" | "renamed" | "close" | "same" | "uncompared" | "aside", number>;

/** Each row counts once. */
export function tallyOf(rows: readonly Row[]): Tally {
  const tally = { different: 0, renamed: 0, close: 0, same: 0, uncompared: 0, aside: 0 };
  for (const {
    verdicts: [verdict],
  } of rows)
    tally[verdict in tally ? (verdict as keyof Tally) : "different"]++;
  return tally;
}

/** Whether a tensor is missing, or has another shape or other values. An unread member may be a tensor. */
function differsInValues(row: Row): boolean {
  const { a, b, operand, isOverlap, verdicts } = row;
  const isData = [a, b].some(
    (member) => member && (isWeight(member) || (!member.view && member.isUnread && !member.isAttribute)),
  );
  if (!isData || !differs(row) || verdicts[0] === "renamed") return false;
  return verdicts[0] !== "changed" || !operand || !!isOverlap;
}

export function exitCodeOf(rows: readonly Row[], { isValuesOnly }: DiffOptions): 0 | 1 | 2 {
  if (rows.some(({ verdicts }) => verdicts[0] === "uncompared")) return 2;
  return rows.some(isValuesOnly ? differsInValues : differs) ? 1 : 0;
}
