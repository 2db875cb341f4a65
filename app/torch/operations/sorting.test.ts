import fc from "fast-check";
import { expect, test } from "vitest";
import { torch } from "../../library/torch.ts";
import { describeFamily, gives, refuses } from "../testing/samples.ts";
import { bytes, counting, doubles, floats, ints, longs } from "../testing/tensors.ts";
import * as family from "./sorting.ts";

const values = floats([2, NaN, -Infinity, 2, 0]);

describeFamily(family, {
  argsort: [
    gives([values], longs([2, 4, 0, 3, 1])),
    gives([values, 0, true], longs([1, 0, 3, 4, 2])),
    gives([counting(2, 0)], torch.zeros(2, 0, "int64")),
  ],
  sort: [
    gives([bytes([9, 1], [2, 5]), 0], [bytes([2, 1], [9, 5]), longs([1, 0], [0, 1])]),
    gives([counting()], [counting(), longs(0)]),
  ],
  topk: [
    gives([values, 2], [floats([NaN, 2]), longs([1, 0])]),
    gives([values, 1, { largest: false }], [floats([-Infinity]), longs([2])]),
    refuses([values, 6], "expected 0 to 5"),
  ],
  kthvalue: [
    gives([values, 2], [floats(0), longs(4)]),
    gives([counting(2, 2), 2, 0, true], [doubles([[2, 3]]), longs([[1, 1]])]),
    refuses([values, 0], "expected 1 to 5"),
  ],
  searchsorted: [
    gives([ints([1, 3, 5]), doubles([3, 3.5, NaN])], longs([1, 2, 3])),
    gives([counting(2, 2), doubles([[1], [1]]), { side: "right", outInt32: true }], ints([[2], [0]])),
    gives([bytes([5, 1]), 300, { sorter: longs([1, 0]) }], longs(2)),
    refuses([counting(2, 2), counting(3, 1)], "only in the last"),
  ],
});

test("any length and type sorts as a stable comparison sort does", () => {
  const list = fc.array(fc.integer({ min: -20, max: 20 }), { minLength: 1, maxLength: 400, size: "max" });
  const dtype = fc.constantFrom("int8", "int64", "float16", "float32", "float64");
  const property = fc.property(list, dtype, fc.boolean(), fc.nat(), (items, type, descending, place) => {
    const order = [...items.keys()].sort((a, b) => (descending ? -1 : 1) * (items[a] - items[b]));
    const [tensor, k] = [torch.tensor(items, type), (place % items.length) + 1];
    expect(tensor.argsort(0, descending).tolist()).toEqual(order);
    expect(tensor.topk(k, 0, descending).indices.tolist()).toEqual(order.slice(0, k));
    if (!descending) expect(tensor.kthvalue(k).indices.item()).toBe(order[k - 1]);
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});
