import { describe, test } from "vitest";
import { IS_LONG_ROUND } from "../../testing/long-round.ts";
import { fuzz } from "../testing/fuzzing/fuzz.ts";
import { OPERATION_CASES } from "../testing/fuzzing/operations.ts";
import { OTHER_CASES } from "../testing/fuzzing/other-cases.ts";
import { ROUNDS, SEED } from "../testing/fuzzing/rng.ts";
import { PROGRAMS, checkProgram } from "./testing/programs.ts";

test.each(Object.keys(PROGRAMS))("%s", (name) => checkProgram(name, "cuda:0", 37));

/** Each case compiles kernels of its own, so only the long round takes them all. */
const operations = OPERATION_CASES.filter((_, place) => IS_LONG_ROUND || place % 4 === 0);

describe(
  `with seed ${SEED}, a GPU gives what the CPU does, and keeps it there:`,
  { timeout: 120_000 * ROUNDS },
  () => {
    test.each([...operations, ...OTHER_CASES])("%s", (name, runCase) => fuzz(name, runCase, ROUNDS));
  },
);
