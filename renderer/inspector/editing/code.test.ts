import { expect, test } from "vitest";
import { applyEdit } from "../../../app/kernel/worker/apply-edit.ts";
import { History } from "../../../app/kernel/worker/history.ts";
import { readPaste } from "../../../app/engine/values/read-values.ts";
import { cells } from "../../../app/kernel/testing/cells.ts";
import { ORIGIN, partOf, selectedSlicing, stackOf } from "../../../app/protocol/slicing.ts";
import { readTile } from "../../../app/torch/inspect.ts";
import { editCode, selectionCode, tensorCode } from "../../documents/tensor-code.ts";
import { coveredBy, inTensorOrder } from "./placing.ts";

/** Rows run along the last dimension, and backwards. */
const SLICING = [
  { axis: "column", start: 0, count: 3, step: 2 },
  1,
  { axis: "row", start: 3, count: 4, step: -1 },
];
const SELECTION = { anchor: { ...ORIGIN, row: 1, column: 1 }, focus: { ...ORIGIN, row: 3, column: 1 } };

test.each([
  ["float64", "-0\tNaN\n-inf\t0.1\n1e300\t5e-324"],
  ["float32", "0.1\t-0\n16777217\tinf"],
  ["float16", "0.1\t65504"],
  ["int64", "9223372036854775807\t-9223372036854775808\n9007199254740993\t-1"],
  ["uint64", "18446744073709551615\t0"],
  ["bool", "true\tfalse"],
  ["complex64", "1-0i\tNaN+0.1i\n2\t3i"],
  ["float64", "-0"],
  ["float32", "NaN"],
  ["int64", "-9007199254740993"],
  ["uint64", "18446744073709551615"],
  ["bool", "true"],
  ["complex128", "-0+2i"],
])("the code for pasting into %s %j does the same as the paste", async (dtype, text) => {
  const run = cells();
  const [x, y] = await run(`const x = torch.zeros(5, 2, 4).to("${dtype}"), y = x.clone(); [x, y]`);
  const block = readPaste(text, { dtype, rows: 3, columns: 1 });
  const picks = selectedSlicing(SLICING, coveredBy(block, SLICING, SELECTION));
  const edit = { kind: "write", picks, values: inTensorOrder(block, SLICING) };
  applyEdit(new History(), x.cdata, edit);
  await run(editCode("y", y, edit));
  expect(y.tolist()).toEqual(x.tolist());

  const typed = await run(tensorCode(block.values, [block.rows * block.columns], dtype));
  const onScreen = await readTile(stackOf(x.cdata, picks));
  expect(onScreen.slice(0, block.values.length)).toEqual(await readTile(typed.cdata));
  const selected = await run(selectionCode("x", picks, x.shape));
  expect(await readTile(selected.cdata)).toEqual(await readTile(partOf(x.cdata, picks)));
});

test("code is short, and serves a scalar too", async () => {
  const values = Float64Array.of(2.5);
  expect(editCode("x", { shape: [2, 2], dtype: "float32" }, { picks: [0, 1], values })).toBe("x[0, 1] = 2.5");
  const code = editCode("x", { shape: [], dtype: "float64" }, { picks: [], values });
  expect(await cells()(`const x = torch.tensor(1); ${code}; ${selectionCode("x", [], [])}.item()`)).toBe(2.5);
});

test("a paste that does not fit is refused", () => {
  expect(() => coveredBy({ rows: 4, columns: 1 }, SLICING, SELECTION)).toThrow(
    "4 × 1, but from here there is room for only 3 × 2",
  );
});
