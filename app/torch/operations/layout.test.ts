import { expect, test } from "vitest";
import { torch } from "../../library/torch.ts";
import { asLaidOut, describeFamily, gives, refuses } from "../testing/samples.ts";
import { counting, doubles, ints } from "../testing/tensors.ts";
import * as family from "./layout.ts";

const base = counting(4);

describeFamily(family, {
  storage: [
    asLaidOut(gives([base.narrow(0, 1, 2)], (result) => expect(result.tolist()).toEqual([0, 1, 2, 3]))),
  ],
  untypedStorage: [
    asLaidOut(gives([ints([258])], (result) => expect(result.tolist()).toEqual([2, 1, 0, 0]))),
  ],
  dataPtr: [asLaidOut(gives([base.narrow(0, 1, 2)], base.dataPtr() + 8))],
  numel: [gives([counting(2, 3)], 6)],
  isSameSize: [gives([base, ints([0, 0, 0, 0])], true), gives([base, counting(1, 4)], false)],
  isSize: [gives([counting(2, 3), torch.LongStorage([2, 3])], true), gives([base, 2, 2], false)],
  isSetTo: [asLaidOut(gives([base, base.view(4)], true)), gives([base, base.clone()], false)],
  detach: [gives([base], base)],
  asStrided: [
    asLaidOut(gives([base, [2, 2], [-1, 2], 1], doubles([1, 3], [0, 2]))),
    refuses([base, [3], [2]], "position 4, which is out of bounds"),
    refuses([base, [2], [-1]], "position -1"),
    refuses([base, [2], [1, 1]], "a stride for each"),
  ],
  set_: [
    asLaidOut(gives([counting(1), base.storage(), 1, [2], [2]], doubles([1, 3]))),
    asLaidOut(gives([counting(1), base], (result) => expect(result.isSetTo(base)).toBe(true))),
    gives([counting(2)], counting(0)),
    refuses([ints([1]), base], "a source of int32"),
    refuses([counting(1), base.storage(), 5], "out of bounds"),
  ],
  resize_: [
    asLaidOut(gives([counting(3), 2, 2], doubles([0, 1], [2, 0]))),
    asLaidOut(gives([counting(3), 2], counting(2))),
    refuses([base, 2 ** 40], "out of memory"),
  ],
  resizeAs_: [asLaidOut(gives([counting(4), ints([[0], [0]])], counting(2, 1)))],
  asStrided_: [asLaidOut(gives([counting(4), [2], [3]], doubles([0, 3])))],
  squeeze_: [gives([counting(1, 2)], counting(2))],
  unsqueeze_: [gives([counting(2), 1], counting(2, 1))],
  transpose_: [gives([counting(1, 2), 0, 1], counting(2, 1))],
  t_: [gives([counting(1, 2)], counting(2, 1))],
});

test("views follow a storage that grows, and are errors to use once it has shrunk", () => {
  const whole = counting(4);
  const tail = whole.narrow(0, 2, 2);
  whole.resize_(1000).fill_(7);
  expect(tail.tolist()).toEqual([7, 7]);
  whole.storage().resize_(3);
  for (const use of [() => tail.get(1), () => tail.add(1), () => tail.zero_(), () => String(tail)]) {
    expect(use).toThrow("outside its storage");
  }
});

test("appending by resize_ moves the elements only now and then", () => {
  const rows = torch.Tensor();
  const places = new Set();
  for (let count = 1; count <= 2000; count++) {
    expect(rows.resize_(count, 50).get(-1, -1)).toBe(0);
    places.add(rows.set([-1], count).dataPtr());
  }
  expect([rows.sum().item(), rows.storage().size(), places.size < 30]).toEqual([
    50 * 1000 * 2001,
    100000,
    true,
  ]);
});
