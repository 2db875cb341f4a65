import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { npyFile, safetensorsFile } from "../app/formats/testing/files.ts";
import { resize } from "./pictures/getting-started.ts";
import { expect, test, testWithOwnApp } from "./support/fixtures.ts";
import type { Kindling } from "./support/kindling.ts";
import { markdown, notebookText } from "./support/notebooks.ts";

const vector = (...values: number[]) =>
  npyFile({ descr: "<f4", shape: [values.length], data: Float32Array.from(values) });

const weights = (tensors: Record<string, number[]>) =>
  safetensorsFile(
    Object.fromEntries(
      Object.entries(tensors).map(([name, values]) => [
        name,
        { dtype: "F32", shape: [values.length], data: Float32Array.from(values) },
      ]),
    ),
  );

const tabs = ({ page }: Kindling) => page.getByRole("tablist", { name: "Open files" }).getByRole("tab");
const entry = ({ files }: Kindling, name: string) => files.getByText(name, { exact: true });
const row = ({ page }: Kindling, text: string) =>
  page.getByRole("row").filter({ hasText: text }).filter({ visible: true });

async function chooseFromMenu(kindling: Kindling, name: string, item: string) {
  await entry(kindling, name).click({ button: "right" });
  await kindling.page.getByRole("menuitem", { name: item, exact: true }).click();
}

test("a model's folder opens with its config, a shard offers it, and two are compared", async ({
  folder,
  write,
  launch,
}) => {
  write("base/config.json", '{"hidden_size": 768}');
  write("base/model-00001-of-00002.safetensors", weights({ embed: [3, 4] }));
  const shard = write("base/model-00002-of-00002.safetensors", weights({ head: [11, 17] }));
  write("tuned/config.json", '{"hidden_size": 1024}');
  write("tuned/model.safetensors", weights({ embed: [3, 6.5], head: [11, 17] }));
  const kindling = await launch(shard);
  const { page } = kindling;
  await expect(page.getByRole("note", { name: "Shard" })).toContainText("shard 2 of 2");
  await kindling.button("Open all 2 shards").click();
  await expect(tabs(kindling).last()).toHaveText("base");
  await expect(row(kindling, "embed")).toContainText("3.5");
  await expect(row(kindling, "head")).toContainText("14");
  await expect(row(kindling, "hidden_size")).toContainText("768");

  await kindling.answerDialogs({ open: [join(folder, "tuned")] });
  await page.getByRole("button", { name: /Compare with/ }).click();
  await page.getByRole("menuitem", { name: "A folder…" }).click();
  await expect(row(kindling, "embed")).toContainText("0.5");
  await expect(row(kindling, "hidden_size")).toContainText(/768.*1024/);
});

test("a dump opens as one tree beside Files, and follows its files", async ({ folder, write, launch }) => {
  for (const layer of [1, 2, 10]) write(`dump/layer_${layer}.npy`, vector(layer, 100 * layer));
  write("dump/broken.npy", "\x93NUMPY");
  const kindling = await launch(join(folder, "dump"));
  await expect(entry(kindling, "layer_2.npy")).toBeVisible();
  await expect(row(kindling, "layer_")).toHaveText([/layer_1.*50\.5/, /layer_2.*101/, /layer_10.*505/]);
  await expect(kindling.page.getByRole("note", { name: "Warnings" })).toContainText("broken.npy");

  write("dump/layer_2.npy", vector(70, 72));
  write("dump/more/layer_11.npy", vector(40, 42));
  rmSync(join(folder, "dump/layer_1.npy"));
  await expect(row(kindling, "layer_")).toHaveText([/layer_2.*71/, /layer_10.*505/, /layer_11.*41/]);
});

test("a dropped dump opens as a tab, and a dropped project only in Files", async ({
  folder,
  write,
  launch,
}) => {
  for (const name of ["a", "b"]) write(`dump/${name}.npy`, vector(5, 7));
  write("project/train.py", "");
  for (const step of [1, 2, 3, 4]) write(`project/out/${step}.npy`, vector(step));
  const kindling = await launch(write("first.npy", vector(1)));
  const browser = await kindling.page.context().newCDPSession(kindling.page);
  const drop = async (name: string) => {
    const drag = { x: 700, y: 100, data: { items: [], files: [join(folder, name)], dragOperationsMask: 1 } };
    for (const type of ["dragEnter", "drop"] as const)
      await browser.send("Input.dispatchDragEvent", { type, ...drag });
  };
  await drop("project");
  await expect(entry(kindling, "train.py")).toBeVisible();
  await drop("dump");
  await expect(tabs(kindling)).toHaveText(["first.npy", "dump"]);
  await expect(kindling.page.getByRole("region", { name: "Summary" })).toContainText(/File order\s*By name/);
});

