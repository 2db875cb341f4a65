import { expect, test } from "vitest";
import { torch } from "../../library/torch.ts";

// Long enough to be sorted in several pieces.
const LENGTH = 4_500_001;

const ROWS = {
  random: () => torch.randn([LENGTH]),
  "with many ties": () => torch.arange(LENGTH).remainder(7),
  falling: () => torch.arange(LENGTH).neg(),
};

test.each(Object.keys(ROWS).flatMap((kind) => ["float32", "float64"].map((dtype) => [kind, dtype])))(
  "a long row, %s, of %s is sorted stably, and selections agree",
  (kind, dtype) => {
    const row = ROWS[kind]().to(dtype);
    const [values, indices] = row.sort();
    const [rises, moves] = [values.diff(), indices.diff()];
    expect(
      rises
        .gt(0)
        .logicalOr(rises.eq(0).logicalAnd(moves.gt(0)))
        .all(),
    ).toBe(true);
    expect(torch.bincount(indices).eq(1).all()).toBe(true);
    for (const count of [5, 33, 3_000_000]) {
      expect(row.topk(count, { largest: false })[1].equal(indices.narrow(0, 0, count))).toBe(true);
      expect(row.kthvalue(count)[0].item()).toBe(values.select(0, count - 1).item());
    }
  },
);
