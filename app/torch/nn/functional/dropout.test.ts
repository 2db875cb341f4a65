import { expect, test } from "vitest";
import { torch } from "../../../library/torch.ts";
import { expectDerivatives } from "../../testing/gradients.ts";
import { doubles, expectSame, floats } from "../../testing/tensors.ts";

const F = torch.nn.functional;
torch.manualSeed(1);

const seeded = (compute) => (x) => {
  torch.manualSeed(5);
  return compute(x);
};

test("about p of the elements are dropped, and the others make up for them", () => {
  const result = F.dropout(torch.ones(100000, "float32"), 0.2);
  expectSame(result.unique(), floats([0, 1.25]));
  // Four standard deviations are 506.
  expect(Math.abs(result.eq(0).sum().item() - 20000)).toBeLessThan(506);
});

test("a seed repeats the choice, and the next call makes another", () => {
  const [x, drop] = [torch.ones(100), seeded(F.dropout)];
  expect([drop(x).equal(drop(x)), drop(x).equal(F.dropout(x))]).toEqual([true, false]);
});

test("the ends of p's range, and evaluation", () => {
  const x = doubles([1, 2]);
  expect(F.dropout(x, 0)).toBe(x);
  expect(F.dropout(x, 0.9, false)).toBe(x);
  expect(F.dropout(x, 1, true, true)).toBe(x);
  expectSame(x, doubles([0, 0]));
  expect(() => F.dropout(x, 1.5, false)).toThrow("dropout: expected p to be from 0 to 1");
});

test("dropout2d drops whole channels", () => {
  expectSame(
    F.dropout2d(torch.ones(5, 20, 3, 2))
      .sum([2, 3])
      .unique(),
    doubles([0, 12]),
  );
});

test.each([false, true])("the derivatives drop the same elements, with inplace %s", (inplace) => {
  expectDerivatives(
    seeded((x) => F.dropout(x.clone(), { inplace })),
    [torch.randn(2, 4)],
  );
});
