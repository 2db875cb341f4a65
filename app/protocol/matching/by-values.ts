// Finds tensors that were renamed, and perhaps trained further, by their fingerprints. Two are a pair only if each is
// by far the other's nearest, and nearer than chance would bring any two.
import type { TensorMember } from "../data-file.ts";
import { haveOneShape } from "../overlap.ts";
import { isVast } from "../stored-parts.ts";
import { elementCount } from "../view-geometry.ts";
import { type Fingerprint, type Fingerprints, gridOf } from "./fingerprints.ts";
import type { Leftovers } from "./leftovers.ts";
import { addTo } from "./prefixes.ts";

/** Distances are in units of the samples' own spread, in which unrelated tensors are 1.4 or more apart. */
const FARTHEST = 0.5;
/** The next nearest must be this many times as far. */
const MARGIN = 2;
/** The chance of a false pair that is accepted among all tensors of one shape. It holds short tensors to a smaller distance. */
const CHANCE = 1e-6;
/** So many that agree in a band of signs are too alike to tell apart, and would take quadratic time to try. */
const LARGEST_BUCKET = 64;
const ENOUGH_DISTINCT = 64;

interface Candidate extends Pick<Fingerprint, "key" | "sample"> {
  readonly member: TensorMember;
  readonly mean: number;
  /** The norm about the mean. */
  readonly spread: number;
}

/** A's and B's leftover tensors, in sets that are sampled at the same places. */
export function candidateSets(leftovers: Leftovers): TensorMember[][][] {
  const grids = new Map<string, string>();
  const [inA, inB] = leftovers.weights().map((members) => {
    const sets = new Map<string, TensorMember[]>();
    for (const member of members) {
      const { shape } = member.view;
      if (elementCount(shape) === 0 || isVast(member)) continue;
      const key = shape.join();
      if (!grids.has(key)) grids.set(key, JSON.stringify(gridOf(shape)));
      addTo(sets, grids.get(key)!, member);
    }
    return sets;
  });
  return [...inA].flatMap(([grid, ofA]) => (inB.has(grid) ? [[ofA, inB.get(grid)!]] : []));
}

function candidateOf(member: TensorMember, fingerprint: Fingerprint): Candidate {
  const { sample } = fingerprint;
  let [mean, squares] = [0, 0];
  for (let place = 0; place < sample.length; place++) mean += sample[place] / sample.length;
  for (let place = 0; place < sample.length; place++) squares += (sample[place] - mean) ** 2;
  return { key: fingerprint.key, sample, member, mean, spread: Math.sqrt(squares) };
}

/** Infinite once it is too far to be a pair or to contest one. */
function distanceBetween(a: Candidate, b: Candidate): number {
  const unit = Math.min(a.spread, b.spread);
  const limit = (MARGIN * FARTHEST * unit) ** 2;
  let sum = 0;
  for (let place = 0; place < a.sample.length && sum <= limit; place++)
    sum += (a.sample[place] - b.sample[place]) ** 2;
  return sum < limit ? Math.sqrt(sum) / unit : Infinity;
}

/** Near samples lie on the same side of their means at most places, so they agree in some band of `width` places. */
function bandsOf({ sample, mean }: Candidate, width: number): number[] {
  const bands: number[] = [];
  for (let start = 0; start + width <= sample.length; start += width) {
    let key = bands.length;
    for (let place = start; place < start + width; place++) key = 2 * key + Number(sample[place] > mean);
    bands.push(key);
  }
  return bands;
}

/** Finds a tensor's one clear nearest among `others`, in time that does not grow with their number. */
function nearestAmong(others: readonly Candidate[]): (own: Candidate) => [Candidate, number] | undefined {
  const width = Math.max(1, Math.min(Math.ceil(Math.log2(others.length)) + 1, others[0].sample.length));
  const [byKey, buckets] = [new Map<string, Candidate[]>(), new Map<number, Candidate[]>()];
  for (const other of others) {
    addTo(byKey, other.key, other);
    for (const band of bandsOf(other, width)) addTo(buckets, band, other);
  }
  return (own) => {
    const equal = byKey.get(own.key);
    if (equal) return equal.length === 1 ? [equal[0], 0] : undefined;
    const found = bandsOf(own, width).map((band) => buckets.get(band) ?? []);
    const usable = found.filter(({ length }) => length <= LARGEST_BUCKET);
    if (2 * usable.length < found.length) return undefined;
    let [nearest, least, next] = [undefined as Candidate | undefined, Infinity, Infinity];
    const seen = new Set<Candidate>();
    for (const bucket of usable) {
      for (const other of bucket) {
        if (seen.has(other)) continue;
        seen.add(other);
        const distance = distanceBetween(own, other);
        if (distance < least) [nearest, least, next] = [other, distance, least];
        else next = Math.min(next, distance);
      }
    }
    return nearest && MARGIN * least < next ? [nearest, least] : undefined;
  };
}

/** Past `ENOUGH_DISTINCT`, chance no longer limits the distance. */
function distinctIn(sample: Float64Array): number {
  const seen = new Set<number>();
  for (let place = 0; place < sample.length && seen.size < ENOUGH_DISTINCT; place++) seen.add(sample[place]);
  return seen.size;
}

/** Whether two tensors could be this near only by being one. */
function isBeyondChance(a: Candidate, b: Candidate, distance: number, pairCount: number): boolean {
  const [shapeA, shapeB] = [a, b].map(({ member }) => member.view.shape);
  if (distance === 0 && haveOneShape(a.member.view, b.member.view)) return true;
  if (shapeA.filter((size, dim) => size !== shapeB[dim]).length > 1) return false;
  // Tables of positions or masks of other sizes start alike, without being one tensor.
  if (distance === 0 && !a.sample.some((value) => !Number.isInteger(value))) return false;
  // Only distinct values are independent evidence, and the mean and the spread use up two.
  const freedom = Math.min(...[a, b].map(({ sample }) => distinctIn(sample))) - 2;
  return freedom > 0 && distance <= Math.min(FARTHEST, (CHANCE / pairCount) ** (1 / freedom));
}

export function matchByValues(leftovers: Leftovers, fingerprints: Fingerprints): void {
  for (const set of candidateSets(leftovers)) {
    const [inA, inB] = set.map((members) =>
      members.flatMap((member) => {
        const fingerprint = fingerprints(member.view);
        return fingerprint && !fingerprint.isBlank ? candidateOf(member, fingerprint) : [];
      }),
    );
    if (inA.length === 0 || inB.length === 0) continue;
    const [nearestInA, nearestInB] = [inA, inB].map(nearestAmong);
    for (const a of inA) {
      const [b, distance] = nearestInB(a) ?? [];
      if (b && nearestInA(b)?.[0] === a && isBeyondChance(a, b, distance!, inA.length * inB.length))
        leftovers.pair(a.member, b.member, { by: "values" });
    }
  }
}
