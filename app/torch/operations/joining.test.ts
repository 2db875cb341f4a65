import { expect, test } from "vitest";
import { torch } from "../../library/torch.ts";
import { describeFamily, gives, refuses } from "../testing/samples.ts";
import { counting, doubles, ints } from "../testing/tensors.ts";
import * as family from "./joining.ts";

describeFamily(family, {
  cat: [
    gives([[counting(1, 2), ints([[5], [6]]).t()]], doubles([0, 1], [5, 6])),
    gives([[ints([]), ints([[1]]), ints([[2]])], -1], ints([[1, 2]])),
    gives([[torch.ones(1, "uint16"), torch.ones(1, "uint16")]], torch.ones(2, "uint16")),
    refuses([[]], "at least one"),
    refuses([[counting(1, 2), counting(1, 3)]], "float64 [1, 3] at position 1"),
    refuses([[counting(), counting()]], "stack()"),
  ],
  stack: [
    gives([[counting(2), counting(2)], -1], doubles([0, 0], [1, 1])),
    gives([[ints(1), ints(2)]], ints([1, 2])),
    gives([[counting(0)]], counting(1, 0)),
    refuses([[counting(1), counting(2)]], "one shape"),
  ],
  hstack: [gives([[ints(1), ints([2])]], ints([1, 2])), gives([[ints([[1]]), ints([[2]])]], ints([[1, 2]]))],
  vstack: [gives([[ints([1]), ints([[2]])]], ints([[1], [2]]))],
  split: [
    gives([counting(3), 2], [counting(2), doubles([2])]),
    gives([counting(3), [0, 3]], [counting(0), counting(3)]),
    refuses([counting(3), [1, 1]], "do not add up"),
    refuses([counting(3), 0], "above 0"),
  ],
  chunk: [
    gives([counting(2), 3], [doubles([0]), doubles([1])]),
    gives([counting(0), 2], [counting(0), counting(0)]),
    refuses([counting(2), 0], "at least 1"),
  ],
  unbind: [gives([counting(2, 2), 1], [doubles([0, 2]), doubles([1, 3])]), refuses([counting()], "0-d")],
});

test("more pieces than the heap could hold are refused", () => {
  expect(() =>
    counting(1)
      .expand(2 ** 30)
      .unbind(),
  ).toThrow("over the limit");
});
