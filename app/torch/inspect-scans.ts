// Starts the scans of native/inspect. Each reads every element of published storage, on the addon's own threads.
import {
  ANY_NON_FINITE,
  type Difference,
  type Histogram,
  type Overview,
  type Reducing,
  REDUCTIONS,
  type Statistics,
  type Tolerance,
} from "../protocol/scans.ts";
import { elementCount } from "../protocol/view-geometry.ts";
import type { Operand } from "../protocol/view.ts";
import { checkSizes, contiguousStrides } from "./layout/shape.ts";
import { addon, enumeration } from "./native/addon.ts";
import { reply } from "./native/call.ts";
import { HostArray, bindNative } from "./native/entry.ts";
import { Memory } from "./native/memory.ts";
import { Tensor } from "./tensor.ts";

const { scans } = addon;
const statistics = bindNative(scans.statistics, "Operand operand");
const histogram = bindNative(scans.histogram, "Operand operand, Tensor edges");
const percentiles = bindNative(scans.percentiles, "Operand operand, Tensor fractions");
const overview = bindNative(scans.overview, "Operand operand, int[] binShape");
const nonFinite = bindNative(scans.nonFinite, "Operand operand, int kinds, bool hasStart, int[] after");
const difference = bindNative(scans.difference, "Operand operand, float absolute, float relative");
const reduce = bindNative(scans.reduce, "Operand operand, Tensor! output, bool skipsNaN, int[] reductions");
const REDUCTION_CODES = enumeration("scanReduction", REDUCTIONS);
const progressOf = bindNative(addon.scanProgress, "int id");
const cancel = bindNative(addon.cancelScan, "int id");

/** It holds its operand's bytes from now until `result` settles. */
export interface RunningScan<Result> {
  readonly result: Promise<Result>;
  /** From 0 to 1. */
  progress(): number;
  /** Makes `result` reject, unless the scan has just ended. */
  cancel(): void;
}

/** `found` comes from the latest native call, which has replied with the scan's id. */
function start<Found, Result>(
  found: Promise<unknown>,
  interpret: (found: Found) => Result,
): RunningScan<Result> {
  const id = reply(0);
  return {
    result: (found as Promise<Found>).then(interpret),
    progress: () => progressOf(id),
    cancel: () => cancel(id),
  };
}

const asTensor = (list: readonly number[]): HostArray =>
  new HostArray(Float64Array.from(list), "float64", [list.length]);

/** What cannot be known is left out. */
interface FoundStatistics extends Omit<Statistics, "min" | "max"> {
  readonly min: number | bigint;
  readonly max: number | bigint;
  readonly minIndex?: Float64Array;
  readonly maxIndex?: Float64Array;
}

export function scanStatistics(operand: Operand): RunningScan<Statistics> {
  return start(statistics(operand), ({ minIndex, maxIndex, ...found }: FoundStatistics) => ({
    ...found,
    min: minIndex ? { value: found.min, index: [...minIndex] } : null,
    max: maxIndex ? { value: found.max, index: [...maxIndex] } : null,
    mean: found.mean ?? null,
    deviation: found.deviation ?? null,
    smallestMagnitude: found.smallestMagnitude ?? null,
  }));
}

export function scanHistogram(operand: Operand, edges: readonly number[]): RunningScan<Histogram> {
  return start(histogram(operand, asTensor(edges)), ({ slots }: { slots: Float64Array }) => ({
    counts: [...slots.subarray(1, -1)],
    below: slots[0],
    above: slots[slots.length - 1],
  }));
}

/** Of the finite elements, or null when there are none. Each fraction is from 0 to 1. */
export function scanPercentiles(
  operand: Operand,
  fractions: readonly number[],
): RunningScan<(number | null)[]> {
  return start(percentiles(operand, asTensor(fractions)), ({ values }: { values: Float64Array }) =>
    fractions.map((_, index) => values.at(index) ?? null),
  );
}

export function scanOverview(operand: Operand, binShape: readonly number[]): RunningScan<Overview> {
  return start(overview(operand, binShape), (found: Omit<Overview, "shape">) => ({
    ...found,
    shape: operand.shape.map((size, dimension) => Math.ceil(size / binShape[dimension])),
  }));
}

/** The index of the next element of those kinds in row-major order, going round to the start, or null if there is none. */
export function findNonFinite(
  operand: Operand,
  after: readonly number[] | null,
  kinds = ANY_NON_FINITE,
): RunningScan<number[] | null> {
  return start(
    nonFinite(operand, kinds, after !== null, after ?? []),
    ({ index }: { index?: Float64Array }) => (index ? [...index] : null),
  );
}

/** How far the operand's view is from its `minus`. */
export function scanDifference(operand: Operand, { absolute, relative }: Tolerance): RunningScan<Difference> {
  return start(
    difference(operand, absolute, relative),
    (found: Omit<Difference, "worst"> & { worst: Float64Array }) => ({
      ...found,
      cosine: found.cosine ?? null,
      worst: [...found.worst],
    }),
  );
}

/** A new float64 tensor, with a first dimension for the reductions. */
export function scanReductions(
  operand: Operand,
  { dims, reductions, skipsNaN = false }: Reducing,
): RunningScan<Tensor> {
  const stray = dims.find((dim) => dim >= operand.shape.length);
  if (stray !== undefined) throw new RangeError(`the tensor has no dimension ${stray} to reduce`);
  const shape = operand.shape.map((size, dim) => (dims.includes(dim) ? 1 : size));
  const sizes = [reductions.length, ...shape];
  checkSizes(sizes);
  const memory = Memory.allocateAlone(elementCount(sizes) * Float64Array.BYTES_PER_ELEMENT, false);
  const output = new Tensor(memory, "float64", 0, sizes, contiguousStrides(sizes));
  const codes = reductions.map((reduction) => REDUCTION_CODES[reduction]);
  return start(reduce(operand, output, skipsNaN, codes), () => output);
}
