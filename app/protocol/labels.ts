// What a file or a cell says of a tensor besides its values: names of dimensions, coordinates, units and attributes.
// Every text here is the user's own, and is shown through `visible`.
import type { Span } from "./slicing.ts";
import type { ViewMetadata } from "./view.ts";

/** What each index of a dimension stands for. */
export type Coordinates =
  | { readonly kind: "texts"; readonly texts: readonly string[] }
  /** Too many texts to send: a uint16 matrix with a row of UTF-16 for each, filled out with `TEXT_FILLER`. */
  | { readonly kind: "text-rows"; readonly view: ViewMetadata }
  | { readonly kind: "even"; readonly start: number; readonly step: number }
  /** `version` is its storage's, so that a write makes other labels. */
  | { readonly kind: "vector"; readonly view: ViewMetadata; readonly version: number };

/** Unicode never makes this a character. */
export const TEXT_FILLER = 0xffff;

export interface DimensionLabels {
  readonly name?: string;
  readonly coordinates?: Coordinates;
  /** Of the coordinates. With units such as "days since 1850-01-01" they are dates, in a CF calendar. */
  readonly units?: string;
  readonly calendar?: string;
  /** Of latitudes alone: whether they rise. */
  readonly runsNorth?: boolean;
}

export interface Labels {
  /** One for each dimension, with a coordinate for each index if it has any. */
  readonly dimensions: readonly DimensionLabels[];
  /** Of the values. */
  readonly units?: string;
  /** Nested names are joined with dots. */
  readonly attributes?: readonly (readonly [name: string, text: string])[];
}

/** The names along the last dimension, as a table has for its columns. */
export function columnsOf(labels: Labels | undefined): readonly string[] | undefined {
  const coordinates = labels?.dimensions.at(-1)?.coordinates;
  return coordinates?.kind === "texts" ? coordinates.texts : undefined;
}

/** The same labels, with other names along the last of `rank` dimensions. */
export function withColumns(labels: Labels | undefined, rank: number, texts: readonly string[]): Labels {
  const dimensions = Array.from({ length: rank }, (_, dim) => labels?.dimensions[dim] ?? {});
  const last = { name: dimensions.at(-1)?.name, coordinates: { kind: "texts", texts } } as const;
  return { ...labels, dimensions: dimensions.with(-1, last) };
}

function coordinatesAlong(whole: Coordinates, { start, count, step }: Span): Coordinates {
  if (whole.kind === "texts")
    return { ...whole, texts: Array.from({ length: count }, (_, at) => whole.texts[start + at * step]) };
  if (whole.kind === "even")
    return { ...whole, start: whole.start + start * whole.step, step: step * whole.step };
  const { offset, shape, strides } = whole.view;
  const part = {
    offset: offset + start * strides[0],
    shape: shape.with(0, count),
    strides: strides.with(0, step * strides[0]),
  };
  return { ...whole, view: { ...whole.view, ...part } };
}

/** The labels of some of a dimension's indices. */
export function labelsAlong(dimension: DimensionLabels, span: Span): DimensionLabels {
  const { coordinates, runsNorth } = dimension;
  if (!coordinates) return dimension;
  const isReversed = span.step < 0 && runsNorth !== undefined;
  return {
    ...dimension,
    coordinates: coordinatesAlong(coordinates, span),
    runsNorth: isReversed ? !runsNorth : runsNorth,
  };
}

/** The labels of A − B, which are compared by position. Where their texts differ, it has both. */
export function differenceLabels(a: Labels | undefined, b: Labels | undefined): Labels | undefined {
  if (!a) return undefined;
  const dimensions = a.dimensions.map((each, dim): DimensionLabels => {
    const [ours, theirs] = [each.coordinates, b?.dimensions[dim]?.coordinates];
    if (ours?.kind !== "texts" || theirs?.kind !== "texts") return each;
    const texts = ours.texts.map((text, at) =>
      text === theirs.texts[at] ? text : `${text} − ${theirs.texts[at]}`,
    );
    return { ...each, coordinates: { kind: "texts", texts } };
  });
  return { dimensions, units: a.units === b?.units ? a.units : undefined };
}
