import { PanelRightOpen } from "lucide-react";
import { type ReactNode, useRef } from "react";
import { onText } from "../../../app/protocol/device.ts";
import type { ShownVersion, Tracking } from "../../../app/protocol/kernel.ts";
import { GRADIENT, type PathKey } from "../../../app/protocol/variable-path.ts";
import type { ViewMetadata } from "../../../app/protocol/view.ts";
import { GradientButton } from "../../inspector/gradient-button.tsx";
import { TensorBrowser } from "../../inspector/grid/tensor-browser.tsx";
import { NonFiniteBadges, RangeText } from "../../inspector/range-summary.tsx";
import { useRange } from "../../inspector/use-range.ts";
import { useStorageVersion } from "../../state/storage-versions.ts";
import { Button } from "../../ui/button.tsx";
import { shapeText } from "../../ui/format.ts";
import { useNearScreen } from "../../ui/use-near-screen.ts";
import { ChangedMark, changeText } from "./changed-mark.tsx";

interface TensorOutputProps {
  /** Its shape and type are fixed for the component's life. */
  readonly view: ViewMetadata;
  readonly columns: readonly string[] | undefined;
  readonly tracking: Tracking | undefined;
  readonly shownVersion?: ShownVersion;
  readonly text: string;
  readonly onInspect: (keys: readonly PathKey[]) => void;
}

function LiveTensor({
  view,
  columns,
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
      <TensorBrowser view={view} version={version} range={extremes} names={columns}>
        <span className="tensor-shape">{shapeText(view.shape)}</span>{" "}
        <span className="dtype">{view.dtype + onText(view.device)}</span>{" "}
        {view.shape.length > 0 && <RangeText dtype={view.dtype} range={range} />}{" "}
        <NonFiniteBadges range={range.value} />{" "}
        {tracking && <GradientButton tracking={tracking} onClick={() => onInspect([GRADIENT])} />}
      </TensorBrowser>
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
  const version = useStorageVersion(props.view.storageId);
  if (version !== null) return <LiveTensor {...props} version={version} />;
  return (
    <div className="output-text" tabIndex={0}>
      <pre className="output-value">{props.text}</pre>
      <p className="hint">This tensor is no longer in memory. Run the cell again to browse it.</p>
    </div>
  );
}
