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

test.each(["float32", "float64", "int64"])(
  "selections in rows of %s agree with the sort, whatever ties and NaNs they meet",
  (dtype) => {
    torch.manualSeed(2);
    for (const length of [2, 9, 24, 25, 33, 100, 1000, 5003]) {
      const ramp = torch.arange(length).double();
      const ties = torch.randint(-2, 3, [length]).double().neg();
      const gaps = [0.01, 0.9].map((share) =>
        ties.where(torch.rand(length).gt(share), dtype === "int64" ? 9 : NaN),
      );
      const rows = torch.stack([torch.randn(length).mul(1000), ramp, ramp.neg(), ties, ...gaps]).to(dtype);
      for (const largest of [true, false]) {
        const sorted = rows.sort({ descending: largest }).indices;
        for (const count of [1, 2, 6, 60, 300].filter((count) => count <= length)) {
          expect(rows.topk(count, { largest }).indices.tolist()).toEqual(sorted.narrow(1, 0, count).tolist());
          if (!largest)
            expect(rows.kthvalue(count).indices.tolist()).toEqual(sorted.select(1, count - 1).tolist());
        }
      }
    }
  },
);

test("a search finds every place in every length", () => {
  for (let length = 0; length < 20; length++) {
    const sorted = Array.from({ length }, (_, place) => place - (place % 2));
    const wanted = Array.from({ length: length + 2 }, (_, place) => place - 1);
    for (const right of [false, true]) {
      const places = wanted.map(
        (value) => sorted.filter((item) => (right ? item <= value : item < value)).length,
      );
      expect(torch.searchsorted(torch.tensor(sorted), torch.tensor(wanted), { right }).tolist()).toEqual(
        places,
      );
    }
  }
});

test("a search puts NaN after every number, in each row", () => {
  const sorted = torch.tensor([
    [0, 1, NaN, NaN],
    [-1, -0, 2, NaN],
  ]);
  const values = torch.tensor([0, Infinity, 0, 0, 0, 0, 0, 0, NaN]).expand(2, 9);
  const ends = (right) =>
    torch
      .searchsorted(sorted, values, { right })
      .tolist()
      .map((row) => [row[0], row[1], row[8]]);
  expect([ends(false), ends(true)]).toEqual([
    [
      [0, 2, 2],
      [1, 3, 3],
    ],
    [
      [1, 2, 4],
      [2, 3, 4],
    ],
  ]);
});