test("Files stays where it is, goes up, previews, and has a menu", async ({ folder, write, launch }) => {
  for (const [name, value] of Object.entries({ a: 1, b: 2, c: 3 }))
    write(`work/acts/${name}.npy`, vector(value, 9));
  write("beside.npy", vector(0));
  const kindling = await launch(write("work/n.ipynb", notebookText(["1"])));
  const { page, files } = kindling;
  await expect(page.getByRole("region", { name: "Outline" })).toBeHidden();
  await entry(kindling, "acts").click();
  await entry(kindling, "a.npy").click();
  await expect(tabs(kindling)).toHaveText(["n.ipynb", "a.npy"]);
  await entry(kindling, "b.npy").click();
  await expect(tabs(kindling)).toHaveText(["n.ipynb", "b.npy"]);
  await expect(entry(kindling, "n.ipynb")).toBeVisible();

  await chooseFromMenu(kindling, "c.npy", "Compare with b.npy");
  await expect(page.getByRole("button", { name: /Swap/ })).toBeVisible();
  await entry(kindling, "a.npy").dblclick();
  await files.getByRole("button", { name: "Go up a folder" }).click();
  await entry(kindling, "beside.npy").click();
  await expect(tabs(kindling)).toHaveText(["n.ipynb", "b.npy", "c.npy", "a.npy", "beside.npy"]);

  await chooseFromMenu(kindling, "acts", "Copy path");
  await expect
    .poll(() => kindling.electron.evaluate(({ clipboard }) => clipboard.readText()))
    .toBe(join(folder, "work/acts"));
  await kindling.electron.evaluate(
    ({ shell }) => void (shell.showItemInFolder = (path) => (globalThis.shown = path)),
  );
  await entry(kindling, "acts").click();
  await page.keyboard.press("ContextMenu");
  await page.getByRole("menuitem", { name: "Show in the file manager" }).press("Enter");
  await expect.poll(() => kindling.electron.evaluate(() => globalThis.shown)).toBe(join(folder, "work/acts"));

  await chooseFromMenu(kindling, "acts", "Open in a notebook");
  await expect(kindling.cells.filter({ visible: true })).toContainText('torch.load("acts")');
  await expect(kindling.variables).toContainText("data");
  await expect(tabs(kindling)).toHaveCount(6);
});

test("the active tab stays in sight beside the inspector, and a scalar is no vector", async ({
  write,
  launch,
}) => {
  const others = [1, 2, 3, 4].map((index) => write(`a rather long name ${index}.npy`, vector(index)));
  const cells = [markdown("# Title"), "const one = torch.tensor(3), three = torch.ones(3);"];
  const kindling = await launch(...others, write("last.ipynb", notebookText(cells)));
  await resize(kindling, 1280, 720);
  await tabs(kindling).last().click();
  await expect(kindling.page.getByRole("region", { name: "Outline" })).toContainText("Title");
  await kindling.run(1);
  await expect(kindling.variables.getByRole("treeitem")).toHaveText([/one\s+= 3 /, /three\s+\[3\] /]);
  await kindling.inspect("three");
  await expect(kindling.inspector.getByRole("gridcell").first()).toBeAttached();
  // The strip's scroll bar covers a tab's lowest pixels.
  await expect(tabs(kindling).last()).toBeInViewport({ ratio: 0.9 });
  await expect(tabs(kindling).first()).not.toBeInViewport();
});

testWithOwnApp(
  "Quit asks once, and the window and a folder's tab come back",
  async ({ folder, write, launch }) => {
    for (const name of ["a", "b"]) write(`dump/${name}.npy`, vector(5, 7));
    const paths = ["x", "y"].map((name) => write(`${name}.ipynb`, notebookText(["1"])));
    const first = await launch(...paths, join(folder, "dump"));
    await resize(first, 1010, 630);
    for (const index of [0, 1]) {
      await tabs(first).nth(index).click();
      await first.typeInto(0, "42");
    }
    await first.answerDialogs({ button: "Cancel" });
    await first.closeWindow();
    await expect.poll(() => first.questions()).toEqual(["Save the changes to these 2 files?"]);
    await first.answerDialogs({ button: "Save All" });
    await first.closeWindow();
    await expect.poll(() => first.child.exitCode).toBe(0);
    for (const path of paths) expect(readFileSync(path, "utf8")).toContain('"42"');

    const second = await launch();
    await expect(tabs(second)).toHaveText(["x.ipynb", "y.ipynb", "dump"]);
    expect(await second.page.evaluate(() => [innerWidth, innerHeight])).toEqual([1010, 630]);
  },
);
