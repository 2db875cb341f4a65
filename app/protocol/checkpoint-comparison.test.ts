import { expect, test } from "vitest";
import { Comparison } from "./checkpoint-comparison.ts";

const placeOf = (name) => ({ name, accessor: `[${JSON.stringify(name)}]` });
const tensor = (name, shape = [2], dtype = "float32") => ({ ...placeOf(name), view: { dtype, shape } });
const plain = (name, text) => ({ ...placeOf(name), text });
const file = (members, rest = {}) => ({ format: ".pt", members, unlisted: [], files: [], ...rest });
const linesOf = (rows) => rows.map(({ name, verdicts }) => [name, ...verdicts].join(" "));

test("the furthest apart lead, and what is missing or changed is known before any scan", () => {
  const shared = [
    ...["equal", "waiting", "near", "far", "nan", "gone"].map((name) => tensor(name)),
    plain("lr", "0.1"),
  ];
  const comparison = new Comparison(
    file([...shared, tensor("old"), tensor("grown", [2]), tensor("halved"), plain("epoch", "1")]),
    file([
      ...shared,
      tensor("new"),
      tensor("grown", [3]),
      tensor("halved", [2], "float16"),
      plain("epoch", "2"),
    ]),
  );
  const relatives = { equal: 0, near: 1e-3, far: 2, nan: Infinity, halved: 1e-4 };
  const rows = comparison.rows((id) => {
    const { name } = comparison.pairs.find((pair) => pair.id === id);
    const relative = relatives[name];
    if (name === "gone") return { error: "its file has changed" };
    return relative === undefined ? undefined : { value: { relative, count: Number(relative > 0) } };
  });
  expect(linesOf(rows)).toEqual([
    "nan different",
    "far different",
    "near different",
    "halved different changed",
    "epoch different",
    "grown changed",
    "old onlyInA",
    "new onlyInB",
    "gone uncompared",
    "waiting",
    "equal same",
    "lr same",
  ]);
});

test("while a file is still being read, the comparison says that more is to come", () => {
  const whole = file([plain("a", "1")], { unlisted: [plain("(footer)", "'end'")] });
  const comparison = new Comparison(file([plain("a", "1")], { isPartial: true }), whole);
  expect(linesOf(comparison.rows(() => undefined))).toEqual(["(the rest of the files)", "a same"]);
});

test("a scan of contents that have since changed does not make a pair the same", () => {
  const comparison = new Comparison(file([tensor("w")]), file([tensor("w")]));
  const after = (count) =>
    linesOf(comparison.rows(() => ({ value: { count, relative: count }, isStale: true })));
  expect([after(0), after(1)]).toEqual([["w"], ["w different"]]);
});
