import { closeSync, openSync, readFileSync, renameSync, rmSync, writeSync } from "node:fs";
import { npyFile, safetensorsFile } from "../app/formats/testing/files.ts";
import { expect, test, testWithOwnApp } from "./support/fixtures.ts";
import type { Kindling } from "./support/kindling.ts";
import { listParts } from "./support/lists.ts";

/** A list of numbers is a float32 vector, and a list of lists a matrix. */
function checkpoint(tensors: Record<string, number[] | number[][]>) {
  const described = Object.entries(tensors).map(([name, values]) => {
    const shape = Array.isArray(values[0]) ? [values.length, values[0].length] : [values.length];
    return [name, { dtype: "F32", shape, data: Float32Array.from(values.flat()) }];
  });
  return safetensorsFile(Object.fromEntries(described));
}

const vector = (...values: number[]) =>
  npyFile({ descr: "<f8", shape: [values.length], data: Float64Array.from(values) });

function partsOf({ page, inspector }: Kindling) {
  const list = listParts(page.getByRole("treegrid").or(page.getByRole("grid", { name: "Differences" })));
  const { row } = list;
  return {
    ...list,
    cellsOf: (name: string) => row(name).getByRole("gridcell"),
    fileState: page.getByRole("status", { name: "File", exact: true }),
    shown(value: number) {
      const name = new RegExp(
        `^${String(value).replace(".", "\\.")}${Number.isInteger(value) ? "(\\.0+)?" : "0*"}$`,
      );
      return inspector.getByRole("gridcell", { name }).first();
    },
  };
}

testWithOwnApp(
  "files open by a drop, the dialog and a click, come back at the next start, and free their memory",
  async ({ write, launch, open }) => {
    const kindling = await open("const x = torch.ones(2).mul(6)");
    const { page, inspector } = kindling;
    const { shown, fileState } = partsOf(kindling);
    await kindling.run(0);
    await kindling.variables.getByText("x", { exact: true }).click();

    const browser = await page.context().newCDPSession(page);
    const drag = {
      x: 700,
      y: 100,
      data: { items: [], files: [write("a.npy", vector(1.5, 2.5))], dragOperationsMask: 1 },
    };
    await browser.send("Input.dispatchDragEvent", { type: "dragEnter", ...drag });
    await expect(page.getByText("Drop to open")).toBeVisible();
    await browser.send("Input.dispatchDragEvent", { type: "drop", ...drag });
    await expect(shown(2.5)).toBeAttached();
    await expect(page.getByText("Drop to open")).toBeHidden();
    await expect(fileState).toHaveText("Up to date");
    const made = await page.evaluate(() => window.kindling.openDropped([new File([], "a.npy")]));
    expect(made).toMatchObject({
      code: "MALFORMED",
      message: expect.stringContaining("not a file on a disk"),
    });
    for (const command of ["runAll", "save", "saveAs", "restart", "deleteCell"] as const)
      await kindling.menu(command);

    write("words.csv", "city,country\nOslo,Norway\n");
    await kindling.answerDialogs({
      open: [write("table.csv", "city,height,<b>age\nOslo,1.75,31\nLima,1.5,47\n")],
    });
    await kindling.menu("open");
    await kindling.button("Numbers").click();
    await expect(inspector.getByRole("columnheader", { name: "<b>age" })).toBeAttached();
    await expect(page.getByRole("note", { name: "Warnings" })).toContainText("Text columns are left out");
    await kindling.files.getByRole("treeitem", { name: "words.csv" }).click();
    await expect(page.getByRole("gridcell", { name: "Norway" })).toBeVisible();
    await kindling.menu("closeTab");
    await kindling.menu("nextTab");
    await expect(shown(6)).toBeVisible();
    await kindling.quit();

    const again = await launch();
    await expect(again.page.getByRole("tab").filter({ hasText: "." })).toHaveText([
      "test.ipynb",
      "a.npy",
      "table.csv",
    ]);
    await again.page.getByRole("tab", { name: "a.npy" }).click();
    await again.button("Open in a notebook").click();
    await expect(again.cells).toContainText('torch.load("a.npy")');
    await expect(again.grid(0).getByRole("gridcell")).toHaveText(["1.5000", "2.5000"]);
    await again.answerDialogs({ button: "Don’t Save" });
    await again.menu("closeTab");
    await again.button("Numbers").click();
    await expect(partsOf(again).shown(47)).toBeAttached();
    await again.menu("closeTab");
    await again.menu("closeTab");
    await expect(again.page.getByRole("tab")).toHaveText(["test.ipynb"]);
    await expect.poll(() => again.tensorBytes()).toBe(0);
  },
);

