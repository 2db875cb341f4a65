import { ChartLine, Pause, Play } from "lucide-react";
import { type ReactNode, use, useEffect } from "react";
import type { Labels } from "../../../app/protocol/labels.ts";
import { AXES, picksText } from "../../../app/protocol/slicing.ts";
import { countText } from "../../../app/text/numbers.ts";
import { type Axes, useAxes } from "../../state/coordinates.ts";
import { Button } from "../../ui/button.tsx";
import { TextField } from "../../ui/text-field.tsx";
import { useInspection, useInspectionStore } from "../inspection.ts";
import { setProbed } from "../probe/probing.ts";
import { reduceDimension, setReducedSpan } from "../reduction/actions.ts";
import { isKind, KINDS, reductionsOf } from "../reduction/reductions.ts";
import { ReductionContext } from "../reduction/use-reduction.ts";
import { scrubbedDimension, setAxis, setIndex, stepIndex, togglePlaying } from "./actions.ts";
import { longDimensions } from "./arrange.ts";
import { IndexStepper } from "./index-stepper.tsx";
import { spanIn } from "./parse-picks.ts";

const FRAME_MILLISECONDS = 100;

interface DimensionProps {
  readonly dimension: number;
  readonly size: number;
  readonly axes: Axes;
}

/** Its width does not follow the index, so that the slider holds still under the pointer. */
function CoordinateText({
  dimension,
  size,
  axes,
  index,
}: DimensionProps & { readonly index: number }): ReactNode {
  const textAt = (at: number): string => axes.coordinate(dimension, at)?.full ?? "";
  const samples = [0, 1, Math.floor(size / 2), size - 1];
  const width = `${Math.max(...samples.map((at) => textAt(at).length)) + 1}ch`;
  return (
    <span className="coordinate" title={textAt(index)} style={{ width }}>
      {textAt(index)}
    </span>
  );
}

function Scrubber(props: DimensionProps & { readonly index: number }): ReactNode {
  const { dimension, size, axes, index } = props;
  const store = useInspectionStore();
  const playing = useInspection((state) => state.playing && scrubbedDimension(state) === dimension);
  const isProbed = useInspection((state) => state.probed === dimension);
  const coordinate = axes.coordinate(dimension, index)?.full;
  // Playing waits for each frame, or a slow reduction would never be shown.
  const isReducing = use(ReductionContext)?.results.some(({ isOtherSlice }) => isOtherSlice);
  useEffect(() => {
    if (!playing || isReducing) return;
    const timer = setInterval(() => stepIndex(store, 1), FRAME_MILLISECONDS);
    return () => clearInterval(timer);
  }, [playing, isReducing, store]);
  const onChange = (next: number): void => setIndex(store, dimension, next);
  return (
    <>
      <input
        type="range"
        aria-label={`Scrub dimension ${dimension}`}
        max={size - 1}
        value={index}
        aria-valuetext={coordinate && `${index}, ${coordinate}`}
        onChange={({ target }) => onChange(target.valueAsNumber)}
      />
      <IndexStepper {...props} onChange={onChange} />
      {axes.labels?.dimensions[dimension].coordinates && <CoordinateText {...props} />}
      <Button
        icon={playing ? Pause : Play}
        label={`${playing ? "Pause" : "Play"} dimension ${dimension}`}
        shortcut="P"
        onClick={() => togglePlaying(store, dimension)}
      />
      <Button
        icon={ChartLine}
        label={`${isProbed ? "Stop plotting" : "Plot"} the selection along dimension ${dimension}`}
        className={isProbed ? "accent" : ""}
        onClick={() => setProbed(store, isProbed ? undefined : dimension)}
      />
    </>
  );
}

/** The indices that a dimension is reduced over. */
function SpanField({ dimension, size }: DimensionProps): ReactNode {
  const store = useInspectionStore();
  const text = useInspection((state) => {
    const span = reductionsOf(state).find((each) => each.dimension === dimension)?.span;
    return span ? picksText([span], [size]) : "";
  });
  const commit = (typed: string): void => {
    if (typed.trim() && !typed.includes(":")) throw new Error(`Give a range, such as 0:${size}.`);
    setReducedSpan(store, dimension, spanIn(typed, size, dimension));
  };
  return (
    <span className="index-field span">
      <TextField
        aria-label={`Range of dimension ${dimension}`}
        title="The indices to reduce over, such as 10:20"
        value={text === ":" ? `0:${size}` : text}
        style={{ width: `${2 * String(size).length + 4}ch` }}
        commitsOnBlur
        onCommit={commit}
      />
    </span>
  );
}

function Dimension(props: DimensionProps & { readonly rank: number }): ReactNode {
  const { dimension, size, axes, rank } = props;
  const store = useInspectionStore();
  const view = useInspection((state) => state.view);
  const pick = useInspection((state) => state.slicing[dimension]);
  const kind = useInspection(
    ({ reductions }) => reductions?.find((each) => each.dimension === dimension)?.kind,
  );
  const isIndex = typeof pick === "number";
  const offersLayers = view.offersLayers?.(isIndex ? size : pick.count, rank) ?? true;
  const offered = AXES.filter((axis) => view.axes[axis] && (axis !== "layer" || offersLayers));
  const choose = (choice: string): void => {
    if (isKind(choice)) reduceDimension(store, dimension, choice);
    else
      setAxis(
        store,
        dimension,
        offered.find((axis) => axis === choice),
      );
  };
  const name = axes.name(dimension);
  return (
    <div className={`dimension ${isIndex && !kind ? "scrubbed" : ""}`}>
      <label title={`Dimension ${dimension}${name ? `, ${name},` : ""} has size ${countText(size)}`}>
        <span className="hint">{name ?? `dim ${dimension}`}</span>
        <select
          aria-label={`Show dimension ${dimension} as`}
          value={kind ?? (isIndex ? "" : pick.axis)}
          onChange={({ target }) => choose(target.value)}
        >
          <option value="">Index</option>
          {offered.map((axis) => (
            <option key={axis} value={axis}>
              {view.axes[axis]}
            </option>
          ))}
          <optgroup label="Reduce">
            {Object.entries(KINDS).map(([value, label]) => (
              <option key={value} value={value}>
                {label}
              </option>
            ))}
          </optgroup>
        </select>
      </label>
      {kind ? <SpanField {...props} /> : isIndex && <Scrubber {...props} index={pick} />}
    </div>
  );
}

/** Controls for each dimension that leaves a choice. */
export function DimensionBar({ labels }: { readonly labels: Labels | undefined }): ReactNode {
  const shape = useInspection((state) => state.shape);
  const axes = useAxes(labels);
  const dimensions = longDimensions(shape);
  if (dimensions.length < 2) return null;
  return (
    <div className="dimension-bar" role="group" aria-label="Dimensions">
      {dimensions.map((dimension) => (
        <Dimension
          key={dimension}
          dimension={dimension}
          size={shape[dimension]}
          axes={axes}
          rank={dimensions.length}
        />
      ))}
    </div>
  );
}
