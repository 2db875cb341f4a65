import { Crosshair } from "lucide-react";
import { type ReactNode, use } from "react";
import { cosineText, relativeText } from "../../../app/protocol/comparison-totals.ts";
import type { Difference } from "../../../app/protocol/scans.ts";
import { elementCount } from "../../../app/protocol/view-geometry.ts";
import { briefText, countText } from "../../../app/text/numbers.ts";
import { ScanProgress } from "../../scanning/scan-progress.tsx";
import { useScan } from "../../scanning/use-scan.ts";
import type { Watched } from "../../state/shown.ts";
import { Button } from "../../ui/button.tsx";
import { useInspectionStore } from "../inspection.ts";
import { goTo } from "../navigation.ts";
import "./comparison.css";
import { SharedTolerance, type ToleranceTexts, useTolerance } from "./tolerance.tsx";

/** The tolerances as last typed, kept from one comparison to the next. They start as `torch.isclose`'s defaults. */
let lastTexts: ToleranceTexts = { absolute: "1e-8", relative: "1e-5" };

function keep(texts: ToleranceTexts): void {
  lastTexts = texts;
}

function Findings({ found, count }: { readonly found: Difference; readonly count: number }): ReactNode {
  const store = useInspectionStore();
  if (found.count === 0) return <span className="within">All {countText(count)} elements are equal</span>;
  return (
    <>
      <span
        className={found.outsideCount > 0 ? "outside" : "within"}
        title={`${countText(found.count)} differ at all`}
      >
        <b>{countText(found.outsideCount)}</b> of {countText(count)} outside
      </span>{" "}
      <span>
        |A−B|/|A| <b>{relativeText(found)}</b>
      </span>{" "}
      {found.cosine !== null && (
        <span>
          cosine <b>{cosineText(found.cosine)}</b>
        </span>
      )}{" "}
      <Button
        icon={Crosshair}
        label={`Go to the worst: ${briefText(found.largest)} at [${found.worst.join(", ")}]`}
        text={`worst: ${briefText(found.largest)} at [${found.worst.join(", ")}]`}
        onClick={() => goTo(store, found.worst)}
      />
    </>
  );
}

/** How far apart two whole tensors are. */
export function DifferenceBar({
  difference: { operand, version },
  children,
}: {
  readonly difference: Watched;
  readonly children?: ReactNode;
}): ReactNode {
  const [own, shared] = [useTolerance(lastTexts, keep), use(SharedTolerance)];
  const scan = useScan("tensor/difference", { operand, tolerance: shared ?? own.tolerance }, version);
  return (
    <div className="inspector-bar difference-bar" role="group" aria-label="Difference">
      {!shared && own.fields}
      <output className={scan.isCurrent || scan.error ? "" : "stale"}>
        {scan.error ?? (scan.value && <Findings found={scan.value} count={elementCount(operand.shape)} />)}
      </output>
      {children}
      <ScanProgress scan={scan} label="Comparing" />
    </div>
  );
}
