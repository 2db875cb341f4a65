import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { safetensorsFile } from "../app/formats/testing/files.ts";
import { expect, test, testWithOwnApp } from "./support/fixtures.ts";
import { Kindling } from "./support/kindling.ts";

const model = (weight: number[], bias = 5, note = "base") =>
  Buffer.from(
    safetensorsFile(
      {
        weight: { dtype: "F32", shape: [2, 2], data: Float32Array.from(weight) },
        bias: { dtype: "F32", shape: [1], data: Float32Array.of(bias) },
      },
      (header) => ({ ...header, __metadata__: { note } }),
    ),
  );

function partsOf(kindling: Kindling) {
  const { page, inspector } = kindling;
  const row = (name: string) => page.getByRole("row").filter({ has: page.getByTitle(name, { exact: true }) });
  const expectValues = (cells: ReturnType<typeof row>, values: number[]) =>
    expect.poll(async () => (await cells.allTextContents()).map(Number)).toEqual(values);
  return {
    row,
    edits: page.getByRole("status", { name: "Edits" }),
    expectShown: (...values: number[]) => expectValues(inspector.getByRole("gridcell"), values),
    expectOutput: (cell: number, ...values: number[]) =>
      expectValues(kindling.grid(cell).getByRole("gridcell"), values),
    /** Into the first element of a tensor. */
    async type(name: string, text: string) {
      await row(name).click();
      await inspector.getByRole("grid").focus();
      await page.keyboard.type(`${text}\n`);
    },
  };
}

test("a file is edited and saved under a name, with no other byte changed", async ({
  launch,
  write,
  folder,
}) => {
  const original = write("model.safetensors", model([1, 2, 3, 4]));
  const kindling = await launch(original);
  const { page } = kindling;
  const { row, edits, type, expectShown } = partsOf(kindling);
  await type("weight", "90");
  await expectShown(90, 2, 3, 4);
  await expect(row("weight").getByRole("img", { name: "edited" })).toBeVisible();
  await expect(row("weight")).toContainText("90");
  await page.keyboard.press("Control+z");
  await expectShown(1, 2, 3, 4);
  await expect(edits).toBeHidden();
  await expect(row("weight")).not.toContainText("90");
  await page.keyboard.press("Control+y");

  await page.getByRole("searchbox", { name: "Search names" }).fill("note");
  await row("__metadata__.note").dblclick();
  await expect(page.getByRole("textbox", { name: "Value of __metadata__.note" })).toHaveValue('"base"');
  await page.keyboard.type("mine");

  await kindling.answerDialogs({ save: join(folder, "patched") });
  await page.keyboard.press("Control+s");
  await expect(page.getByRole("tab")).toHaveText(/^patched\.safetensors/);
  await expect(edits).toBeHidden();
  await expectShown(90, 2, 3, 4);
  expect(readFileSync(join(folder, "patched.safetensors"))).toEqual(model([90, 2, 3, 4], 5, "mine"));
  expect(readFileSync(original)).toEqual(model([1, 2, 3, 4]));
});

test("a NaN is typed over straight after a jump to it", async ({ launch, write }) => {
  const kindling = await launch(write("model.safetensors", model([1, NaN, 3, NaN])));
  const { page, inspector } = kindling;
  const { expectShown } = partsOf(kindling);
  const jumps = [page.getByTitle("Open weight on its first NaN"), kindling.button("Go to the next NaN")];
  for (const [index, jump] of jumps.entries()) {
    await jump.click();
    await expect(inspector.getByText(`[${index}, 1] = NaN`)).toBeVisible();
    await expect(inspector.getByRole("grid")).toBeFocused();
    await page.keyboard.type("0\n");
    await expectShown(1, 0, 3, index === 0 ? NaN : 0);
  }
});

test("a notebook gets the whole file with its edits, and both files of a comparison", async ({
  launch,
  write,
}) => {
  const other = write("b.safetensors", model([1, 2, 3, 8]));
  const kindling = await launch(write("a.safetensors", model([1, 2, 3, 4])));
  const { page } = kindling;
  const { row, edits, type, expectOutput } = partsOf(kindling);
  await type("weight", "7");
  await expect(edits).toHaveText("1 unsaved edit");
  await kindling.button("Open this tensor in a notebook").click();
  await expectOutput(0, 7, 2, 3, 4);
  await kindling.typeInto(0, "tensor[1, 0] = 6; torch.cat([data.weight.flatten(), data.bias])");
  await kindling.run(0);
  await expectOutput(0, 7, 2, 6, 4, 5);

  await page.getByRole("tab", { name: "a.safetensors" }).click();
  await kindling.answerDialogs({ open: [other] });
  await kindling.button("Compare with…").click();
  await row("weight").click();
  await kindling.button("Open this pair in a notebook").click();
  await kindling.expectState(0, "ok");
  await kindling.typeInto(0, "torch.cat([(tensorA - tensorB).flatten(), dataA.bias + dataB.bias])");
  await kindling.run(0);
  await expectOutput(0, 6, 0, 0, -4, 10);
});

