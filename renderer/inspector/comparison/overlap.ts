import type { Coordinates, Labels } from "../../../app/protocol/labels.ts";
import { overlapSlice } from "../../../app/protocol/overlap.ts";
import type { Shown } from "../../state/shown.ts";

function firstCoordinates(coordinates: Coordinates | undefined, count: number): Coordinates | undefined {
  if (!coordinates || coordinates.kind === "even") return coordinates;
  if (coordinates.kind === "texts") return { ...coordinates, texts: coordinates.texts.slice(0, count) };
  return { ...coordinates, view: { ...coordinates.view, shape: coordinates.view.shape.with(0, count) } };
}

function firstLabels(labels: Labels, shape: readonly number[]): Labels {
  const dimensions = labels.dimensions.map((each, dim) => ({
    ...each,
    coordinates: firstCoordinates(each.coordinates, shape[dim]),
  }));
  return { ...labels, dimensions };
}

/** The part of a tensor that a smaller one of this shape has too. */
export function cutTo(shown: Shown, shape: readonly number[]): Shown {
  const { title, code, operand, labels } = shown;
  const slice = overlapSlice(operand.shape, shape);
  if (!slice) return shown;
  return {
    title: title + slice,
    code: code && code + slice,
    operand: { ...operand, shape },
    labels: labels && firstLabels(labels, shape),
    isImage: shown.isImage,
  };
}