test("a checkpoint is a tree with statistics, and keeps its view while the file changes", async ({
  write,
  launch,
}) => {
  const version = (first: number) =>
    checkpoint({
      "net.layers.10.weight": [
        [first, 2],
        [0, 3],
      ],
      "net.layers.2.weight": [4, NaN, -Infinity],
      "net.layers.2.bias": [0, 0],
      "<img src=x>": [9],
    });
  const path = write("model.safetensors", version(-1));
  const kindling = await launch("model.safetensors");
  const { page, inspector } = kindling;
  const { table, row, names, cellsOf, search, shown, fileState } = partsOf(kindling);

  await expect(names).toHaveText(["<img src=x>", "net.layers", "2", "bias", "weight", "10.weight"]);
  await expect(cellsOf("net.layers.10.weight")).toHaveText([
    "10.weight",
    "2 × 2",
    "float32",
    "4",
    "16 B",
    "0",
    "0",
    "0",
    "-1",
    "3",
    "1",
    "1.8257",
    "1",
  ]);
  await expect(cellsOf("net.layers")).toHaveText([
    "net.layers",
    "3 members",
    "",
    "9",
    "36 B",
    "1",
    "0",
    "1",
    "-1",
    "4",
    "1.1429",
    "1.8645",
    "3",
  ]);

  await table.focus();
  for (const key of ["End", "ArrowUp", "ArrowLeft", "ArrowLeft", "ArrowDown"]) await page.keyboard.press(key);
  const collapsed = ["<img src=x>", "net.layers", "2", "10.weight"];
  await expect(names).toHaveText(collapsed);
  await expect(shown(-1)).toBeAttached();
  await page.keyboard.press("Control+f");
  await page.keyboard.type("WEIGHT net");
  await page.getByRole("columnheader", { name: "Max" }).getByRole("button").click();
  await expect(names).toHaveText(["net.layers.2.weight", "net.layers.10.weight"]);
  const slice = inspector.locator("[name=slice]");
  await slice.fill("0, :");
  await slice.press("Enter");
  const sliceText = await slice.inputValue();

  write("model.safetensors", version(7).subarray(0, -4));
  await expect(kindling.alerts).toContainText(/cut short.*out of date/);
  await expect(fileState).toHaveText("Out of date");
  await expect(shown(-1)).toBeAttached();
  rmSync(path);
  await expect(kindling.alerts).toContainText("no such file");
  renameSync(write("next", version(7)), path);
  await expect(names).toHaveText(["net.layers.10.weight", "net.layers.2.weight"]);
  await expect(kindling.alerts).toHaveCount(0);
  await expect(row("net.layers.10.weight")).toHaveAttribute("aria-selected", "true");
  await expect(shown(7)).toBeAttached();
  await expect(slice).toHaveValue(sliceText);
  await expect(shown(3)).toHaveCount(0);

  await search.fill("");
  await page.getByRole("columnheader", { name: "Name" }).getByRole("button").click();
  await expect(names).toHaveText(collapsed);
  await kindling.button("Fill the tab").click();
  await expect(table).not.toBeInViewport();
  await kindling.button("Show the list").click();
  await expect(table).toBeInViewport();
});

