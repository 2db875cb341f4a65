// Everything that computes, on random views, shapes, types and indices. CONTRIBUTING.md says how to run more of it.
import { describe, test } from "vitest";
import { fuzz } from "./fuzz.ts";
import { ROUNDS, SEED } from "./rng.ts";
import { OPERATION_CASES } from "./operations.ts";
import { OTHER_CASES } from "./other-cases.ts";

describe(`with seed ${SEED}, views give what their copies do:`, { timeout: 120_000 * ROUNDS }, () => {
  test.each(OPERATION_CASES)("%s", (name, runCase) => fuzz(name, runCase, 4 * ROUNDS));
  test.each(OTHER_CASES)("%s", (name, runCase) => fuzz(name, runCase, 30 * ROUNDS));
});
