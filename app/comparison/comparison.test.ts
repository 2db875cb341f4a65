import { expect, test } from "vitest";
import { torch } from "../library/torch.ts";
import { NO_TOLERANCE } from "../protocol/checkpoint-comparison.ts";
import { scanDifference } from "../torch/inspect-scans.ts";
import { bools, counting, doubles, floats, longs } from "../torch/testing/tensors.ts";

const differenceOf = (a, b) => scanDifference({ ...a.cdata, minus: b.cdata }, NO_TOLERANCE).result;

test.each([
  [doubles([3, 4]), floats([3, 3]), { count: 1, relative: 0.2, largest: 1, worst: [1] }],
  [doubles([NaN, Infinity, -0]), doubles([NaN, Infinity, 0]), { count: 0, relative: 0, signedZeroCount: 1 }],
  [floats([-0, 0, 1]), doubles([-0, 0, -1]), { count: 1, signedZeroCount: 0 }],
  [
    torch.complex(floats([1]), floats([-0])),
    torch.complex(floats([1]), floats([0])),
    { count: 0, signedZeroCount: 1 },
  ],
  [doubles([1, NaN]), doubles([9, 2]), { count: 2, relative: Infinity, largest: Infinity, worst: [1] }],
  [doubles([1e-300]), doubles([3e-300]), { relative: expect.closeTo(2) }],
  [doubles([1e300, 1e300]), doubles([0, 0]), { relative: 1 }],
  [doubles(0), doubles(1), { count: 1, relative: Infinity, worst: [] }],
  [longs([2n ** 62n]), longs([2n ** 62n + 1n]), { count: 1, largest: 1 }],
  [torch.tensor([2n ** 64n - 1n], "uint64"), longs([-1]), { count: 1, largest: 2 ** 64 }],
  [torch.complex(floats([3]), floats([4])), floats([3]), { relative: 0.8, largest: 4 }],
  [bools([1, 0]), bools([1, 1]), { count: 1, worst: [1] }],
  [counting(0, 2), counting(0, 2), { count: 0 }],
])("the difference of two tensors (%#)", async (a, b, expected) => {
  expect(await differenceOf(a, b)).toMatchObject(expected);
});

test("the worst element is found in a tensor of many pieces, whatever its layout", async () => {
  const a = torch.ones(700, 3, 900).permute(1, 2, 0);
  const b = a.clone().set([0, 5, 5], 2).set([2, 800, 699], -3);
  expect(await differenceOf(a, b)).toEqual({
    normA: Math.sqrt(a.numel()),
    normB: Math.sqrt(a.numel() + 11),
    distance: Math.sqrt(17),
    cosine: expect.closeTo((a.numel() - 3) / Math.sqrt(a.numel() * (a.numel() + 11)), 14),
    count: 2,
    outsideCount: 2,
    signedZeroCount: 0,
    relative: expect.closeTo(Math.sqrt(17 / a.numel()), 12),
    largest: 4,
    worst: [2, 800, 699],
  });
});
