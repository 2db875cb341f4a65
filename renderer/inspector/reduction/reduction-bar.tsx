import { X } from "lucide-react";
import type { ReactNode } from "react";
import { useScan } from "../../scanning/use-scan.ts";
import { useAxes } from "../../state/coordinates.ts";
import type { Watched } from "../../state/shown.ts";
import { Button } from "../../ui/button.tsx";
import { InsertButton } from "../insert-button.tsx";
import { useInspection, useInspectionStore } from "../inspection.ts";
import { stopReducing } from "./actions.ts";
import "./reduction.css";
import { stepsText } from "./describe.ts";
import type { Projection } from "./reductions.ts";
import type { Projected } from "./use-projection.ts";
import type { Reduction } from "./use-reduction.ts";
import { Progress } from "./waiting.tsx";

/** Offered only where a NaN has come through. */
export function SkipNaN({ hasNaN }: { readonly hasNaN: boolean }): ReactNode {
  const store = useInspectionStore();
  const skipsNaN = useInspection((state) => state.skipsNaN);
  // Once it has been used it stays, so that it keeps the focus while the values are read again.
  if (!hasNaN && skipsNaN === undefined) return null;
  return (
    <label
      className="skip-nan"
      title="Leave NaN out, as nanmean does. Otherwise one NaN makes the result NaN."
    >
      <input
        type="checkbox"
        checked={skipsNaN ?? false}
        onChange={() => store.setState({ skipsNaN: !skipsNaN })}
      />
      Skip NaN
    </label>
  );
}

function useHasNaN({ tensor }: Partial<Projected> = {}): boolean {
  const { value } = useScan("tensor/statistics", tensor && { operand: tensor.operand }, tensor?.version);
  return tensor !== undefined && value !== undefined && value.nanCount > 0;
}

interface ReductionBarProps {
  readonly reduction: Reduction;
  readonly projection: Projection;
  /** The picture last used. */
  readonly tensor: Watched;
}

/** Says what the pictures are of, and when they are out of date. */
export function ReductionBar({ reduction, projection, tensor }: ReductionBarProps): ReactNode {
  const { store, sources, results, isWaiting } = reduction;
  const text = stepsText(projection, useAxes(sources[0].labels), sources[0].operand.shape);
  const hasNaN = [useHasNaN(results.at(0)), useHasNaN(results.at(1))].includes(true);
  const late = results.find(({ awaited }) => awaited);
  return (
    <div className="inspector-bar reduction-bar" role="group" aria-label="Reduction">
      <output title={text}>{text}</output>
      <SkipNaN hasNaN={hasNaN} />
      {late && !isWaiting && (
        <>
          <span className="reduction-note" role="note">
            {late.isOtherSlice ? `Still showing ${late.tensor!.title}` : "Showing earlier values"}
          </span>
          <Progress results={results} />
        </>
      )}
      <InsertButton
        label="Insert the reduction as code"
        tensor={tensor}
        disabled={isWaiting}
        variable="reduced"
        write={(name) => name}
      />
      <Button icon={X} label="Stop reducing" onClick={() => stopReducing(store)} />
    </div>
  );
}
