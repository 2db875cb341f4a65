import { npyFile, safetensorsFile } from "../app/formats/testing/files.ts";
import { DTYPES, isComplex } from "../app/protocol/dtype.ts";
import { expect, test } from "./support/fixtures.ts";

const bytesOf = (array: Float32Array | Float64Array) => Buffer.from(array.buffer);

test("a checkpoint and a Fortran-order array are sliced, multiplied and shown", async ({ write, open }) => {
  const weights = bytesOf(Float32Array.of(1, 2, 3, 4, 5, 6));
  write(
    "model.safetensors",
    safetensorsFile({ "fc.weight": { dtype: "F32", shape: [2, 3], data: weights } }),
  );
  // Stored by columns: the rows are [1, 2, 3], [4, 5, 6] and [7, 8, 9].
  const data = bytesOf(Float64Array.of(1, 4, 7, 2, 5, 8, 3, 6, 9));
  write("data.npy", npyFile({ descr: "<f8", fortranOrder: true, shape: [3, 3], data }));
  const kindling = await open(`const { "fc.weight": w } = torch.load("model.safetensors");
    const x = torch.load("data.npy");
    x[1:] * w.t() / 4`);
  await kindling.runAll();

  const grid = kindling.grid(0);
  await expect(grid.getByRole("gridcell")).toHaveText(["8.0000", "19.2500", "12.5000", "30.5000"]);
  await expect(grid.getByRole("columnheader")).toHaveText(["0", "1"]);
  await expect(grid.getByRole("rowheader")).toHaveText(["0", "1"]);
  await expect(grid).toHaveAttribute("aria-rowcount", "3");
  await expect(kindling.output(0)).toContainText("2 × 2 float64 min 8 max 30.5");
});

test("every rank has a grid, and non-finite values are counted", async ({ open }) => {
  const kindling = await open(
    "torch.tensor(1 / 3)",
    "torch.tensor([0.1, NaN, -Infinity, 1e-7, NaN]).float()",
    "torch.zeros(3, 0)",
    "torch.arange(48).reshape(3, 4, 2, 2)[:, :, ::-1]",
  );
  await kindling.runAll();
  const values = (index: number) => kindling.grid(index).getByRole("gridcell");

  await expect(values(0)).toHaveText(["0.3333333333333333"]);
  await expect(kindling.output(0)).not.toContainText("min");
  await expect(values(1)).toHaveText(["0.1000", "NaN", "-Infinity", "1.0000e-7", "NaN"]);
  await expect(kindling.output(1)).toContainText("min 1e-7 max 0.1 2 NaN 1 -Inf");
  await values(1).first().hover();
  await expect(kindling.output(1).locator(".grid-readout")).toHaveText("[0] = 0.1");
  await values(1).nth(3).click();
  await kindling.page.keyboard.press("Control+c");
  await expect.poll(() => kindling.electron.evaluate(({ clipboard }) => clipboard.readText())).toBe("1e-7");
  await expect(kindling.output(2)).toContainText("No elements");

  await expect(values(3)).toHaveText(["2", "3", "0", "1"]);
  await kindling.button("Next in dimension 1").click();
  await expect(values(3)).toHaveText(["6", "7", "4", "5"]);
  await kindling.page.getByRole("spinbutton", { name: "Index in dimension 0" }).fill("-1");
  await expect(values(3)).toHaveText(["38", "39", "36", "37"]);
});

test("every element type shows its values, and int64 shows them exactly", async ({ open }) => {
  const kindling = await open(
    ...DTYPES.map((dtype) => `torch.tensor([0, 1]).to("${dtype}")`),
    `torch.tensor([2n ** 63n - 1n, -(2n ** 63n)], { dtype: "int64" })`,
  );
  await kindling.runAll();
  for (const [index, dtype] of DTYPES.entries()) {
    const expected = dtype === "bool" ? ["false", "true"] : isComplex(dtype) ? ["0+0i", "1+0i"] : ["0", "1"];
    await expect(kindling.grid(index).getByRole("gridcell"), dtype).toHaveText(expected);
  }
  await expect(kindling.grid(DTYPES.length).getByRole("gridcell")).toHaveText([
    "9223372036854775807",
    "-9223372036854775808",
  ]);
});

test("an axis of a billion scrolls to its last index, by bar, wheel and key", async ({ open }) => {
  const kindling = await open(
    `const tall = torch.zeros([1e9, 1], { dtype: "uint8" }); tall[-1, 0] = 7; tall`,
    "tall[:, 0]",
  );
  const { page } = kindling;
  await kindling.runAll();

  const grid = kindling.grid(0);
  await expect(grid).toHaveAttribute("aria-rowcount", "1000000001");
  await expect(grid.getByRole("gridcell")).toHaveCount(10);
  await grid.evaluate((element) => (element.scrollTop = element.scrollHeight));
  await expect(grid.getByRole("rowheader").last()).toHaveText("999999999");
  await expect(grid.getByRole("gridcell").last()).toHaveText("7");
  await grid.focus();
  await grid.hover();
  await page.mouse.wheel(0, -66);
  await expect(grid.getByRole("rowheader").last()).toHaveText("999999996");

  await kindling.grid(1).focus();
  await page.keyboard.press("End");
  await expect(kindling.output(1).locator(".grid-readout")).toHaveText("[999999999] = 7");
  await page.keyboard.press("ArrowLeft");
  await expect(kindling.grid(1).getByRole("gridcell", { selected: true })).toHaveAttribute(
    "aria-colindex",
    "999999999",
  );
  await expect(kindling.output(0)).toContainText("min 0 max 7");
});

test("a grid follows writes while a cell runs, and falls back to text once its storage is gone", async ({
  open,
}) => {
  const kindling = await open("const x = torch.zeros(2, 2); x", "x[0] = 5", "x[1, 1] = 9; while (true);");
  const values = kindling.grid(0).getByRole("gridcell");

  await kindling.run(0);
  await expect(values).toHaveText(["0", "0", "0", "0"]);
  await kindling.run(1);
  await expect(values).toHaveText(["5", "5", "0", "0"]);
  await kindling.start(2);
  await expect(values).toHaveText(["5", "5", "0", "9"]);
  await expect(kindling.output(0)).toContainText("max 9");
  await expect(kindling.kernelState).toHaveText("Busy");

  await kindling.button("Restart").click();
  await expect(kindling.output(0)).toContainText("no longer in memory");
  await expect(kindling.output(0)).toContainText("[torch.DoubleTensor of size 2x2]");
  await kindling.expectState(2, "stopped");
});
