import fc from "fast-check";
import { expect, test } from "vitest";
import { torch } from "../../library/torch.ts";
import { describeOnEachInstructionSet } from "../testing/instruction-sets.ts";
import { LAYOUTS, counting } from "../testing/tensors.ts";

const MODELS = {
  sum: (values) => values.reduce((a, b) => a + b, 0),
  amin: (values) => values.reduce((a, b) => Math.min(a, b)),
  argmax: (values) => values.indexOf(values.reduce((a, b) => Math.max(a, b))),
};

test("any shape, layout and dimension agrees with a plain loop", () => {
  const shape = fc
    .array(fc.constantFrom(1, 2, 3, 9, 17, 300, 1100, 70000), { minLength: 1, maxLength: 3 })
    .filter((sizes) => sizes.reduce((a, b) => a * b) < 400000);
  const layout = fc.constantFrom(...Object.values(LAYOUTS));
  const dtype = fc.constantFrom("int16", "float32", "float64");
  const property = fc.property(
    shape,
    fc.nat(),
    layout,
    dtype,
    fc.constantFrom(...Object.keys(MODELS)),
    (sizes, pick, lay, type, name) => {
      const dim = pick % sizes.length;
      const input = lay(
        counting(...sizes)
          .mul(7919)
          .remainder(10007)
          .remainder(200)
          .to(type),
      );
      const lines = input.unsqueeze(-1).transpose(dim, -1).reshape(-1, sizes[dim]).tolist();
      expect(input[name](dim).flatten().tolist()).toEqual(lines.map(MODELS[name]));
      const all = MODELS[name](lines.length === 1 ? lines[0] : input.flatten().tolist());
      expect(input[name]().item()).toBe(name === "sum" && type === "float32" ? Math.fround(all) : all);
    },
  );
  fc.assert(property, { seed: 3, numRuns: 150 });
});

describeOnEachInstructionSet(() => {
  test("a long product is exact where the running product is", () => {
    const repeated = (values) => torch.tensor(values).repeat(100).prod().item();
    expect([repeated([2, -1, 1]), repeated([2 ** 900, 2 ** -900]), repeated([5, 0])]).toEqual([
      2 ** 100,
      1,
      0,
    ]);
    const blocks = torch.tensor([10, 0.1]).repeatInterleave(8);
    for (const count of [40, 64])
      for (const values of [blocks, blocks.flip(0)])
        expect(values.repeat(count).prod().item()).toBeCloseTo(1, 12);
  });

  test("the norm and variance of float32 are those of float64, rounded", () => {
    for (const length of [2, 7, 33, 1025]) {
      const values = torch.randn(9, length).add(1000).mul(1e30).float();
      for (const name of ["norm", "std"]) {
        for (const dim of [0, 1])
          expect(values[name]({ dim }).tolist()).toEqual(values.double()[name]({ dim }).float().tolist());
      }
    }
  });

  test.each(["float32", "float64"])("one odd %s element is found at every place in every length", (dtype) => {
    for (let length = 1; length <= 70; length++) {
      const identity = torch.eye(length, length, dtype);
      const places = torch.arange(length).tolist();
      const poisoned = identity.sub(1).div(identity.sub(1));
      for (const place of places) {
        const [row, bad] = [identity.select(0, place), poisoned.select(0, place)];
        expect([row.sum(), row.max(), row.argmax(), row.neg().argmin()].map(Number)).toEqual([
          1,
          1,
          place,
          place,
        ]);
        expect([bad.max(), bad.min(), bad.argmin()].map(Number)).toEqual([NaN, NaN, place]);
      }
    }
  });
});

test("results do not depend on the number of threads", () => {
  const threads = torch.getNumThreads();
  const compute = (count) => {
    torch.setNumThreads(count);
    torch.manualSeed(5);
    const values = torch.randn(1500, 700);
    return [values.sum(), values.sum(0), values.sum(1), values.t().mean(), values.float().sum()].map(
      (result) => result.tolist(),
    );
  };
  const [one, ...others] = [1, 2, 5].map(compute);
  torch.setNumThreads(threads);
  expect(others).toEqual([one, one]);
});
