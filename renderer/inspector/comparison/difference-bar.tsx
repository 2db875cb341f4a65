import { Crosshair } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Difference, Tolerance } from "../../../app/protocol/scans.ts";
import { elementCount } from "../../../app/protocol/view-geometry.ts";
import { briefText, countText } from "../../../app/text/numbers.ts";
import { ScanProgress } from "../../scanning/scan-progress.tsx";
import { useScan } from "../../scanning/use-scan.ts";
import type { Watched } from "../../state/shown.ts";
import { Button } from "../../ui/button.tsx";
import { useInspectionStore } from "../inspection.ts";
import { goTo } from "../navigation.ts";
import "./comparison.css";

/** The tolerances as last typed, kept from one comparison to the next. They start as `torch.isclose`'s defaults. */
let lastTexts: Record<keyof Tolerance, string> = { absolute: "1e-8", relative: "1e-5" };

const isTolerance = (text: string): boolean => Number(text) >= 0 && Number.isFinite(Number(text));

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
        |A−B|/|A| <b>{briefText(found.relative)}</b>
      </span>{" "}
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
}: {
  readonly difference: Watched;
}): ReactNode {
  const [texts, setTexts] = useState(lastTexts);
  const isValid = Object.values(texts).every(isTolerance);
  const tolerance = { absolute: Number(texts.absolute), relative: Number(texts.relative) };
  const scan = useScan("tensor/difference", isValid ? { operand, tolerance } : undefined, version);
  const field = (kind: keyof Tolerance, name: string): ReactNode => (
    <label title="An element is outside the tolerance when |a − b| > atol + rtol × |b|">
      {name}{" "}
      <input
        value={texts[kind]}
        aria-invalid={!isTolerance(texts[kind])}
        onChange={({ target }) => setTexts((lastTexts = { ...texts, [kind]: target.value }))}
      />
    </label>
  );
  const problem = isValid ? scan.error : "A tolerance is a number, zero or more.";
  return (
    <div className="inspector-bar difference-bar" role="group" aria-label="Difference">
      {field("absolute", "atol")}
      {field("relative", "rtol")}
      <output className={scan.isCurrent || problem ? "" : "stale"}>
        {problem ?? (scan.value && <Findings found={scan.value} count={elementCount(operand.shape)} />)}
      </output>
      <ScanProgress scan={scan} label="Comparing" />
    </div>
  );
}
