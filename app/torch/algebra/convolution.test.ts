import { describe, test } from "vitest";
import { torch } from "../../library/torch.ts";
import { describeFamily, gives, refuses } from "../testing/samples.ts";
import { bytes, counting, doubles, halves } from "../testing/tensors.ts";
import { expectNear } from "./testing/matrices.ts";
import * as family from "./convolution.ts";

const [image, kernel] = [doubles([[1, 2, 3]]), doubles([[1, 10]])];
const [volume, block] = [image.reshape(3, 1, 1), kernel.reshape(2, 1, 1)];

describeFamily(family, {
  conv2: [
    gives([image, kernel], doubles([[12, 23]])),
    gives([kernel, image, "F"], doubles([[1, 12, 23, 30]])),
    gives([doubles([[1]]), doubles([[Infinity, 1]]), "F"], doubles([[Infinity, 1]])),
    gives([bytes([[16, 1]]), bytes([[3, 16]])], bytes([[3]])),
    gives([halves([[2]]), halves([[3]])], halves([[6]])),
    refuses([kernel, image], "to fit inside the input"),
    refuses([image, counting(1, 0), "F"], "expected elements"),
    refuses([image, counting(1, 1, 1)], "2 and 2, 3 and 3, or 3 and 4 dimensions"),
    refuses([counting(2, 1, 1), counting(2, 3, 1, 1)], "a kernel for each plane"),
  ],
  xcorr2: [
    gives([image, kernel, "F"], doubles([[10, 21, 32, 3]])),
    gives([volume, volume], doubles([[1]], [[4]], [[9]])),
    gives([volume, counting(2, 3, 1, 1)], doubles([[8]], [[26]])),
    gives([counting(0, 1, 1), counting(1, 0, 1, 1)], doubles([[[0]]])),
    gives([counting(0, 1, 1), counting(0, 1, 1)], counting(0, 1, 1)),
  ],
  conv3: [gives([volume, block], doubles([[12]], [[23]])), refuses([image, kernel], "3 and 3")],
  xcorr3: [gives([volume, block], doubles([[21]], [[32]])), refuses([volume, block, "S"], "expected mode")],
});

/** The cross-correlation as products of windows, before any planes are summed. */
function byWindows(input, weights, rank, mode) {
  const dims = [-3, -2, -1].slice(-rank);
  const margin = (dim) => (mode === "F" ? weights.size(dim) - 1 : 0);
  const space = dims.map((dim) => input.size(dim) + 2 * margin(dim));
  const padded = torch.zeros([...input.shape.slice(0, -rank), ...space]);
  dims.reduce((part, dim) => part.narrow(dim, margin(dim), input.size(dim)), padded).copy_(input);
  const windows = dims.reduce((part, dim) => part.unfold(input.ndim + dim, weights.size(dim), 1), padded);
  return windows.mul(weights.reshape(weights.shape.toSpliced(-rank, 0, ...dims.map(() => 1)))).sum(dims);
}

describe.each([
  [
    [7, 6],
    [3, 4],
  ],
  [
    [9, 2100],
    [2, 5],
  ],
  [
    [4, 5, 6],
    [2, 3, 4],
  ],
])("%j with %j", (space, taps) => {
  const rank = space.length;
  test.each(["V", "F"])("matches products of windows in the mode %s", (mode) => {
    torch.manualSeed(1);
    for (const planes of [[], [3], [2, 3]]) {
      const [input, weights] = [
        torch.randn([...planes.slice(-1), ...space]),
        torch.randn([...planes, ...taps]),
      ];
      const products = byWindows(input, weights, rank, mode);
      const expected = planes.length === 2 ? products.sum(1) : products;
      expectNear(torch[`xcorr${rank}`](input, weights, mode), expected);
      expectNear(torch[`conv${rank}`](input, weights.flip([-3, -2, -1].slice(-rank)), mode), expected);
    }
  });
});
