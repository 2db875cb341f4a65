import { type ReactNode, useMemo } from "react";
import { type Row, type Verdict, VERDICTS } from "../../../app/protocol/checkpoint-comparison.ts";
import { countText } from "../../../app/text/numbers.ts";

/** What the filter files a row under. A prefix that every name has would drown the tensors that were really renamed. */
export function tagsOf({ verdicts, renaming, finding, operand }: Row): readonly Verdict[] {
  if (renaming?.by !== "name") return verdicts;
  if (verdicts.length > 1) return verdicts.filter((verdict) => verdict !== "renamed");
  return operand && !finding ? [] : ["same"];
}

const VERDICT_TEXT: Record<Verdict, string> = {
  different: "with other values",
  changed: "with another shape or type",
  onlyInA: "only in A",
  onlyInB: "only in B",
  uncompared: "not compared",
  renamed: "renamed",
  close: "within the tolerance",
  same: "the same",
  aside: "only in one format",
};

interface VerdictFilterProps {
  readonly rows: readonly Row[];
  readonly filter: Verdict | undefined;
  readonly onChange: (filter: Verdict | undefined) => void;
}

export function VerdictFilter({ rows, filter, onChange }: VerdictFilterProps): ReactNode {
  const counts = useMemo(() => {
    const found = new Map<Verdict, number>();
    for (const verdict of rows.flatMap(tagsOf)) found.set(verdict, (found.get(verdict) ?? 0) + 1);
    return found;
  }, [rows]);
  return (
    <div role="group" aria-label="Show only" className="verdicts">
      {VERDICTS.filter((verdict) => counts.has(verdict) || verdict === filter).map((verdict) => (
        <button
          key={verdict}
          type="button"
          className="button"
          aria-pressed={verdict === filter}
          onClick={() => onChange(verdict === filter ? undefined : verdict)}
        >
          <b>{countText(counts.get(verdict) ?? 0)}</b> {VERDICT_TEXT[verdict]}
        </button>
      ))}
    </div>
  );
}
