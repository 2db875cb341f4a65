import { expect, test } from "vitest";
import { torch } from "../library/torch.ts";
import {
  SparseError,
  fromCompressed,
  fromCoordinates,
  fromPositions,
  isSparse,
  sparseValuesOf,
} from "./sparse.ts";

const whole = (items) => torch.tensor(items, { dtype: "int64" });
const values = torch.tensor([1, 2, 3]);

test("entries may be in any order, and those at one place are added", () => {
  expect(
    fromPositions([2, 2], whole([3, 0, 1]), values)
      .flatten()
      .tolist(),
  ).toEqual([2, 3, 0, 1]);
  expect(fromCoordinates([3], whole([[2, 0, 2]]), values).tolist()).toEqual([2, 0, 4]);
  expect(fromPositions([2], whole([1, 1]), torch.tensor([true, true])).tolist()).toEqual([false, true]);
  expect(fromPositions([2], whole([]), torch.zeros(0)).tolist()).toEqual([0, 0]);
});

test("compressed rows and columns, with room for more entries", () => {
  const parts = { starts: whole([0, 0, 2]), indices: whole([2, 0, 99]), values };
  expect(fromCompressed([2, 3], parts).flatten().tolist()).toEqual([0, 0, 0, 2, 0, 1]);
  const columns = fromCompressed([3, 2], { ...parts, byColumn: true });
  expect(columns.flatten().tolist()).toEqual([0, 2, 0, 0, 0, 1]);
  const none = { starts: whole([0, 0]), indices: whole([]), values: torch.zeros(0) };
  expect(fromCompressed([1, 2], none).tolist()).toEqual([[0, 0]]);
});

test("a huge one takes no memory for its zeros", () => {
  const x = fromPositions([1e6, 1e6], whole([5, 7e6 + 1, 1e12 - 1]), values);
  expect([isSparse(x), x.select(0, 7).sum().item(), x.select(0, -1).argmax().item()]).toEqual([
    true,
    2,
    999999,
  ]);
});

test.each([
  [() => fromPositions([2, 2], whole([0, 1, 4]), values), "has the index 4 for a size of 4"],
  [() => fromCoordinates([3], whole([[0, -1, 1]]), values), "has the index -1"],
  [() => fromCoordinates([3], torch.zeros(1, 3), values), "and not integers"],
  [() => fromCoordinates([3, 2], whole([[0, 1, 2]]), values), "do not make a sparse [3, 2]"],
  [() => fromPositions([1e8, 1e8], whole([0, 1, 2]), values), "the limit of 2^48 elements"],
  ...[
    [1, 2, 3],
    [0, 4, 3],
    [0, 2, 4],
    [0, 2, -1],
  ].map((starts) => [
    () => fromCompressed([2, 3], { starts: whole(starts), indices: whole([0, 1, 2]), values }),
    "do not rise from 0 to 3",
  ]),
])("parts that make no tensor are refused: %#", (make, cause) => {
  expect(make).toThrow(SparseError);
  expect(make).toThrow(cause);
});

test("the values of a whole sparse tensor, once repeats are summed, can stand for it in a summary", () => {
  const x = fromPositions([1e6, 1e6], whole([9, 5, 9]), torch.tensor([1, 2, 3]));
  expect([sparseValuesOf(x.t()).tolist(), sparseValuesOf(x.select(0, 0))]).toEqual([[2, 4], undefined]);
});