test("50,000 members are scanned on screen first, and a terabyte opens without being read", async ({
  write,
  launch,
}) => {
  write(
    "many.safetensors",
    checkpoint(Object.fromEntries(Array.from({ length: 50_000 }, (_, index) => [`rows.${index}`, [index]]))),
  );
  const shape = [1000, 1000, 500, 500];
  const huge = write("huge.npy", npyFile({ descr: "<f4", shape, data: Float32Array.of(0.25) }));
  const descriptor = openSync(huge, "r+");
  writeSync(descriptor, Float32Array.of(8.5), 0, 4, readFileSync(huge).length - 4 + 1e12 - 4);
  closeSync(descriptor);
  const kindling = await launch("many.safetensors", "huge.npy");
  const { page } = kindling;
  const { table, names, cellsOf, shown } = partsOf(kindling);

  await kindling.button("Cancel the statistics").click();
  await expect(table).toHaveAttribute("aria-rowcount", "50002");
  await table.press("End");
  await expect(names.last()).toHaveText("49999");
  expect(await names.count()).toBeLessThan(100);
  await kindling.button("Resume the statistics").click();
  await expect(cellsOf("rows.49998").nth(9)).toHaveText("49998");
  await kindling.button("Cancel the statistics").click();
  await page.getByRole("columnheader", { name: "Max" }).getByRole("button").click();
  await expect(page.getByText("Sorted on partial figures")).toBeVisible();
  await expect(names.first()).toHaveText("rows.49999");

  await kindling.menu("nextTab");
  await expect(kindling.inspector.getByRole("status", { name: "Value" })).toHaveText(/= 0\.25$/);
  await kindling.inspector.locator("[name=go-to]").fill("999, 999, 499, 499");
  await page.keyboard.press("Enter");
  await expect(shown(8.5)).toBeAttached();
});

test("two checkpoints are ranked by their difference, and two arrays are shown with theirs", async ({
  write,
  launch,
}) => {
  write(
    "a.safetensors",
    checkpoint({
      far: [
        [3, 0],
        [0, 4],
      ],
      near: [100],
      same: [1],
      grown: [1],
      old: [1],
    }),
  );
  const b = (near: number) =>
    write(
      "b.safetensors",
      checkpoint({
        far: [
          [3, 1],
          [-7, 4],
        ],
        near: [near],
        same: [1],
        grown: [1, 2],
        new: [1],
      }),
    );
  const kindling = await launch(
    "a.safetensors",
    write("x.npy", vector(5, 6)),
    write("y.npy", vector(5, 6.75)),
  );
  const { page } = kindling;
  const { row, names, cellsOf, shown } = partsOf(kindling);

  await kindling.answerDialogs({ open: [b(101)] });
  await kindling.button("Compare with…").click();
  await page.getByRole("menuitem", { name: "Another file…" }).click();
  await expect(names).toHaveText(["far", "near", "grown[:1]", "old", "new", "same"]);
  await expect(cellsOf("far")).toHaveText([
    "far",
    "2 × 2",
    "float32",
    "1.4142",
    "0.57735",
    "7",
    "[1, 0]",
    "2 of 4",
  ]);
  await expect(cellsOf("grown")).toHaveText([
    "grown[:1]",
    "1 → 2",
    "float32",
    "The same values in the overlap, [:1]",
  ]);
  await row("far").click();
  await expect(shown(7)).toBeAttached();
  b(900);
  await expect(names.first()).toHaveText("near");
  await kindling.button("Swap A and B").click();
  await expect(cellsOf("near").nth(3)).toHaveText("0.88889");
  await kindling.button("1 only in A").click();
  await expect(names).toHaveText(["new"]);
  await page.getByRole("tab", { name: "b.safetensors" }).click({ button: "middle" });
  await expect(page.getByRole("treegrid")).toBeVisible();

  await kindling.menu("nextTab");
  await kindling.button("Compare with…").click();
  await page.getByRole("menuitem", { name: "y.npy" }).click();
  await expect(shown(-0.75)).toBeAttached();
});

