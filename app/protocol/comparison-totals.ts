// What the rows of a comparison add up to: for the whole file, and for each group of names.
import { briefText } from "../text/numbers.ts";
import type { Pair, Row } from "./checkpoint-comparison.ts";
import type { Member } from "./data-file.ts";
import { type DType, isComplex, isFloating } from "./dtype.ts";
import { isWeight } from "./matching/wrappers.ts";
import type { Difference } from "./scans.ts";
import { elementCount } from "./view-geometry.ts";

/** The rest of a name with more parts than this is one part, which bounds the depth of every walk. */
const DEEPEST = 32;

export type Distances = Pick<Difference, "normA" | "normB" | "distance" | "relative" | "cosine" | "largest">;

/** Whether |A−B|/|A| says nothing, because A is all zeros, as a fresh bias is. A NaN is still infinitely far. */
export const isFromZero = ({ normA, distance }: Distances): boolean =>
  normA === 0 && distance > 0 && distance < Infinity;

export const relativeText = (found: Distances): string =>
  isFromZero(found) ? "A is 0" : briefText(found.relative);

/** Such as a batch norm's count of batches, or Adam's `step`, which is a float. */
export const isCounter = ({ name, view }: Member): boolean =>
  view?.shape.length === 0 && (!isInexact(view.dtype) || /(^|[._])step$/.test(name));

const isInexact = (dtype: DType): boolean => isFloating(dtype) || isComplex(dtype);

/** Whether a tensor counts in a total's distances, which integers and counters would swamp, unless there are no others. */
export const isMeasured = (member: Member): boolean =>
  !!member.view && isInexact(member.view.dtype) && !isCounter(member);

/** As if the tensors were joined end to end. The norms are combined, since ratios cannot be averaged. */
export function pooledDistances(parts: readonly Distances[]): Distances {
  const normOf = (key: keyof Distances): number =>
    parts.reduce((sum, part) => Math.hypot(sum, part[key]!), 0);
  const [normA, normB, distance] = [normOf("normA"), normOf("normB"), normOf("distance")];
  const cosine = parts.reduce(
    (sum, part) => sum + (part.cosine ?? 0) * (part.normA / normA) * (part.normB / normB),
    0,
  );
  const hasAngle = normA > 0 && normB > 0 && Number.isFinite(distance);
  return {
    normA,
    normB,
    distance,
    relative: distance && distance / normA,
    cosine: !hasAngle ? null : distance === 0 ? 1 : Math.max(-1, Math.min(1, cosine)),
    largest: parts.reduce((most, { largest }) => Math.max(most, largest), 0),
  };
}

export interface Totals extends Distances, Pick<Difference, "count" | "outsideCount"> {
  /** The pairs of tensors that have been compared, and how many of them have other values. */
  readonly tensorCount: number;
  readonly differentCount: number;
  readonly elementCount: number;
  /** Whether some are still to be compared, or were compared before their file changed. */
  readonly isPartial: boolean;
}

export const isTensorPair = ({ a, b, operand }: Pair): boolean =>
  !!operand && !!a && isWeight(a) && !!b?.view;

export function totalsOf(rows: readonly Row[]): Totals {
  const pairs = rows.filter(isTensorPair);
  const compared = pairs.filter(({ finding }) => finding?.value);
  const floats = compared.filter(({ a }) => isMeasured(a!));
  const sumOf = (of: (row: Row) => number): number => compared.reduce((sum, row) => sum + of(row), 0);
  return {
    ...pooledDistances((floats.length > 0 ? floats : compared).map(({ finding }) => finding!.value!)),
    tensorCount: compared.length,
    differentCount: sumOf(({ verdicts }) => Number(verdicts[0] === "different")),
    elementCount: sumOf(({ operand }) => elementCount(operand!.shape)),
    count: sumOf(({ finding }) => finding!.value!.count),
    outsideCount: sumOf(({ finding }) => finding!.value!.outsideCount),
    isPartial: pairs.some(({ finding }) => !finding || finding.isStale),
  };
}

export const byPlace = <Each extends Row>(rows: readonly Each[]): Each[] =>
  rows.toSorted((x, y) => x.place - y.place);

/** The first tensor, in the file's order, whose values differ. Undefined while one before it is still to be compared. */
export function firstDeparture<Each extends Row>(rows: readonly Each[]): Each | undefined {
  let first: Each | undefined;
  for (const row of rows) {
    const mayDiffer = isTensorPair(row) && (!row.finding || row.verdicts[0] === "different");
    if (mayDiffer && row.place < (first?.place ?? Infinity)) first = row;
  }
  return first?.finding ? first : undefined;
}

export interface Group<Each extends Row = Row> {
  readonly name: string;
  /** All that it holds, at any depth. */
  readonly rows: readonly Each[];
  readonly children: readonly (Group<Each> | Each)[];
}

/** The rows' names share their first `start` characters. */
function childrenOf<Each extends Row>(
  rows: readonly Each[],
  start: number,
  depth: number,
): (Group<Each> | Each)[] {
  const parts = new Map<string | Each, Each[]>();
  for (const row of rows) {
    const dot = depth < DEEPEST ? row.name.indexOf(".", start) : -1;
    const key = dot < 0 ? row : row.name.slice(0, dot);
    if (parts.has(key)) parts.get(key)!.push(row);
    else parts.set(key, [row]);
  }
  return [...parts].map(([name, inside]) => {
    if (typeof name !== "string" || inside.length === 1) return inside[0];
    const children = childrenOf(inside, name.length + 1, depth + 1);
    return children.length === 1 ? children[0] : { name, rows: inside, children };
  });
}

/** Groups the rows at the dots of their names, in the file's order. A group of one is joined to what it holds. */
export const groupsOf = <Each extends Row>(rows: readonly Each[]): (Group<Each> | Each)[] =>
  childrenOf(byPlace(rows), 0, 0);

const MOST_COSINE_DIGITS = 12;

/** With as many nines as it has, since those are what tells one fine-tuned tensor from another. */
export function cosineText(cosine: number | null): string {
  if (cosine === null) return "-";
  if (cosine < 0.999 || cosine === 1) return briefText(cosine);
  const digits = Math.ceil(-Math.log10(1 - cosine)) + 1;
  return digits > MOST_COSINE_DIGITS ? "≈1" : cosine.toFixed(digits);
}
