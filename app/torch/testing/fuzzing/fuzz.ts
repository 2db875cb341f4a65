import { addon } from "../../native/addon.ts";
import { Rng } from "./rng.ts";

/** So that an operation whose arguments are hard to hit upon is still sure to run. */
const MOST_REFUSED_IN_A_ROW = 3000;

/** Runs cases until `count` of them have been accepted. */
export async function fuzz(name, runCase, count) {
  const rng = new Rng(name);
  for (let [accepted, refused] = [0, 0]; accepted < count;) {
    addon.setInstructionSet(rng.pick(addon.instructionSets));
    [accepted, refused] = (await runCase(rng)) ? [accepted + 1, 0] : [accepted, refused + 1];
    if (refused === MOST_REFUSED_IN_A_ROW)
      throw new Error("it accepts nothing: give it a recipe in recipes.ts");
  }
  addon.setInstructionSet(addon.instructionSets[0]);
}
