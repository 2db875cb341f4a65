import { expect, test } from "vitest";
import { torch } from "../../library/torch.ts";
import { describeOnEachInstructionSet } from "../testing/instruction-sets.ts";
import { hasMoments } from "../testing/moments.ts";
import { describeFamily, gives, refuses } from "../testing/samples.ts";
import * as family from "./distributions.ts";

const blank = torch.zeros(10000);

describeFamily(family, {
  rand: [
    gives([100, 100], hasMoments(1 / 2, 1 / 12)),
    gives([10000, { dtype: "float32" }], hasMoments(1 / 2, 1 / 12)),
    gives([10000, { dtype: "bfloat16" }], (result) => expect(result.max().item()).toBeLessThan(1)),
    refuses([2, { dtype: "int32" }], "but got int32"),
  ],
  randLike: [gives([blank], hasMoments(1 / 2, 1 / 12))],
  randnLike: [gives([blank], hasMoments(0, 1))],
  normal: [
    gives([3, 2, [10000]], hasMoments(3, 4)),
    gives([blank, torch.tensor([3])], hasMoments(0, 9)),
    refuses([0, -1, [2]], "at least 0"),
    refuses([blank, 1, [1]], "do not broadcast"),
  ],
  normal_: [gives([blank, 3, 2], hasMoments(3, 4)), refuses([blank.long()], "but got int64")],
  uniform_: [
    gives([blank, -1, 5], hasMoments(2, 3)),
    gives([blank.half(), 1, 2], (result) => expect(result.max().item()).toBeLessThan(2)),
    refuses([blank, 2, 1], "at least 2"),
    refuses([blank, 0, Infinity], "finite"),
  ],
  logNormal_: [gives([blank, 1, 0.5], (result) => hasMoments(1, 0.25)(result.log()))],
  exponential_: [gives([blank, 0.5], hasMoments(2, 4)), refuses([blank, 0], "above 0")],
  cauchy_: [gives([blank, 5, 2], (result) => hasMoments(0, Math.PI ** 2 / 12)(result.sub(5).div(2).atan()))],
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

test("a seed gives the same numbers for any number of threads", () => {
  const threads = torch.getNumThreads();
  const draws = [1, 2, 5].map((count) => {
    torch.setNumThreads(count);
    torch.manualSeed(11);
    const large = torch.empty(300001);
    return torch.cat([
      torch.randn(300001),
      large.exponential_().clone(),
      torch.randperm(300001),
      large.multinomial(1000, true),
    ]);
  });
  torch.setNumThreads(threads);
  expect(draws.map((draw) => draw.equal(draws[0]))).toEqual([true, true, true]);
});

test.each([
  ["float32", -2e38, 2e38, "to - from to be finite in float32"],
  ["float32", 0, 1e39, "to to be finite in float32"],
  ["float16", 0, 1e5, "to to be finite in float16"],
])("uniform_ refuses a range that overflows %s: %d to %d", (dtype, from, to, message) => {
  expect(() => torch.zeros(3, dtype).uniform_(from, to)).toThrow(message);
});

test("a number beyond int64 is floating where no tensor says otherwise", () => {
  expect(torch.zeros(10000).normal_(0, 1e19).std().item() / 1e19).toBeCloseTo(1, 1);
  const mask = torch.tensor([1, 0]).bool();
  expect(torch.where(mask, 0, -1e30).tolist()).toEqual([0, -1e30]);
  expect(torch.where(mask, 0, -1e9).dtype).toBe("int64");
  expect(() => mask.long().add(1e30)).toThrow("does not fit in int64");
});
