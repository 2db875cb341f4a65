import { expect, test } from "vitest";
import { temporaryFolder } from "../../../scripts/testing/folder.js";
import { StampSample, stampsOf } from "./stamp.ts";

test("a sample sees a new file at once, and a rewritten one in its turn", async () => {
  const { folder, write } = temporaryFolder();
  const paths = [folder, ...Array.from({ length: 600 }, (_, place) => write(`${place}.npy`, ""))];
  const polls = async (change) => {
    const sample = new StampSample(await stampsOf(paths));
    change();
    return [await sample.hasChanged(), await sample.hasChanged(), await sample.hasChanged()];
  };
  expect(await polls(() => {})).toEqual([false, false, false]);
  expect(await polls(() => write("599.npy", "again"))).toEqual([false, false, true]);
  expect(await polls(() => write("new.npy", ""))).toEqual([true, true, true]);
});
