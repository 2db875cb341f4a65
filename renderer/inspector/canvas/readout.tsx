import type { ReactNode } from "react";
import { useStore } from "zustand";
import { isComplex } from "../../../app/protocol/dtype.ts";
import {
  byAxis,
  partOf,
  picksText,
  type Position,
  selectedSlicing,
  sizeOf,
  type Slicing,
} from "../../../app/protocol/slicing.ts";
import { elementCount, valueTypeOf } from "../../../app/protocol/view-geometry.ts";
import { briefText, countText, elementText, fullText } from "../../../app/text/numbers.ts";
import { request } from "../../state/bridge.ts";
import { placeText, useAxes } from "../../state/coordinates.ts";
import type { Watched } from "../../state/shown.ts";
import { useLatest } from "../../ui/use-latest.ts";
import { type Inspection, useInspection } from "../inspection.ts";
import { MARK_LABELS, NON_FINITE } from "../non-finite.ts";
import type { Frame } from "./frame.ts";
import { cellUnder } from "./geometry/scene.ts";
import { eachIn } from "./geometry/track.ts";
import { type Stage, useRestingFrame } from "./stage.ts";
import type { CanvasStyle } from "./style.ts";
import { binAt } from "./tiles/tile.ts";
import { isExact } from "./tiles/tiling.ts";

interface Reading {
  readonly picks: Slicing;
  readonly index: string;
  readonly values: string;
}

/** The index comes with the values, so that a late answer never appears beside another index. */
async function readElements({ operand }: Watched, picks: Slicing): Promise<Reading> {
  const view = partOf(operand, picks);
  const values = await request("tensor/tile", { view });
  const texts = eachIn([0, elementCount(view.shape)]).map((index) =>
    elementText(values, index, valueTypeOf(operand)),
  );
  return { picks, index: picksText(picks, operand.shape), values: texts.join(", ") };
}

/** What the pixel at a position stands for, where that is more than one element. */
function binText(
  { cover, labelling, scene }: Frame,
  { operand }: Watched,
  position: Position,
): string | undefined {
  const tile = [...cover.placeholders, ...cover.tiles].findLast((each) => binAt(each, position) >= 0);
  if (!tile || tile.isSample || isExact(tile.bin)) return undefined;
  const { channels, size } = scene.layout;
  const reach = { ...tile.bin, layer: channels };
  const anchor = byAxis((axis) => position[axis] - (position[axis] % reach[axis]));
  const focus = byAxis((axis) => Math.min(anchor[axis] + reach[axis], size[axis]) - 1);
  const bins = eachIn([anchor.layer, focus.layer + 1]).map((layer) => binAt(tile, { ...position, layer }));
  const { min, max, flags } = tile.bins;
  const finite = bins.flatMap((bin) => (Number.isNaN(min[bin]) ? [] : [min[bin], max[bin]]));
  const type = valueTypeOf(operand);
  const ends = finite.length > 0 ? [Math.min(...finite), Math.max(...finite)] : [];
  const brief = ends.map((end) => briefText(end, type));
  const texts = brief[0] === brief[1] && ends[0] !== ends[1] ? ends.map((end) => fullText(end, type)) : brief;
  const range = [...new Set(texts)].join(" … ");
  const marks = NON_FINITE.filter(({ flag }) => bins.some((bin) => flags[bin] & flag)).map(
    ({ mark }) => MARK_LABELS[mark],
  );
  const facts = [
    range && `${isComplex(type) ? "magnitude " : ""}${range}`,
    marks.length > 0 && `has ${marks.join(", ")}`,
  ];
  const box = picksText(selectedSlicing(labelling.slicing, { anchor, focus }), operand.shape);
  return `Pixel [${box}]: ${facts.filter(Boolean).join(", ")}`;
}

function selectionText(
  { slicing, selection }: Inspection,
  { operand }: Watched,
  least: number,
): string | undefined {
  const picks = selectedSlicing(slicing, selection);
  const count = elementCount(partOf(operand, picks).shape);
  return count > least
    ? `Selected [${picksText(picks, operand.shape)}]: ${countText(count)} elements`
    : undefined;
}

interface ReadoutProps {
  readonly stage: Stage;
  readonly tensor: Watched;
  readonly style: CanvasStyle;
}

/** The exact value under the pointer, or else at the focus, whatever the zoom. */
export function Readout({ stage, tensor, style }: ReadoutProps): ReactNode {
  const frame = useRestingFrame(stage);
  const pointer = useStore(stage.state, (state) => state.pointer);
  const selection = useInspection((state) => state.selection);
  const slicing = useInspection((state) => state.slicing);

  const size = sizeOf(slicing);
  // For a moment after the slicing or the shape changes, the frame is of the one before.
  const isCurrent =
    frame?.scene.layout.style === style && JSON.stringify(frame.scene.layout.size) === JSON.stringify(size);
  const hovered = isCurrent && pointer ? cellUnder(frame.scene, pointer) : undefined;
  const position = hovered ?? selection.focus;
  const channels = style.mixChannels ? size.layer : 1;
  const [anchor, focus] =
    channels > 1 ? [0, channels - 1].map((layer) => ({ ...position, layer })) : [position, position];
  const picks = selectedSlicing(slicing, { anchor, focus });
  const key = tensor.version && JSON.stringify([tensor.version, tensor.operand, picks]);
  const { value, error, isCurrent: isRead } = useLatest(key, () => readElements(tensor, picks));
  const axes = useAxes(tensor.labels);
  const place = value && placeText(axes, value.picks, slicing);

  const selected = useInspection((state) => selectionText(state.volume ?? state, tensor, channels));
  const pixel = isCurrent ? binText(frame, tensor, position) : undefined;
  return (
    <>
      <p
        className={`heatmap-readout ${isRead && !error ? "" : "stale"}`}
        role="status"
        aria-label="Value"
        aria-live={hovered ? "off" : "polite"}
      >
        {value && (
          <span>
            [{value.index}]{place?.column} = <b>{value.values}</b>
            {place?.units}
          </span>
        )}
        {place?.coordinates && (
          <>
            {" "}
            <span className="heatmap-place" title={place.coordinates}>
              {place.coordinates}
            </span>
          </>
        )}
      </p>
      <p className="heatmap-detail">{hovered ? (pixel ?? selected) : (selected ?? pixel)}</p>
    </>
  );
}
