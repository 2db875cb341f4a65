import { inspect } from "node:util";
import { expect, test } from "vitest";
import { torch } from "../../library/torch.ts";
import { bools, counting, doubles, floats, longs } from "../testing/tensors.ts";

test("rows line up, and the last line gives the type and size", () => {
  expect(String(doubles([1.5, -20], [NaN, 0]))).toBe(
    "  1.5000  -20.0000\n     NaN    0.0000\n[torch.DoubleTensor of size 2x2]",
  );
  expect(String(bools([1, 0]))).toBe(" true  false\n[torch.BoolTensor of size 2]");
  expect(String(longs([2n ** 62n]))).toBe("4611686018427387904\n[torch.LongTensor of size 1]");
  expect(String(counting(0, 3))).toBe("[torch.DoubleTensor of size 0x3]");
  expect(String(counting(2, 1, 1))).toBe("[0, :, :]\n0\n\n[1, :, :]\n1\n[torch.DoubleTensor of size 2x1x1]");
});

test("a tiny number is never shown as zero", () => {
  expect(String(floats([1, 1e-7]))).toBe("1.0000e+00  1.0000e-07\n[torch.FloatTensor of size 2]");
});

test("long dimensions are elided, however many there are", () => {
  expect(String(torch.arange(100)).split("\n")[0]).toBe("  0    1    2    3  ...   96   97   98   99");
  expect(String(torch.ones(1).expand(Array(8).fill(50))).split("\n").length).toBeLessThan(60);
});

test("a 0-d tensor is its number", () => {
  expect(`${floats(0.1)}`).toBe("0.1");
  expect(Math.sqrt(longs(9))).toBe(3);
  expect(() => Math.sqrt(counting(1))).toThrow("only a real 0-d tensor");
});

test("a tensor inside an object takes one line", () => {
  expect(inspect(counting(2))).toBe("0  1\n[torch.DoubleTensor of size 2]");
  expect(inspect({ weight: counting(16, 4), bias: floats([0.5, -1]) }, { breakLength: Infinity })).toBe(
    "{ weight: [torch.DoubleTensor of size 16x4], bias: [torch.FloatTensor of size 2: [0.5000, -1.0000]] }",
  );
});
