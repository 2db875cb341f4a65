import { Pause, Play } from "lucide-react";
import { type ReactNode, useEffect } from "react";
import { AXES, picksText } from "../../../app/protocol/slicing.ts";
import { countText } from "../../../app/text/numbers.ts";
import { Button } from "../../ui/button.tsx";
import { TextField } from "../../ui/text-field.tsx";
import { useInspection, useInspectionStore } from "../inspection.ts";
import { goTo } from "../navigation.ts";
import { scrubbedDimension, setAxis, setIndex, setPicks, stepIndex, togglePlaying } from "./actions.ts";
import { longDimensions } from "./arrange.ts";
import { IndexStepper } from "./index-stepper.tsx";
import { parseIndex, parsePicks } from "./parse-picks.ts";

const FRAME_MILLISECONDS = 100;

interface DimensionProps {
  readonly dimension: number;
  readonly size: number;
}

function Scrubber(props: DimensionProps & { readonly index: number }): ReactNode {
  const { dimension, size, index } = props;
  const store = useInspectionStore();
  const playing = useInspection((state) => state.playing && scrubbedDimension(state) === dimension);
  useEffect(() => {
    if (!playing) return;
    const timer = setInterval(() => stepIndex(store, 1), FRAME_MILLISECONDS);
    return () => clearInterval(timer);
  }, [playing, store]);
  const onChange = (next: number): void => setIndex(store, dimension, next);
  return (
    <>
      <input
        type="range"
        aria-label={`Scrub dimension ${dimension}`}
        max={size - 1}
        value={index}
        onChange={({ target }) => onChange(target.valueAsNumber)}
      />
      <IndexStepper {...props} onChange={onChange} />
      <Button
        icon={playing ? Pause : Play}
        label={`${playing ? "Pause" : "Play"} dimension ${dimension}`}
        shortcut="P"
        onClick={() => togglePlaying(store, dimension)}
      />
    </>
  );
}

function Dimension({ dimension, size, rank }: DimensionProps & { readonly rank: number }): ReactNode {
  const store = useInspectionStore();
  const view = useInspection((state) => state.view);
  const pick = useInspection((state) => state.slicing[dimension]);
  const isIndex = typeof pick === "number";
  const offersLayers = view.offersLayers?.(isIndex ? size : pick.count, rank) ?? true;
  const axes = AXES.filter((axis) => view.axes[axis] && (axis !== "layer" || offersLayers));
  return (
    <div className={`dimension ${isIndex ? "scrubbed" : ""}`}>
      <label title={`Dimension ${dimension} has size ${countText(size)}`}>
        <span className="hint">dim {dimension}</span>
        <select
          aria-label={`Show dimension ${dimension} as`}
          value={isIndex ? "" : pick.axis}
          onChange={({ target }) =>
            setAxis(
              store,
              dimension,
              axes.find((axis) => axis === target.value),
            )
          }
        >
          <option value="">Index</option>
          {axes.map((axis) => (
            <option key={axis} value={axis}>
              {view.axes[axis]}
            </option>
          ))}
        </select>
      </label>
      {isIndex && <Scrubber dimension={dimension} size={size} index={pick} />}
    </div>
  );
}

/** Controls for each dimension that leaves a choice. */
export function DimensionBar(): ReactNode {
  const shape = useInspection((state) => state.shape);
  const dimensions = longDimensions(shape);
  if (dimensions.length < 2) return null;
  return (
    <div className="dimension-bar" role="group" aria-label="Dimensions">
      {dimensions.map((dimension) => (
        <Dimension key={dimension} dimension={dimension} size={shape[dimension]} rank={dimensions.length} />
      ))}
    </div>
  );
}

/** The slice on screen, as an expression to edit, and a place to type an index to go to. */
export function IndexFields({ onLeave }: { readonly onLeave: () => void }): ReactNode {
  const store = useInspectionStore();
  const shape = useInspection((state) => state.shape);
  const slicing = useInspection((state) => state.slicing);
  if (shape.length === 0) return null;
  const shared = { onFocus: () => store.setState({ playing: false }), onDone: onLeave };
  return (
    <>
      <span className="index-field slice">
        <TextField
          {...shared}
          name="slice"
          aria-label="Slice"
          title="The slice on screen. Type one as in a cell: [0, :, 10:20] (S)"
          value={`[${picksText(slicing, shape)}]`}
          onCommit={(text) => setPicks(store, parsePicks(text, shape))}
        />
      </span>
      <span className="index-field go-to">
        <TextField
          {...shared}
          name="go-to"
          aria-label="Go to index"
          title="Go to an index, such as 3, -1 (G)"
          value=""
          placeholder="Go to…"
          onCommit={(text) => goTo(store, parseIndex(text, shape, slicing))}
        />
      </span>
    </>
  );
}
