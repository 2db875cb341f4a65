import { expect, test } from "vitest";
import { torch } from "../../library/torch.ts";
import { addon } from "./addon.ts";
import { collectGarbage } from "./collector.ts";

test("a synchronous loop does not keep its temporaries", () => {
  let carried = torch.zeros(1 << 20, { dtype: "float32" });
  let peak = 0;
  for (let step = 0; step < 1000; step++) {
    carried = carried.add(1).mul(1);
    peak = Math.max(peak, addon.liveBytes());
  }
  expect(carried.get(-1)).toBe(1000);
  expect(peak).toBeLessThan(200e6);
});

test("tensors that outlive many collections are freed in the end", () => {
  const recent = [];
  let peak = 0;
  for (let step = 0; step < 500; step++) {
    recent[step % 10] = torch.ones(1 << 19);
    peak = Math.max(peak, addon.liveBytes());
  }
  expect(peak).toBeLessThan(250e6);
});

test("small results keep their values while their slabs come and go", () => {
  const kept = [];
  for (let step = 0; step < 50000; step++) {
    const result = torch.full([3], step).add(1);
    if (step % 1000 === 0) kept.push(result);
  }
  collectGarbage();
  expect(kept.map((result) => result.get(2))).toEqual(kept.map((_, index) => index * 1000 + 1));
});

test("zeros are zeros in a block that is used again", () => {
  for (let step = 0; step < 20; step++)
    expect(
      torch
        .zeros(1 << 19)
        .add_(1)
        .sum()
        .item(),
    ).toBe(1 << 19);
});

test("elements past 2^32 are reached", () => {
  const huge = torch.zeros(2 ** 32 + 100, { dtype: "uint8" });
  huge.set([2 ** 32 + 7], 9);
  expect([huge.get(7), huge.argmax().item(), huge.sum().item()]).toEqual([0, 2 ** 32 + 7, 9]);
});
