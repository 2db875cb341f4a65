import { ChevronLeft, ChevronRight } from "lucide-react";
import type { ReactNode } from "react";
import { dimensionAlong, indexOf, type Slicing } from "../../../app/protocol/slicing.ts";
import { narrow } from "../../../app/protocol/view-geometry.ts";
import { briefText, countText } from "../../../app/text/numbers.ts";
import { ScanProgress } from "../../scanning/scan-progress.tsx";
import { request } from "../../state/bridge.ts";
import type { Watched } from "../../state/shown.ts";
import { Button } from "../../ui/button.tsx";
import { useLatest } from "../../ui/use-latest.ts";
import { withNotice } from "../editing/notices.tsx";
import { useInspection, useInspectionStore } from "../inspection.ts";
import { DEAD_SHARE, type Flag } from "./flagged.ts";
import { stepToFlagged } from "./jumps.ts";
import { matrixOf } from "./slice.ts";
import { type Profile, type Side, SIDES, useProfiles } from "./use-profiles.ts";

interface Kind {
  readonly title: string;
  readonly flag: Flag;
  /** Which of a side's profiles it is read from. */
  readonly lane: number;
  /** Ends "the next row …". */
  readonly phrase: string;
}

const KINDS: readonly Kind[] = [
  { title: "Dead", flag: "dead", lane: 0, phrase: "that is dead" },
  { title: "Outlying norm", flag: "outlying", lane: 0, phrase: "with an outlying norm" },
  { title: "Outlying max", flag: "outlying", lane: 1, phrase: "with an outlying max" },
  { title: "With NaN", flag: "nan", lane: 1, phrase: "with a NaN" },
  { title: "With Inf", flag: "infinite", lane: 1, phrase: "with an infinity" },
];

function ruleOf({ flag, lane }: Kind, { limits }: Profile): string | undefined {
  if (flag === "outlying")
    return `${lane === 0 ? "Norm" : "Largest magnitude"} above ${briefText(limits.outlying)}`;
  if (flag !== "dead") return undefined;
  return limits.dead === Number.MIN_VALUE
    ? "Norm of 0"
    : `Norm below ${briefText(limits.dead)}, which is ${100 * DEAD_SHARE}% of the median`;
}

function Value({
  profile,
  place,
}: {
  readonly profile: Profile | undefined;
  readonly place: number;
}): ReactNode {
  const { value, isCurrent } = useLatest(profile && `${profile.vector.storageId} ${place}`, () =>
    request("tensor/tile", { view: narrow(profile!.vector, 0, place, 1) }),
  );
  const number = profile && value?.[0];
  return (
    <td className={isCurrent ? "" : "stale"} title={number?.toString()}>
      {number !== undefined && briefText(number)}
    </td>
  );
}

/** The selected row's and column's figures, and how many of each are flagged, with steps through them. */
export function ProfileTable({
  tensor,
  slicing,
}: {
  readonly tensor: Watched;
  readonly slicing: Slicing;
}): ReactNode {
  const store = useInspectionStore();
  const focus = useInspection(({ selection }) => selection.focus);
  const matrix = matrixOf(tensor.operand, slicing);
  const found = {
    row: useProfiles(matrix, "row", tensor.version),
    column: useProfiles(matrix, "column", tensor.version),
  };

  const count = (kind: Kind, side: Side): ReactNode => {
    const profile = found[side].profiles?.[kind.lane];
    if (!profile) return <td key={side} />;
    const total = profile.counts[kind.flag];
    const step = (isBack: boolean): ReactNode =>
      total > 0 && (
        <Button
          icon={isBack ? ChevronLeft : ChevronRight}
          label={`${isBack ? "Previous" : "Next"} ${side} ${kind.phrase}`}
          onClick={() =>
            void withNotice(tensor, () =>
              stepToFlagged({ store, slicing, matrix, side }, profile, kind.flag, isBack),
            )
          }
        />
      );
    return (
      <td key={side} className={total > 0 ? "" : "hint"} title={ruleOf(kind, profile)}>
        {step(true)}
        {countText(total)}
        {step(false)}
      </td>
    );
  };
  const isListed = ({ flag, lane }: Kind): boolean =>
    flag === "dead" || flag === "outlying" || SIDES.some((side) => found[side].profiles?.[lane].counts[flag]);
  const selected = indexOf(slicing, focus);
  return (
    <div>
      <table
        className={`profiles ${SIDES.every((side) => found[side].isCurrent) ? "" : "stale"}`}
        aria-label="Rows and columns"
      >
        <thead>
          <tr>
            <td />
            <th scope="col">Rows</th>
            <th scope="col">Columns</th>
          </tr>
        </thead>
        <tbody>
          {KINDS.filter(isListed).map((kind) => (
            <tr key={kind.title}>
              <th scope="row" data-flag={kind.flag}>
                {kind.title}
              </th>
              {SIDES.map((side) => count(kind, side))}
            </tr>
          ))}
          {["Norm", "Max |x|"].map((title, lane) => (
            <tr key={title}>
              <th scope="row" title="Of the selected element’s row and column">
                {title} at {SIDES.map((side) => selected[dimensionAlong(slicing, side)]).join(", ")}
              </th>
              {SIDES.map((side) => (
                <Value key={side} profile={found[side].profiles?.[lane]} place={focus[side]} />
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      {SIDES.map((side) =>
        found[side].error ? (
          <p key={side} className="scan-error">
            {found[side].error}
          </p>
        ) : (
          <ScanProgress key={side} scan={found[side].scanned} label={side === "row" ? "Rows" : "Columns"} />
        ),
      )}
    </div>
  );
}