test("edits outlast a change on disk and a reload of the page, and closing asks", async ({
  launch,
  write,
  folder,
}) => {
  const path = write("model.safetensors", model([1, 2, 3, 4]));
  const kindling = await launch(path);
  const { page } = kindling;
  const { row, edits, type, expectShown } = partsOf(kindling);
  await type("weight", "9");
  await expect(edits).toHaveText("1 unsaved edit");
  write("model.safetensors", model([5, 6, 7, 8]));
  await expect(kindling.alerts).toContainText("keeps the version that you have edited");
  await expectShown(9, 2, 3, 4);
  await kindling.button("Reload and keep my edits").click();
  await expectShown(9, 6, 7, 8);

  await Promise.all([page.waitForEvent("load"), kindling.menu("reloadWindow")]);
  await expect(row("weight").getByRole("img", { name: "edited" })).toBeVisible();
  rmSync(path);
  await kindling.answerDialogs({ button: "Cancel" });
  await kindling.menu("closeTab");
  await expect.poll(() => kindling.questions()).toEqual([expect.stringContaining("model.safetensors")]);
  await kindling.answerDialogs({ button: "Save", save: join(folder, "kept.safetensors") });
  await kindling.menu("closeTab");
  await expect(page.getByRole("tab")).toHaveCount(0);
  expect(readFileSync(join(folder, "kept.safetensors"))).toEqual(model([9, 6, 7, 8]));
  expect(existsSync(path)).toBe(false);
});

test("an edit that the format cannot take is asked about first, and can be discarded", async ({
  launch,
  write,
}) => {
  const scaled = readFileSync(join(import.meta.dirname, "../app/formats/nifti/testing/scaled.nii"));
  const kindling = await launch(write("scaled.nii", scaled));
  const { page, inspector } = kindling;
  const first = inspector.getByRole("gridcell").first();
  await expect(first).toHaveText(/\d/);
  const before = await first.textContent();
  await kindling.answerDialogs({ button: "Cancel" });
  await inspector.getByRole("grid").first().focus();
  await page.keyboard.press("Delete");
  await expect(page.getByRole("status", { name: "Last action" }).first()).toHaveText("Nothing was changed.");
  expect(await kindling.questions()).toEqual([expect.stringContaining("stored as scaled int16")]);
  await kindling.answerDialogs({ button: "Edit Anyway" });
  await page.keyboard.type("123\n");
  await expect(first).toHaveText(/^123/);
  await kindling.button("Discard edits").click();
  await kindling.button("Really discard 1 edit?").click();
  await expect(first).toHaveText(before);
});

testWithOwnApp(
  "a table's edits come back on the same cells, and wait for a file that has gone",
  async ({ launch, write, folder }) => {
    const text = "1,2\n3,4\n5,6\n";
    const crashed = await Kindling.launch(folder, [write("a.csv", text)]);
    await crashed.button("Options").click();
    await crashed.page.getByLabel("First row is a header").selectOption("Yes");
    await partsOf(crashed).expectShown(3, 4, 5, 6);
    await crashed.inspector.getByRole("grid").focus();
    await crashed.page.keyboard.type("9\n");
    await expect(crashed.page.getByRole("status", { name: "Last action" })).toHaveText("Set 1 element.");
    process.kill(-crashed.child.pid!, "SIGKILL");
    await expect.poll(() => crashed.child.signalCode).toBe("SIGKILL");
    rmSync(join(folder, "a.csv"));

    const kindling = await launch();
    await expect(kindling.page.getByText("Your edits are kept until a.csv can be read.")).toBeVisible();
    const path = write("a.csv", text);
    await expect(kindling.button("Save as…")).toBeEnabled();
    await kindling.answerDialogs({ save: path });
    await kindling.button("Save as…").click();
    await expect.poll(() => readFileSync(path, "utf8")).toBe("1,2\n9,4\n5,6\n");
  },
);

testWithOwnApp(
  "edits come back after a crash, and Quit offers to save them",
  async ({ launch, write, folder }) => {
    const crashed = await Kindling.launch(folder, [write("model.safetensors", model([1, 2, 3, 4]))]);
    await partsOf(crashed).type("bias", "-1");
    await expect(crashed.page.getByRole("status", { name: "Last action" })).toHaveText("Set 1 element.");
    process.kill(-crashed.child.pid!, "SIGKILL");
    await expect.poll(() => crashed.child.signalCode).toBe("SIGKILL");

    const kindling = await launch();
    await expect(partsOf(kindling).edits).toHaveText("1 unsaved edit");
    await kindling.answerDialogs({ button: "Save", save: join(folder, "saved.safetensors") });
    await Promise.all([kindling.page.waitForEvent("close"), kindling.closeWindow()]);
    expect(readFileSync(join(folder, "saved.safetensors"))).toEqual(model([1, 2, 3, 4], -1));
  },
);
