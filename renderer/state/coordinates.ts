// The coordinates of a tensor's indices. Those that lie in a tensor are read a block at a time, as they are asked for.
import { useMemo, useSyncExternalStore } from "react";
import { type DimensionLabels, type Labels, TEXT_FILLER } from "../../app/protocol/labels.ts";
import { visible } from "../../app/protocol/plain-text.ts";
import { partOf, type Picks, wholeSpan } from "../../app/protocol/slicing.ts";
import type { TileValues } from "../../app/protocol/tiles.ts";
import type { ViewMetadata } from "../../app/protocol/view.ts";
import { type CoordinateText, labelText, numberCoordinate } from "../../app/text/coordinates.ts";
import { request } from "./bridge.ts";

const BLOCK_INDICES = 128;
const MOST_BLOCKS = 2000;

/** From the least recently used on. A block is undefined while it is read, and if it could not be. */
const blocks = new Map<string, TileValues | undefined>();
const listeners = new Set<() => void>();
let arrivals = 0;

/** The block that holds an index, and the index's place in it. It has one more at each end, as neighbours. */
function blockAt(view: ViewMetadata, version: number, index: number): [TileValues | undefined, number] {
  const first = index - (index % BLOCK_INDICES);
  const start = Math.max(0, first - 1);
  const key = JSON.stringify([view, version, first]);
  const block = blocks.get(key);
  if (!blocks.delete(key)) {
    const span = { start, count: Math.min(first + BLOCK_INDICES + 1, view.shape[0]) - start, step: 1 };
    request("tensor/tile", { view: partOf(view, [span, ...view.shape.slice(1).map(wholeSpan)]) }).then(
      (values) => {
        blocks.set(key, values);
        arrivals++;
        for (const listener of listeners) listener();
      },
      // The index still shows, and the tensor's own read says what became of its file or its kernel.
      () => undefined,
    );
  }
  blocks.set(key, block);
  if (blocks.size > MOST_BLOCKS) blocks.delete(blocks.keys().next().value!);
  return [block, index - start];
}

export interface Coordinate extends CoordinateText {
  /** In the dimension's units. A text has none. */
  readonly value?: number;
}

function textCoordinate(text: string): Coordinate {
  const shown = labelText(text);
  return { brief: shown, full: shown };
}

function coordinateOf(dimension: DimensionLabels, index: number): Coordinate | undefined {
  const { coordinates } = dimension;
  if (!coordinates || index < 0) return undefined;
  if (coordinates.kind === "texts")
    return index < coordinates.texts.length ? textCoordinate(coordinates.texts[index]) : undefined;
  if (coordinates.kind === "even") {
    const { start, step } = coordinates;
    // The last digits are only the rounding of this sum.
    const value = Number((index * step + start).toPrecision(15));
    return { ...numberCoordinate(dimension, value, "float64", Math.abs(step)), value };
  }
  const { view } = coordinates;
  if (index >= view.shape[0]) return undefined;
  const [block, place] = blockAt(view, coordinates.kind === "vector" ? coordinates.version : 0, index);
  if (!block) return undefined;
  if (coordinates.kind === "text-rows") {
    const row = (block as Float64Array).subarray(place * view.shape[1], (place + 1) * view.shape[1]);
    return textCoordinate(String.fromCharCode(...row.filter((unit) => unit !== TEXT_FILLER)));
  }
  const value = Number(block[place]);
  const steps = [place - 1, place + 1].map((other) => Math.abs(Number(block[other]) - value));
  const step = Math.min(...steps.filter((each) => each > 0));
  return { ...numberCoordinate(dimension, block[place], view.dtype, step < Infinity ? step : 0), value };
}

/** A tensor's labels, as text that is safe to show. Indices are those of the whole tensor. */
export interface Axes {
  readonly labels: Labels | undefined;
  readonly name: (dimension: number) => string | undefined;
  /** Undefined where the dimension has none, and until it has been read. */
  readonly coordinate: (dimension: number, index: number) => Coordinate | undefined;
  /** Both, for a readout: "lat 42.5 degrees_north". Empty where there is no coordinate. */
  readonly describe: (dimension: number, index: number) => string;
}

function axesOf(labels: Labels | undefined): Axes {
  const name: Axes["name"] = (dimension) => visible(labels?.dimensions[dimension]?.name ?? "") || undefined;
  const coordinate: Axes["coordinate"] = (dimension, index) =>
    coordinateOf(labels?.dimensions[dimension] ?? {}, index);
  const describe: Axes["describe"] = (dimension, index) => {
    const found = coordinate(dimension, index);
    return found ? [name(dimension), found.full].filter(Boolean).join(" ") : "";
  };
  return { labels, name, coordinate, describe };
}

/**
 * What a readout adds to an element's index and value. `column` is a table's name for it, and `coordinates` has those
 * of named dimensions, first those that `slicing` puts on screen. The first two start with a space, unless empty.
 */
export function placeText(
  axes: Axes,
  picks: Picks,
  slicing: Picks,
): { column: string; units: string; coordinates: string } {
  const places = picks.flatMap((pick, dimension) => {
    const text = typeof pick === "number" && axes.describe(dimension, pick);
    return text
      ? { text, isNamed: !!axes.name(dimension), isShown: typeof slicing[dimension] !== "number" }
      : [];
  });
  const named = places.filter(({ isNamed }) => isNamed).sort((a, b) => Number(b.isShown) - Number(a.isShown));
  // CF gives a pure number the units "1".
  const units = axes.labels?.units === "1" ? undefined : axes.labels?.units;
  return {
    column: places.map(({ text, isNamed }) => (isNamed ? "" : ` ${text}`)).join(""),
    units: units ? ` ${visible(units)}` : "",
    coordinates: named.map(({ text }) => text).join(", "),
  };
}

/** What the axes of a picture do not say: the values' units, and where the slice lies along the other dimensions. */
export function sliceCaption(labels: Labels | undefined, slicing: Picks): string {
  const { column, units, coordinates } = placeText(axesOf(labels), slicing, slicing);
  return [units && `in${units}`, column.trim(), coordinates].filter(Boolean).join(", ");
}

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => void listeners.delete(listener);
}

/** Gives a new object whenever more coordinates have been read, so whatever is drawn from it should depend on it. */
export function useAxes(labels: Labels | undefined): Axes {
  const isRead = labels?.dimensions.some(({ coordinates }) => coordinates && "view" in coordinates);
  const arrived = useSyncExternalStore(subscribe, () => (isRead ? arrivals : 0));
  return useMemo(() => ({ ...axesOf(labels), arrived }), [labels, arrived]);
}