test("metadata is in the tree, and a comparison finds what differs besides the tensors' values", async ({
  write,
  launch,
}) => {
  const adapter = (alpha: string, zero: number, scale: number) =>
    safetensorsFile(
      {
        bias: { dtype: "F32", shape: [2], data: Float32Array.of(zero, 1) },
        scales: { dtype: "F8_UNKNOWN", shape: [2], data: Uint8Array.of(127, scale) },
        shifts: { dtype: "F8_UNKNOWN", shape: [1], data: Uint8Array.of(127) },
      },
      (header) => ({ __metadata__: { alpha, format: "pt" }, ...header }),
    );
  const kindling = await launch(
    write("a.safetensors", adapter("1", 0, 3)),
    write("b.safetensors", adapter("128", -0, 4)),
    write("x.csv", "city,height\nOslo,1.75\nLima,1.5\n"),
    write("y.csv", "city,height\nOslo,1.75\nRome,1.5\n"),
  );
  const { page } = kindling;
  const { cellsOf, shown } = partsOf(kindling);
  const compareWith = async (name: string) => {
    await kindling.button("Compare with…").click();
    await page.getByRole("menuitem", { name }).click();
  };

  await expect(cellsOf("__metadata__.alpha")).toHaveText(["alpha", "'1'"]);
  await compareWith("b.safetensors");
  await expect(cellsOf("__metadata__.alpha").last()).toHaveText("'1' → '128'");
  await expect(cellsOf("bias").last()).toHaveText("Zeros of the other sign: 1 of 2");
  await expect(cellsOf("scales").last()).toHaveText("Other bytes: 1 of 2");
  await expect(cellsOf("shifts").last()).toHaveText("The same bytes");
  await expect(page.getByRole("group", { name: "Show only" }).getByRole("button")).toHaveText([
    "3 with other values",
    "2 the same",
  ]);

  await page.getByRole("tab", { name: "x.csv" }).click();
  await compareWith("y.csv");
  const note = page.getByRole("note", { name: "Other differences" });
  await expect(note).toContainText("(column 1, city): [ 'Oslo', 'Lima' ] → [ 'Oslo', 'Rome' ]");
  await expect(shown(1.75)).toBeAttached();
  write("y.csv", "city,height\nOslo,1.75\nLima,1.25\n");
  await expect(shown(0.25)).toBeAttached();
  await expect(page.getByText("still being compared")).toBeHidden();
  await expect(note).toBeHidden();
});

test("a table is compared with another format's columns, and with another table's words for missing values", async ({
  write,
  launch,
}) => {
  const columns = safetensorsFile(
    { height: { dtype: "F64", shape: [2], data: Float64Array.of(1.75, NaN) } },
    (header) => ({ __metadata__: { city: '["Oslo", "Lima"]' }, ...header }),
  );
  const kindling = await launch(
    write("x.safetensors", columns),
    write("y.csv", "city,height\nOslo,1.75\nLima,NA\n"),
    write("x.csv", "city,height\nOslo,1.75\nLima,#DIV/0!\n"),
  );
  const { page } = kindling;
  await page.getByRole("tab", { name: "x.csv" }).click();
  await kindling.button("Compare with…").click();
  await page.getByRole("menuitem", { name: "y.csv" }).click();
  await expect(page.getByRole("note", { name: "Other differences" })).toContainText(
    "[ '#DIV/0! in row 2, column 2' ] → [ 'NA in row 2, column 2' ]",
  );
  await kindling.button("Stop comparing").click();
  await kindling.button("Compare with…").click();
  await page.getByRole("menuitem", { name: "x.safetensors" }).click();
  await expect(page.getByRole("group", { name: "Show only" }).getByRole("button")).toHaveText(["2 the same"]);
});
