import { useState } from "react";
import { partOf, wholeSpan } from "../../../app/protocol/slicing.ts";
import { elementCount } from "../../../app/protocol/view-geometry.ts";
import type { Operand } from "../../../app/protocol/view.ts";
import { useReduced } from "../../scanning/use-reduced.ts";
import type { Scanned } from "../../scanning/use-scan.ts";
import type { Shown, Watched } from "../../state/shown.ts";
import { nameOf } from "../editing/copying.ts";
import { projectionCode, projectionLabels, projectionTitle } from "./describe.ts";
import { placesOf, type Projection, shapeAfter } from "./reductions.ts";

/** A result that takes more is made only once the user has agreed. */
const USUAL_BYTES = 512 << 20;

/** What some values are of. */
interface Origin {
  readonly source: Watched;
  readonly projection: Projection;
}

/** The newest result of the first few steps. */
interface Stage {
  readonly result?: {
    readonly operand: Operand;
    readonly version: string | undefined;
    readonly origin: Origin;
  };
  /** The scan of the first step that is out of date or has failed. */
  readonly awaited?: Scanned<unknown>;
}

const isSame = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);

/** Whether two differ in no more than their indices. */
function isAlike(a: Projection | undefined, b: Projection | undefined): boolean {
  const outlineOf = (each: Projection | undefined): unknown =>
    each && { ...each, picks: each.picks.map((pick) => typeof pick !== "number" && pick) };
  return isSame(outlineOf(a), outlineOf(b));
}

/** A step goes on from values that are out of date too, so that a tensor which never stops changing still shows. */
function useStep(before: Stage, wanted: Projection | undefined, order: number): Stage {
  const step = wanted?.steps.at(order);
  const input = step && isAlike(before.result?.origin.projection, wanted) ? before.result : undefined;
  const reducing = {
    dims: step ? placesOf(wanted!, order) : [],
    reductions: step ? [step.kind] : [],
    skipsNaN: wanted?.skipsNaN,
  };
  const scan = useReduced(input?.operand, reducing, input?.version, input?.origin);
  if (!step) return before;
  const awaited = before.awaited ?? (scan.isCurrent && scan.value ? undefined : scan);
  const [view, origin] = [scan.value?.views[0], scan.tag];
  if (!view || !origin) return { awaited };
  const reduced = placesOf(origin.projection, order);
  const operand = partOf(
    view,
    view.shape.map((size, place) => (reduced.includes(place) ? 0 : wholeSpan(size))),
  );
  // Nothing writes to a result.
  return { result: { operand, version: `${view.storageId}`, origin }, awaited };
}

export interface Projected {
  /** The newest values of the wanted shape, under the title and the code that are theirs. */
  readonly tensor?: Watched;
  /** Unless those are up to date: the scan that they wait for, or that has failed. */
  readonly awaited?: Scanned<unknown>;
  /** Whether they are of other indices, or of another tensor, than those wanted. */
  readonly isOtherSlice: boolean;
  readonly oversized?: { readonly bytes: number; readonly allow: () => void };
}

function shownOf(operand: Operand, { source, projection }: Origin): Shown {
  const name = nameOf(source);
  return {
    title: projectionTitle(source, projection),
    code: name && projectionCode(name, source, projection),
    operand,
    labels: projectionLabels(source, projection),
  };
}

/** Works a projection out, and again whenever its source is written to. Without either, it reads nothing. */
export function useProjection(source: Watched | undefined, projection: Projection | undefined): Projected {
  const [allowedBytes, setAllowedBytes] = useState(USUAL_BYTES);
  // The first step's result is the largest.
  const steps = (source && projection?.steps.slice(0, 1)) ?? [];
  const bytes =
    steps.length * elementCount(shapeAfter(projection?.picks ?? [], steps)) * Float64Array.BYTES_PER_ELEMENT;
  const oversized = bytes > allowedBytes ? { bytes, allow: () => setAllowedBytes(bytes) } : undefined;
  const wanted = source && !oversized ? projection : undefined;
  const origin = source && wanted && { source, projection: wanted };
  const part: Stage = {
    result: origin && { operand: partOf(source.operand, wanted.picks), version: source.version, origin },
  };
  // There is at most a step for each kind of reduction, and one for the mean of a selection.
  const second = useStep(useStep(part, wanted, 0), wanted, 1);
  const fourth = useStep(useStep(second, wanted, 2), wanted, 3);
  const { result, awaited } = useStep(useStep(fourth, wanted, 4), wanted, 5);

  const found = result?.origin.projection;
  // Another file's values, as of another step of a run, stand in only for a moment.
  const isOtherSource = result?.origin.source.code !== source?.code;
  const isSlow = awaited !== undefined && (awaited.progress !== undefined || awaited.cancelled);
  const fits = result && isAlike(found, wanted) && !(isOtherSource && isSlow);
  return {
    tensor: fits ? { ...shownOf(result.operand, result.origin), version: result.version } : undefined,
    awaited,
    oversized,
    isOtherSlice: wanted !== undefined && (isOtherSource || !isSame(found, wanted)),
  };
}
