import { loaded } from "../../testing/folder.ts";
import { expectToSurviveDamage } from "../../testing/mutation.ts";
import { fixture } from "./fixtures.ts";

/** Most of an HDF5 file is padding, and a change of length would only move every address. */
export function expectUsedBytesToSurviveDamage(name, runs, pick = (root) => root) {
  const whole = fixture(name);
  const isUsed = (position) => whole[position] !== 0 && whole[position] !== 255;
  const used = [...whole.keys()].filter((position) => isUsed(position) || isUsed(position - 1));
  const pack = (changed) => {
    const bytes = Buffer.from(whole);
    if (changed.length === used.length) used.forEach((position, index) => (bytes[position] = changed[index]));
    return bytes;
  };
  expectToSurviveDamage(
    name,
    used.map((position) => whole[position]),
    { load: (changed) => pick(loaded("damaged.h5", pack(changed))), runs },
  );
}
