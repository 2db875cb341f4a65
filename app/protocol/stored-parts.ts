// The parts of a quantised or sparse tensor are compared too, since other parts can stand for the same numbers.
import type { Row } from "./checkpoint-comparison.ts";
import type { Member } from "./data-file.ts";

export type Detailed = Member & {
  /** For such a part, its tensor's accessor. */
  readonly partOf?: string;
  /** For a sparse tensor with too many zeros to scan: whether its parts are listed. */
  readonly vast?: "byParts" | "uncomparable";
};

export const VAST =
  "it is sparse and too large to scan, and the other file does not store it in the same way";

export const isVast = (member: Detailed | undefined): boolean => !!member?.vast;

/** Leaves out the rows of parts that add nothing to their tensor's row. */
export function withoutNeedlessParts<Each extends Row>(rows: Each[]): Each[] {
  const partOf = ({ a }: { a?: Detailed }): string | undefined => a?.partOf;
  if (!rows.some((row) => partOf(row) !== undefined)) return rows;
  const verdicts = new Map(rows.flatMap(({ a, verdicts: [verdict] }) => (a ? [[a.accessor, verdict]] : [])));
  return rows.filter((row) => {
    const owner = partOf(row);
    if (owner === undefined || !verdicts.has(owner)) return true;
    return verdicts.get(owner) === "same" && row.verdicts[0] !== "same";
  });
}
