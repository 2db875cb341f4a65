import type { ReactNode } from "react";
import { type DType, isComplex } from "../../app/protocol/dtype.ts";
import type { Statistics } from "../../app/protocol/scans.ts";
import { briefText, countText } from "../../app/text/numbers.ts";
import { ScanProgress } from "../scanning/scan-progress.tsx";
import type { Scanned } from "../scanning/use-scan.ts";

interface RangeTextProps {
  readonly dtype: DType;
  readonly range: Scanned<Statistics>;
}

export function RangeText({ dtype, range }: RangeTextProps): ReactNode {
  const { value, error, isCurrent, progress, cancelled } = range;
  if (!value && (cancelled || progress !== undefined)) return <ScanProgress scan={range} label="Range" />;
  if (!value) return <span title={error}>{error ? "range unknown" : "scanning…"}</span>;
  if (value.min === null || value.max === null) return null;
  return (
    <span className={`range ${isCurrent ? "" : "stale"}`} title="The range of all finite elements">
      {isComplex(dtype) && "|z| "}min <b>{briefText(value.min.value, dtype)}</b> max{" "}
      <b>{briefText(value.max.value, dtype)}</b>
    </span>
  );
}

export function NonFiniteBadges({ range }: { readonly range: Statistics | undefined }): ReactNode {
  if (!range) return null;
  const infinityCount = range.positiveInfinityCount + range.negativeInfinityCount;
  return (
    <>
      {range.nanCount > 0 && <span className="badge nan">{countText(range.nanCount)} NaN</span>}{" "}
      {infinityCount > 0 && <span className="badge infinite">{countText(infinityCount)} Inf</span>}
    </>
  );
}
