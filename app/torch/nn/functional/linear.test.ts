import { expect, test } from "vitest";
import { torch } from "../../../library/torch.ts";
import { expectDerivatives } from "../../testing/gradients.ts";
import { LAYOUTS, doubles, expectSame, floats, halves, longs } from "../../testing/tensors.ts";

const { linear } = torch.nn.functional;

test.each(Object.entries(LAYOUTS))("each row is mapped when the operands are %s", (_, layout) => {
  const operands = [
    doubles(
      [
        [1, 2],
        [3, 4],
      ],
      [
        [5, 6],
        [7, 8],
      ],
    ),
    doubles([1, 0], [1, 10], [0, -1]),
    doubles(100, 200, 300),
  ];
  expectSame(
    linear(...operands.map(layout)),
    doubles(
      [
        [101, 221, 298],
        [103, 243, 296],
      ],
      [
        [105, 265, 294],
        [107, 287, 292],
      ],
    ),
  );
});

test("types promote, and halves are rounded once", () => {
  expectSame(linear(doubles(1, 2), floats([[3, 4]]), floats([1])), doubles([12]));
  expectSame(linear(longs(1, 2), longs([[3, 4]]), longs([1])), longs([12]));
  expectSame(linear(halves(2048, 1), halves([[1, 1]]), halves([1])), halves([2050]));
});

test("without features, the result is the bias", () => {
  expectSame(linear(torch.ones(2, 0), torch.ones(1, 0), doubles([5])), doubles([5], [5]));
});

test.each([
  [[[2, 2, 3], [4, 3], [4]]],
  [[[3], [2, 3], [2]]],
  [[[2, 3], [1, 3], [1]]],
  [
    [
      [2, 3],
      [4, 3],
      [2, 1],
    ],
  ],
  [[[2, 3], [3], []]],
  [
    [
      [2, 3],
      [4, 3],
    ],
  ],
])("operands of the shapes %j have two derivatives", (shapes) => {
  expectDerivatives(
    linear,
    shapes.map((shape) => torch.randn(shape)),
  );
});

test.each([
  [
    [
      [2, 3],
      [3, 4],
    ],
    "linear: expected input's last size to be 4, for a weight of shape [3, 4]",
  ],
  [
    [
      [2, 3],
      [1, 4, 3],
    ],
    "expected weight to be [outFeatures, inFeatures]",
  ],
  [[[2, 3], [4, 3], [3]], "expected a bias of shape [4]"],
])("the shapes %j are refused", (shapes, message) => {
  expect(() => linear(...shapes.map((shape) => torch.ones(shape)))).toThrow(message);
});
