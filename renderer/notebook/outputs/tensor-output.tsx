import { PanelRightOpen } from "lucide-react";
import { type ReactNode, useRef, useState } from "react";
import { onText } from "../../../app/protocol/device.ts";
import { type DType, isComplex } from "../../../app/protocol/dtype.ts";
import type { ShownVersion, Tracking } from "../../../app/protocol/kernel.ts";
import type { Labels } from "../../../app/protocol/labels.ts";
import type { Statistics } from "../../../app/protocol/scans.ts";
import { GRADIENT, type PathKey } from "../../../app/protocol/variable-path.ts";
import type { ViewMetadata } from "../../../app/protocol/view.ts";
import { briefText } from "../../../app/text/numbers.ts";
import { GradientButton } from "../../inspector/gradient-button.tsx";
import { NonFiniteBadges } from "../../inspector/non-finite-badges.tsx";
import { ScanProgress } from "../../scanning/scan-progress.tsx";
import { type Scanned, useScan } from "../../scanning/use-scan.ts";
import { useStorageVersion } from "../../state/storage-versions.ts";
import { Button } from "../../ui/button.tsx";
import { shapeText } from "../../ui/format.ts";
import { useNearScreen } from "../../ui/use-near-screen.ts";
import { ChangedMark, changeText } from "./changed-mark.tsx";
import { TensorGrid } from "./grid/tensor-grid.tsx";

/** A scan reads every element, so after a write it is repeated only while the output is on screen. */
function useRange(view: ViewMetadata, version: number | undefined, onScreen: boolean): Scanned<Statistics> {
  const [scanned, setScanned] = useState(version);
  if (version !== scanned && (onScreen || scanned === undefined)) setScanned(version);
  return useScan("tensor/statistics", { operand: view }, scanned?.toString());
}

interface RangeTextProps {
  readonly dtype: DType;
  readonly range: Scanned<Statistics>;
}

function RangeText({ dtype, range }: RangeTextProps): ReactNode {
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

interface TensorOutputProps {
  /** Its shape and type are fixed for the component's life. */
  readonly view: ViewMetadata;
  readonly labels: Labels | undefined;
  readonly tracking: Tracking | undefined;
  readonly shownVersion?: ShownVersion;
  readonly text: string;
  readonly onInspect: (keys: readonly PathKey[]) => void;
}

function LiveTensor({
  view,
  labels,
  tracking,
  shownVersion,
  text,
  version,
  onInspect,
}: TensorOutputProps & { version: number | undefined }): ReactNode {
  const element = useRef<HTMLElement>(null);
  const range = useRange(view, version, useNearScreen(element, 0));
  const extremes = range.value && {
    min: range.value.min?.value ?? null,
    max: range.value.max?.value ?? null,
  };
  const change = changeText(shownVersion, version);
  return (
    <figure ref={element} className="output-tensor" onClick={() => onInspect([])}>
      <TensorGrid view={view} version={version} range={extremes} labels={labels}>
        <span className="tensor-shape">{shapeText(view.shape)}</span>{" "}
        <span className="dtype">{view.dtype + onText(view.device)}</span>{" "}
        {view.shape.length > 0 && <RangeText dtype={view.dtype} range={range} />}{" "}
        <NonFiniteBadges found={range.value} />
        {tracking && <GradientButton tracking={tracking} onClick={() => onInspect([GRADIENT])} />}
      </TensorGrid>
      {change && (
        <details className="changed-tensor" onClick={(event) => event.stopPropagation()}>
          <summary>
            <ChangedMark text={change} />
          </summary>
          <p className="hint">
            The grid has the present values. The cell showed these, which the notebook’s file keeps:
          </p>
          <pre className="output-value">{text}</pre>
        </details>
      )}
      <Button icon={PanelRightOpen} label="Show in the inspector" onClick={() => onInspect([])} />
    </figure>
  );
}

export function TensorOutput(props: TensorOutputProps): ReactNode {
  const version = useStorageVersion(props.view);
  if (version !== null) return <LiveTensor {...props} version={version} />;
  return (
    <div className="output-text" tabIndex={0}>
      <pre className="output-value">{props.text}</pre>
      <p className="hint">This tensor is no longer in memory. Run the cell again to browse it.</p>
    </div>
  );
}
