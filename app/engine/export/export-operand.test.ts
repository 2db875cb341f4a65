import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { torch } from "../../library/torch.ts";
import { folderWith } from "../../testing/folder.ts";
import { readTile } from "../../torch/inspect.ts";
import { exportOperand } from "./export-operand.ts";

function exported(format, [a, b], names) {
  const path = join(folderWith({}), `out.${format}`);
  exportOperand({ operand: { ...a.cdata, minus: b?.cdata }, format, names, path });
  return path;
}

test("a strided difference of many pieces is exported whole, in either format", () => {
  const [a, b] = [torch.randn(7, 300, 200).float().permute(0, 2, 1), torch.randn(7, 200, 300)];
  const expected = a.double().sub(b);
  expect(torch.load(exported("npy", [a, b])).equal(expected)).toBe(true);
  expect(torch.load(exported("csv", [a, b])).equal(expected.reshape(1400, 300))).toBe(true);
});

test("a difference of int64 is exported as the inspector shows it", async () => {
  const pair = [torch.tensor([2n ** 62n + 3n, -(2n ** 63n)]), torch.tensor([2n ** 62n, 2n ** 62n])];
  const values = torch.load(exported("npy", pair)).tolist();
  expect(values).toEqual([3, -3 * 2 ** 62]);
  expect([...(await readTile({ ...pair[0].cdata, minus: pair[1].cdata }))]).toEqual(values);
});

test("column names stay text, a vector is a column, and a scalar keeps its shape", () => {
  const text = (...args) => readFileSync(exported("csv", ...args), "utf8");
  expect(text([torch.tensor([[1, 2.5]])], ["=1+1", "b,c"])).toBe(`'=1+1,"b,c"\n1,2.5\n`);
  expect(text([torch.tensor([2n ** 63n - 1n, 4n])])).toBe("9223372036854775807\n4\n");
  expect(torch.load(exported("npy", [torch.tensor(-0)])).tolist()).toBe(-0);
});
