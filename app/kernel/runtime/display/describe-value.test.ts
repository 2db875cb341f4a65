import { inspect } from "node:util";
import { expect, test } from "vitest";
import { evaluate } from "../../testing/cells.ts";
import { describeValue } from "./describe-value.ts";

const shown = async (source) => describeValue(await evaluate(source)).output.text;

test("each tensor of a checkpoint takes one short line, with its type and size", async () => {
  const text = await shown(`Object.freeze({
    "fc1.bias": torch.randn(16),
    "model.layers.10.self_attention.query.bias": torch.randn(4, 4),
    nested: { moments: [torch.randn(2, 2, 4), torch.randn(16)] },
  })`);
  const lines = text.split("\n");
  expect(lines[1]).toMatch(/^ {2}'fc1\.bias': \[torch\.DoubleTensor of size 16: \[.*, …\]\],$/);
  expect(lines[2]).toContain("of size 4x4");
  expect(lines.filter((line) => line.includes("Tensor"))).toHaveLength(4);
  for (const line of lines) expect(line.length).toBeLessThanOrEqual(88);
});

test("several results go by their names", async () => {
  expect(await shown("torch.ones(2, 3).max(1)")).toMatch(
    /^\[\s+values: \[torch.*,\s+indices: \[torch.*\s\]$/,
  );
  expect(await shown("({ best: torch.ones(2, 3).max(1) })")).toContain("indices: ");
});

test("a value without tensors prints as in Node, and no getter runs", async () => {
  const value = await evaluate("const o = { get a() { throw 1; }, list: [NaN, , 2] }; o.self = o");
  expect(describeValue(value).output.text).toBe(inspect(value, { breakLength: 100 }));
  expect(await shown("({ get a() { throw 1; }, t: torch.ones(1) })")).toContain("a: [Getter]");
});

test("a table's text has the names of its columns, over the columns that are shown", async () => {
  const table = (values, columns) =>
    shown(`Object.assign(${values}, { columns: ${JSON.stringify(columns)} })`);
  expect(await table("torch.tensor([[1958, 3], [1959, 12]])", ["year", "month\nof it"])).toBe(
    "year  month of it\n1958            3\n1959           12\n[torch.DoubleTensor of size 2x2]",
  );
  const lines = (await table("torch.zeros(30, 12)", [..."abcdefghijkl"])).split("\n");
  expect(lines[0].trim().split(/ +/).join(" ")).toBe("a b c d ... i j k l");
  expect(new Set(lines.slice(0, -1).map(({ length }) => length)).size).toBe(1);
  expect(await table("torch.zeros(0, 1)", ["a"])).toBe("[torch.DoubleTensor of size 0x1]");
});
