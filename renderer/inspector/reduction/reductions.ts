// Which dimensions are reduced, how, and in what order.
import type { Reduction } from "../../../app/protocol/scans.ts";
import type { Picks, Slicing, Span } from "../../../app/protocol/slicing.ts";
import { refitSpan } from "../dimensions/arrange.ts";
import type { Inspection } from "../inspection.ts";

export const KINDS = {
  max: "Max",
  min: "Min",
  mean: "Mean",
  sum: "Sum",
  std: "Std",
} as const satisfies Partial<Record<Reduction, string>>;

export type Kind = keyof typeof KINDS;

export const isKind = (text: string): text is Kind => Object.hasOwn(KINDS, text);

/** The inspection's slicing has an index for it, to which it goes back. */
export interface ReducedDimension {
  readonly dimension: number;
  readonly kind: Kind;
  readonly span: Span;
  /** The size that the span was chosen for. */
  readonly size: number;
}

/** Dimensions that are reduced together. */
export interface Step {
  readonly kind: Kind;
  readonly dimensions: readonly number[];
}

/** A part of a tensor, reduced step by step. The result has a dimension for each span that no step takes. */
export interface Projection {
  readonly picks: Picks;
  readonly steps: readonly Step[];
  readonly skipsNaN: boolean;
}

type State = Pick<Inspection, "shape" | "slicing" | "reductions" | "skipsNaN">;

/** In the order in which they were chosen, and fitted to the present shape. */
export function reductionsOf({ shape, reductions = [] }: State): ReducedDimension[] {
  return reductions.map((each) => {
    const size = shape[each.dimension];
    return { ...each, span: refitSpan(each.span, each.size, size), size };
  });
}

/** What a slicing shows. Dimensions of one kind go together, and kinds follow in the order in which they were chosen. */
export function projectionOf(state: State, slicing: Slicing = state.slicing): Projection {
  const reductions = reductionsOf(state);
  const picks = slicing.map(
    (pick, dimension) =>
      reductions.find((each) => each.dimension === dimension)?.span ??
      (typeof pick === "number" ? pick : { start: pick.start, count: pick.count, step: pick.step }),
  );
  const steps = [...new Set(reductions.map(({ kind }) => kind))].map((kind) => ({
    kind,
    dimensions: reductions
      .flatMap((each) => (each.kind === kind ? each.dimension : []))
      .sort((a, b) => a - b),
  }));
  return { picks, steps, skipsNaN: state.skipsNaN ?? false };
}

/** The tensor's dimensions that are left after some steps. */
export function dimensionsLeft(picks: Picks, steps: readonly Step[] = []): number[] {
  return [...picks.keys()].filter(
    (each) => typeof picks[each] !== "number" && !steps.some(({ dimensions }) => dimensions.includes(each)),
  );
}

/** The shape of the result of some steps. */
export function shapeAfter(picks: Picks, steps: readonly Step[]): number[] {
  return dimensionsLeft(picks, steps).map((each) => (picks[each] as Span).count);
}

/** The places of a step's dimensions among those that the steps before it leave. */
export function placesOf({ picks, steps }: Projection, order: number): number[] {
  const left = dimensionsLeft(picks, steps.slice(0, order));
  return steps[order].dimensions.map((each) => left.indexOf(each));
}
