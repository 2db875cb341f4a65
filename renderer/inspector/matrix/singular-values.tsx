import { Play } from "lucide-react";
import { type ReactNode, useState } from "react";
import { type Extent, LEADING_COUNT, sideLimitOf } from "../../../app/protocol/spectrum.ts";
import type { Operand } from "../../../app/protocol/view.ts";
import { countText } from "../../../app/text/numbers.ts";
import { recall } from "../../scanning/answers.ts";
import { ScanProgress } from "../../scanning/scan-progress.tsx";
import { keyOf } from "../../scanning/scan.ts";
import { useScan } from "../../scanning/use-scan.ts";
import { Button } from "../../ui/button.tsx";
import { SpectrumFindings } from "./spectrum-findings.tsx";

/** What starts unasked, which is about a second's work: elements times the shorter side, and for the leading values elements. */
const MOST_CHEAP_WORK = 2 ** 31;
const MOST_CHEAP_ELEMENTS = 2 ** 26;

interface SingularValuesProps {
  readonly matrix: Operand;
  readonly version: string | undefined;
  /** At the end of the heading. */
  readonly action: ReactNode;
}

export function SingularValues({ matrix, version, action }: SingularValuesProps): ReactNode {
  const side = Math.min(...matrix.shape);
  const elements = matrix.shape[0] * matrix.shape[1];
  const geometry = JSON.stringify([matrix.offset, matrix.shape, matrix.strides, matrix.minus !== undefined]);
  // Work that had to be asked for is not done again unasked, so it stays with the values that it was asked of.
  const [asked, setAsked] = useState<{ geometry: string; matrix: Operand; version: string | undefined }>();
  const isKnown = (extent: Extent): boolean =>
    recall(keyOf("tensor/singular-values", { operand: matrix, extent }, version)) !== undefined;
  const isSmall = elements <= MOST_CHEAP_ELEMENTS || isKnown("leading");
  const isCheap = (elements <= MOST_CHEAP_ELEMENTS && elements * side <= MOST_CHEAP_WORK) || isKnown("all");
  const isAsked = !isCheap && asked?.geometry === geometry;
  const hasAll = side <= sideLimitOf(matrix);
  const source = isAsked ? asked : { matrix, version };

  const wantsLeading = !isCheap && side > 4 * LEADING_COUNT && (isSmall || isAsked);
  const leading = useScan(
    "tensor/singular-values",
    wantsLeading ? { operand: source.matrix, extent: "leading" } : undefined,
    source.version,
    geometry,
  );
  const wantsAll = isCheap || (isAsked && hasAll && (!wantsLeading || (leading.isCurrent && !leading.error)));
  const all = useScan(
    "tensor/singular-values",
    wantsAll ? { operand: source.matrix, extent: "all" } : undefined,
    source.version,
    geometry,
  );

  const running = wantsAll ? all : leading;
  const shown = wantsAll && (all.isCurrent || !wantsLeading) ? all : wantsLeading ? leading : undefined;
  const spectrum = shown?.tag === geometry || isCheap ? shown?.value : undefined;
  const isOld = isAsked && asked.version !== version;
  const error = (wantsAll || wantsLeading) && running.isCurrent ? running.error : undefined;
  const isOffered = !isCheap && !error && (isAsked ? isOld : hasAll || !isSmall);
  const offer = isOld
    ? "Compute again"
    : hasAll
      ? `Compute all ${countText(side)}`
      : `Compute the first ${LEADING_COUNT}`;
  return (
    <div className="spectrum" role="group" aria-label="Singular values">
      <header>
        <span className="hint">Singular values</span>
        {isOffered && (
          <Button
            icon={Play}
            label={offer}
            text={offer}
            onClick={() => setAsked({ geometry, matrix, version })}
          />
        )}
        {action}
      </header>
      <ScanProgress scan={running} label={wantsAll ? `All ${countText(side)}` : `First ${LEADING_COUNT}`} />
      {error && <p className="scan-error">{error}</p>}
      {spectrum && (
        <div className={shown?.isCurrent && !isOld ? "" : "stale"}>
          <SpectrumFindings spectrum={spectrum} />
        </div>
      )}
      {isOld && <p className="hint">The tensor has changed since.</p>}
      {!hasAll && (
        <p className="hint">
          With both sides over {countText(sideLimitOf(matrix))}, only the first {LEADING_COUNT} are found.
        </p>
      )}
    </div>
  );
}
