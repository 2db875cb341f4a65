// A projection as code, as a title and in words, and its labels.
import { isComplex } from "../../../app/protocol/dtype.ts";
import { type DimensionLabels, type Labels, labelsAlong } from "../../../app/protocol/labels.ts";
import { picksText, type Span } from "../../../app/protocol/slicing.ts";
import { valueTypeOf } from "../../../app/protocol/view-geometry.ts";
import type { Axes } from "../../state/coordinates.ts";
import type { Shown } from "../../state/shown.ts";
import { dimensionsLeft, type Kind, KINDS, placesOf, type Projection } from "./reductions.ts";

const METHODS: Record<Kind, string> = { max: "amax", min: "amin", mean: "mean", sum: "sum", std: "std" };

const LIST = new Intl.ListFormat("en-GB");

const dimensionsCode = (places: readonly number[]): string =>
  places.length === 1 ? `${places[0]}` : `[${places.join(", ")}]`;

/**
 * `torch` has only `nanmean` and `nansum`, so the others are written out. A `cast` goes wherever the values are used, where
 * it is fused with what follows and copies nothing.
 */
function skippingCode(input: string, cast: string, kind: Kind, dim: string): string {
  if (kind === "mean" || kind === "sum") return `${input}${cast}.nan${kind}(${dim})`;
  const filled = (filler: string, values: string): string => `torch.where(x.isnan(), ${filler}, ${values})`;
  if (kind === "std") {
    const squares = `${filled("0", `x${cast} - x${cast}.nanmean(${dim}, true)`)}.square().sum(${dim})`;
    return `((x) => (${squares} / (x.isnan().logicalNot().sum(${dim}) - 1).clamp(0)).sqrt())(${input})`;
  }
  const extreme = `${filled(kind === "max" ? "-Infinity" : "Infinity", `x${cast}`)}.${METHODS[kind]}(${dim})`;
  return `((x) => ${extreme}.maskedFill(x.isnan().all(${dim}), NaN))(${input})`;
}

/** An expression for the same float64 values. `name` must bind as tightly as a call does, and so does the result. */
export function projectionCode(name: string, { operand }: Shown, projection: Projection): string {
  const { picks, steps, skipsNaN } = projection;
  const isWhole = picksText(picks, operand.shape) === picks.map(() => ":").join(", ");
  const part = isWhole ? name : `${name}[${picksText(picks, operand.shape)}]`;
  const type = valueTypeOf(operand);
  const real = isComplex(type) ? `${part}.to("complex128").abs()` : part;
  return steps.reduce((input, { kind }, order) => {
    const dim = dimensionsCode(placesOf(projection, order));
    const cast = order > 0 || type === "float64" || isComplex(type) ? "" : ".double()";
    return skipsNaN ? skippingCode(input, cast, kind, dim) : `${input}${cast}.${METHODS[kind]}(${dim})`;
  }, real);
}

/** Such as "x[3, :, :].nanmean(0)". */
export function projectionTitle({ title, operand }: Shown, projection: Projection): string {
  const { picks, steps, skipsNaN } = projection;
  const calls = steps.map(
    ({ kind }, order) => `.${skipsNaN ? "nan" : ""}${kind}(${dimensionsCode(placesOf(projection, order))})`,
  );
  return `${operand.minus ? `(${title})` : title}[${picksText(picks, operand.shape)}]${calls.join("")}`;
}

/** "Mean over lat -10 to 10 and lon, then max over dim 0 [2:5]". Without the tensor's `shape`, it names no ranges. */
export function stepsText({ picks, steps }: Projection, axes: Axes, shape?: readonly number[]): string {
  const dimensionText = (dimension: number): string => {
    const [name, span] = [axes.name(dimension) ?? `dim ${dimension}`, picks[dimension] as Span];
    if (!shape || span.count === shape[dimension]) return name;
    const [first, last] = [0, span.count - 1].map(
      (place) => axes.coordinate(dimension, span.start + place * span.step)?.brief,
    );
    return first && last && Math.abs(span.step) === 1
      ? `${name} ${first} to ${last}`
      : `${name} [${picksText([span], [shape[dimension]])}]`;
  };
  const texts = steps.map(
    ({ kind, dimensions }, order) =>
      `${order === 0 ? KINDS[kind] : kind} over ${LIST.format(dimensions.map(dimensionText))}`,
  );
  return texts.join(", then ");
}

/** A narrowed dimension that has no coordinates takes the indices that it had. */
export function projectionLabels({ labels }: Shown, { picks, steps }: Projection): Labels | undefined {
  const dimensions = dimensionsLeft(picks, steps).map((each): DimensionLabels => {
    const [own = {}, span] = [labels?.dimensions[each], picks[each] as Span];
    if (own.coordinates) return labelsAlong(own, span);
    if (span.start === 0 && span.step === 1) return own;
    return {
      name: own.name ?? `dim ${each}`,
      coordinates: { kind: "even", start: span.start, step: span.step },
    };
  });
  return labels || dimensions.some(({ coordinates }) => coordinates) ? { ...labels, dimensions } : undefined;
}
