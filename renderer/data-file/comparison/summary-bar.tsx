import { Flag, Info } from "lucide-react";
import { type ReactNode, useMemo } from "react";
import type { Pair } from "../../../app/protocol/checkpoint-comparison.ts";
import { notesOn, rivalriesIn } from "../../../app/protocol/comparison-notes.ts";
import { cosineText, relativeText, totalsOf } from "../../../app/protocol/comparison-totals.ts";
import { counted } from "../../../app/text/numbers.ts";
import type { DifferenceRow } from "./difference-rows.ts";
import { type Order, ORDERS } from "./listing.ts";

export function OrderChoice({
  order,
  onChange,
}: {
  order: Order;
  onChange: (order: Order) => void;
}): ReactNode {
  return (
    <div role="group" aria-label="Order" className="segments">
      {(Object.keys(ORDERS) as Order[]).map((each) => (
        <button
          key={each}
          type="button"
          title={ORDERS[each]}
          aria-pressed={each === order}
          onClick={() => onChange(each)}
        >
          {each}
        </button>
      ))}
    </div>
  );
}

/** Of the rows that are listed, so a search gives the total of what it finds. */
export function Total({ rows }: { readonly rows: readonly DifferenceRow[] }): ReactNode {
  const totals = useMemo(() => totalsOf(rows), [rows]);
  const { tensorCount, relative, cosine, isPartial } = totals;
  if (tensorCount === 0) return null;
  return (
    <output aria-label="Total" aria-busy={isPartial} className="comparison-total">
      {counted(tensorCount, "pair")}
      {isPartial && " so far"}: |A−B|/|A| <b title={String(relative)}>{relativeText(totals)}</b>, cosine{" "}
      <b title={String(cosine ?? "")}>{cosineText(cosine)}</b>
    </output>
  );
}

export function Departure({
  name,
  onClick,
}: {
  readonly name: string;
  readonly onClick: () => void;
}): ReactNode {
  return (
    <button
      type="button"
      className="button departure"
      title={`${name} is the first tensor in the file's order whose values differ`}
      onClick={onClick}
    >
      <Flag size={13} aria-hidden />
      First to differ:{" "}
      <code>
        <bdi dir="ltr">{name}</bdi>
      </code>
    </button>
  );
}

interface MatchNotesProps {
  readonly pairs: readonly Pair[];
  readonly onPrefix: (prefix: string) => void;
}

/** Says what was matched, and offers the choice where several prefixes fit. */
export function MatchNotes({ pairs, onPrefix }: MatchNotesProps): ReactNode {
  const [notes, rivalry] = useMemo(() => [notesOn(pairs), rivalriesIn(pairs).at(0)] as const, [pairs]);
  if (notes.length === 0) return null;
  return (
    <div role="note" aria-label="How the files are compared" className="banner file-warnings match-notes">
      <Info size={14} aria-hidden />
      <div>
        <p>{notes.join(" ")}</p>
      </div>
      {rivalry && (
        <select
          className="compare-with"
          aria-label="Prefix to match"
          value={rivalry.chosen ?? ""}
          onChange={({ target }) => onPrefix(target.value)}
        >
          {rivalry.chosen === undefined && <option value="">Choose one…</option>}
          {rivalry.prefixes.map((prefix) => (
            <option key={prefix}>{prefix}</option>
          ))}
        </select>
      )}
    </div>
  );
}
