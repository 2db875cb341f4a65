import { expect, test } from "vitest";
import { instructionSetText } from "./format.ts";

test("instruction sets go by their makers' names", () => {
  expect(["AVX3", "AVX3_ZEN4", "AVX2", "EMU128"].map(instructionSetText)).toEqual([
    "AVX-512",
    "AVX-512",
    "AVX2",
    "none",
  ]);
});
