import { afterAll, beforeAll, describe } from "vitest";
import { addon } from "../native/addon.ts";

/** Runs a suite once for each instruction set that the addon has kernels for and this processor runs. */
export function describeOnEachInstructionSet(body) {
  describe.each(addon.instructionSets)("on %s", (name) => {
    beforeAll(() => addon.setInstructionSet(name));
    afterAll(() => addon.setInstructionSet(addon.instructionSets[0]));
    body();
  });
}
