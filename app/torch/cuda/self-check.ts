// A short comparison with the CPU. The driver, the compiler and cuBLAS are the user's own, in versions that nobody may have tried.
import type { Device } from "../../protocol/device.ts";
import { toArray } from "../elements/typed-arrays.ts";
import { kernel } from "../native/addon.ts";
import { entry } from "../native/entry.ts";
import { allocate, viewOf, type Tensor } from "../tensor.ts";

// Operations read their `device` through this module, so it calls their kernels itself.
const sample = entry(
  "sample",
  "int position, ScalarType computeType, uint64 seed, uint64 firstGroup, Tensor! output",
);
const elementwise = entry(
  "elementwise",
  "int position, ScalarType computeType, Tensor! output, Tensor first, Tensor? second, Tensor? third",
);
const reduce = entry(
  "reduce",
  "int position, ScalarType computeType, float parameter, Tensor! output, Tensor input",
);
const matmul = entry("matmul", "Tensor! output, Tensor left, Tensor right");

/** Odd, so that no kernel has whole blocks alone. */
const [ROWS, COLUMNS] = [37, 301];
/** Rounding stays far below this, and TF32 would not. */
const TOLERANCE = 1e-5;

function resultsOn(device: Device): Record<string, Tensor> {
  const fresh = (...sizes: number[]): Tensor => allocate(sizes, "float32", device);
  const [drawn, grown, sums, product] = [
    fresh(ROWS, COLUMNS),
    fresh(COLUMNS, ROWS),
    fresh(ROWS),
    fresh(ROWS, ROWS),
  ];
  sample(kernel("sampling", "uniform"), "float32", 1n, 0n, drawn);
  elementwise(
    kernel("elementwise", "exp"),
    "float32",
    grown,
    viewOf(drawn, [COLUMNS, ROWS], [1, COLUMNS]),
    null,
    null,
  );
  reduce(kernel("reduction", "sum"), "float32", 0, sums, drawn);
  matmul(product, drawn, grown);
  return { rand: drawn, exp: grown, sum: sums, matmul: product };
}

/** The first wrong result, if there is one. */
export function disagreementOn(device: Device): string | undefined {
  const [expected, found] = [resultsOn("cpu"), resultsOn(device)];
  for (const name in expected) {
    const [right, given] = [expected[name], found[name]].map((result) => toArray(result) as Float32Array);
    const place = right.findIndex((value, at) => !(Math.abs(given[at] - value) <= TOLERANCE * value));
    if (place >= 0) return `${name} gave ${given[place]} for ${right[place]}`;
  }
  return undefined;
}
