import { expect, test } from "vitest";
import { torch } from "../index.ts";
import { describeOnEachInstructionSet } from "../testing/instruction-sets.ts";
import { describeFamily, gives, refuses } from "../testing/samples.ts";
import * as family from "./random.ts";

/** Checks the first two moments, to about five standard errors of 10,000 draws. */
const hasMoments = (mean, variance) => (result) => {
  const values = result.double();
  expect(Math.abs(values.mean() - mean)).toBeLessThan(0.05 * Math.sqrt(variance));
  expect(Math.abs(values.sub(mean).pow(2).mean() - variance)).toBeLessThan(0.08 * variance);
};

describeFamily(family, {
  rand: [
    gives([100, 100], hasMoments(1 / 2, 1 / 12)),
    gives([10000, { dtype: "float32" }], hasMoments(1 / 2, 1 / 12)),
    gives([10000, { dtype: "bfloat16" }], (result) => expect(result.max().item()).toBeLessThan(1)),
    refuses([2, { dtype: "int32" }], "but got int32"),
  ],
  randn: [gives([10000], hasMoments(0, 1)), gives([10000, { dtype: "float16" }], hasMoments(0, 1))],
});

describeOnEachInstructionSet(() => {
  test("the stream is Philox4x32-10", () => {
    // The generator's published answer for a zero key and counter.
    const words = [0x6627e8d5, 0xe169c58d, 0xbc57ac4c, 0x9b00dbd8];
    torch.manualSeed(0);
    const drawn = torch.rand(64, { dtype: "float32" });
    expect([0, 16, 32, 48].map((index) => drawn.get(index))).toEqual(
      words.map((word) => (word >>> 8) / 2 ** 24),
    );
  });
});

test("draws move on, and a seed repeats them", () => {
  torch.manualSeed(3);
  const [first, second] = [torch.randn(3).tolist(), torch.randn(3).tolist()];
  torch.manualSeed(3);
  expect(torch.randn(3).tolist()).toEqual(first);
  expect(second).not.toEqual(first);
});
