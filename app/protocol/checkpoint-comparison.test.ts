import { expect, test } from "vitest";
import { plain, tensor } from "../testing/members.ts";
import { pairsOf, rankPairs } from "./difference-rows.ts";

test("the furthest apart lead, and what is missing or changed is known before any scan", () => {
  const shared = [
    tensor("equal"),
    tensor("waiting"),
    tensor("near"),
    tensor("far"),
    tensor("nan"),
    plain("lr", "0.1"),
  ];
  const pairs = pairsOf(
    [...shared, tensor("old"), tensor("grown", [2]), tensor("halved"), plain("epoch", "1")],
    [...shared, tensor("new"), tensor("grown", [3]), tensor("halved", [2], "float16"), plain("epoch", "2")],
  );
  const relatives = { equal: 0, near: 1e-3, far: 2, nan: Infinity, halved: 1e-4 };
  const { rows, counts, longest } = rankPairs(pairs, (id) => {
    const relative = relatives[pairs.find((pair) => pair.id === id)!.name];
    return relative === undefined
      ? undefined
      : { value: { relative, count: Number(relative > 0) }, isStale: false };
  });
  expect(rows.map(({ name, verdicts }) => [name, ...verdicts].join(" "))).toEqual([
    "nan different",
    "far different",
    "near different",
    "halved different changed",
    "epoch different",
    "grown changed",
    "old onlyInA",
    "new onlyInB",
    "waiting",
    "equal same",
    "lr same",
  ]);
  expect([counts.get("changed"), longest]).toEqual([2, 2]);
});
