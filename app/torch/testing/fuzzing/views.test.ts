// Everything that computes, on random views, shapes, types and indices. docs/building.md says how to run more of it.
import { describe, expect, test } from "vitest";
import { addon } from "../../native/addon.ts";
import { Rng, ROUNDS, SEED } from "./rng.ts";
import { OPERATION_CASES } from "./operations.ts";
import { OTHER_CASES } from "./other-cases.ts";

/** So that an operation whose arguments are hard to hit upon is still sure to run. */
const MOST_REFUSED_IN_A_ROW = 3000;

async function fuzz(name, runCase, count) {
  const rng = new Rng(name);
  for (let [accepted, refused] = [0, 0]; accepted < count;) {
    addon.setInstructionSet(rng.pick(addon.instructionSets));
    [accepted, refused] = (await runCase(rng)) ? [accepted + 1, 0] : [accepted, refused + 1];
    if (refused === MOST_REFUSED_IN_A_ROW) expect.fail("it accepts nothing: give it a recipe in recipes.ts");
  }
  addon.setInstructionSet(addon.instructionSets[0]);
}

describe(`with seed ${SEED}, views give what their copies do:`, { timeout: 120_000 * ROUNDS }, () => {
  test.each(OPERATION_CASES)("%s", (name, runCase) => fuzz(name, runCase, 4 * ROUNDS));
  test.each(OTHER_CASES)("%s", (name, runCase) => fuzz(name, runCase, 30 * ROUNDS));
});
