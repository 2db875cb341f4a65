import { decode } from "fast-png";
import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "./support/fixtures.ts";
import type { Kindling } from "./support/kindling.ts";

function workWith(kindling: Kindling) {
  const { page, electron, inspector, variables } = kindling;
  const picture = inspector.locator(".picture [tabindex='0']").first();
  const notice = inspector.getByRole("status", { name: "Last action" });
  const row = (name: string) =>
    variables.getByRole("treeitem").filter({ has: page.locator("code").getByText(name, { exact: true }) });
  return {
    picture,
    notice,
    row,
    input: inspector.locator(".cell-input"),
    async show(name: string) {
      await row(name).click();
      await expect(row(name)).toHaveAttribute("aria-selected", "true");
      await picture.focus();
    },
    async press(...keys: string[]) {
      for (const key of keys) await page.keyboard.press(key);
    },
    async paste(text: string) {
      await electron.evaluate(({ clipboard }, text) => clipboard.writeText(text), text);
      await page.keyboard.press("Control+v");
    },
    clipboard: () => electron.evaluate(({ clipboard }) => clipboard.readText()),
    async choose(...labels: string[]) {
      await kindling.button("Edit, copy or export").click();
      for (const name of labels) await page.getByRole("menuitem", { name }).first().click();
    },
    expectValues: (values: string[]) => expect(inspector.getByRole("gridcell")).toHaveText(values),
  };
}

test("cells are typed into, filled, pasted, undone, and copied as text and as code", async ({ open }) => {
  const kindling = await open(
    "const x = torch.zeros(2, 3).long(), row = x[1], wide = torch.ones(1).expand(2, 2); row",
  );
  const { page } = kindling;
  const { show, press, paste, clipboard, choose, expectValues, notice, input, picture } = workWith(kindling);
  await kindling.run(0);
  await show("x");

  await press(..."9007199254740993", "Tab", ..."2.5", "Enter");
  await expect(notice).toContainText('"2.5" is not a whole number');
  await expect(input).toHaveValue("2.5");
  await press("Escape", "ArrowLeft", "F2");
  await expect(input).toHaveValue("9007199254740993");
  await press("Escape", "ArrowDown", "Shift+ArrowRight", "7", "Control+Enter");
  await expect(kindling.grid(0).getByRole("gridcell")).toHaveText(["7", "7", "0"]);
  await press("ArrowUp", "ArrowLeft", "Delete");
  await expectValues(["0", "0", "0", "7", "7", "0"]);

  await press("ArrowRight");
  await paste("1\t2\t3\r\n");
  await expect(notice).toContainText("room for only 2 × 2");
  await paste("1,2\r\n3,-4\r\n");
  await expectValues(["0", "1", "2", "7", "3", "-4"]);
  await press("Control+c");
  await expect.poll(clipboard).toBe("1\t2\n3\t-4");
  await press("Control+Shift+c");
  await expect.poll(clipboard).toBe("x[:, 1:]");
  await press("Control+z");
  await expectValues(["0", "0", "0", "7", "7", "0"]);
  await press("Control+Shift+z");
  await expectValues(["0", "1", "2", "7", "3", "-4"]);
  await press("Control+z");
  await choose("Insert last edit as code");
  await expect(kindling.cells.nth(1)).toContainText("torch.tensor([[1, 2], [3, -4]]");
  await expectValues(["0", "0", "0", "7", "7", "0"]);
  await kindling.run(1);
  await expectValues(["0", "1", "2", "7", "3", "-4"]);
  await kindling.inspector.locator("[data-picture]").dblclick({ position: { x: 70, y: 36 }, force: true });
  await expect(input).toBeFocused();
  await press("Escape");

  await show("wide");
  await press("5");
  await expect(notice).toContainText("elements share memory");
  await picture.click({ button: "right" });
  await expect(page.getByRole("menuitem", { name: "Paste Ctrl+V" })).toBeDisabled();
});

test("a nested tensor is found, edited and exported while a cell runs", async ({ open, write, folder }) => {
  write("table.csv", "'=sum,mass\n0.1,2\n3,nan\n");
  const kindling = await open(
    `const fs = await import("node:fs"), pause = new Int32Array(new SharedArrayBuffer(4));
    const net = { list: Array(1e6).fill(0), "the table": torch.load("table.csv") }, huge = torch.zeros(2 ** 24);
    huge[-1] = Infinity; undefined`,
    `function blocked() { eval("while (fs.existsSync('hold')) Atomics.wait(pause, 0, 0, 10)"); }
    Object.assign(globalThis, { fs, pause });
    while (net["the table"][0, 0] < 1) blocked();`,
    `const long = torch.rand(1024).expand(2 ** 18, -1); torch.load("part.npy").tolist()`,
  );
  const { page, variables } = kindling;
  const { row, press, picture, notice, choose, clipboard } = workWith(kindling);
  await kindling.run(0);
  await expect(row("huge")).toHaveText("huge not checked [16777216] float64 128 MiB");
  await row("huge").getByRole("button").click();
  await expect(row("huge")).toContainText("Inf");
  await kindling.start(1);
  await kindling.expectState(1, "running");

  await row("net").click();
  await expect(row("the table")).toHaveText("the table NaN 2×2 float64 32 B");
  await press("ArrowRight", "ArrowRight");
  await expect(row("0")).toBeVisible();
  await press("End", "ArrowUp", "ArrowUp", "ArrowUp");
  await expect(variables.getByText("999,900 more")).toBeVisible();
  await press("Enter");
  await expect(row("100")).toBeVisible();
  await variables.getByRole("searchbox").fill("999999");
  await expect(variables.getByRole("treeitem").locator("code")).toHaveText(["net", "list", "999999"]);
  await variables.getByRole("searchbox").fill("TABLE");
  await row("the table").click();
  await picture.focus();
  await press("Control+a");
  await choose("Copy with column names");
  await expect.poll(clipboard).toBe("'=sum\tmass\n0.1\t2\n3\tNaN");

  write("hold", "");
  await press("Control+Home");
  await page.keyboard.type("2.5\n");
  await expect(notice).toContainText("Waiting for the running cell");
  const exported = async (name: string, label: string) => {
    await kindling.answerDialogs({ save: join(folder, name.split(".")[0]) });
    await choose("Export", label);
    await expect(notice).toHaveText(`Saved ${name}.`);
    return readFileSync(join(folder, name));
  };
  expect(String(await exported("all.csv", "Whole tensor as CSV"))).toBe("'=sum,mass\n0.1,2\n3,NaN\n");
  await press("Shift+ArrowRight");
  await exported("part.npy", "Selection as .npy");
  const png = decode(await exported("picture.png", "Picture as PNG"));
  const shown = await kindling.inspector.locator("[data-picture]").evaluate((canvas: HTMLCanvasElement) => ({
    height: canvas.height,
    pixel: [...canvas.getContext("2d")!.getImageData(60, 28, 1, 1).data],
  }));
  const pixelAt = (x: number, y: number) => [...png.data.subarray(4 * (y * png.width + x)).subarray(0, 4)];
  expect(pixelAt(16 + 60, 60 + 28)).toEqual(shown.pixel);
  const bar = [0.2, 0.5, 0.7].map((at) =>
    String(pixelAt(Math.round(at * png.width), 60 + shown.height + 18)),
  );
  expect(new Set(bar).size).toBe(3);

  rmSync(join(folder, "hold"));
  await kindling.expectState(1, "ok");
  await kindling.run(2);
  await expect(kindling.output(2)).toHaveText("[ 3, NaN ]");

  await variables.getByRole("searchbox").fill("");
  await row("net").click();
  await row("long").click();
  await expect(kindling.inspector).toContainText("262144 × 1024");
  await kindling.answerDialogs({ save: join(folder, "long") });
  await choose("Export", "Whole tensor as CSV");
  await notice.getByRole("button", { name: "Cancel" }).click();
  await expect(notice).toBeEmpty();
  await expect(picture).toBeFocused();
});

test("a selection of a file's tensor goes to a new notebook as code, with its unsaved edits", async ({
  launch,
  write,
}) => {
  const kindling = await launch(write("table.csv", "a,b\n1,2.5\n3,4.5\n"));
  const { page } = kindling;
  const { press } = workWith(kindling);
  await expect(page.getByRole("gridcell")).toHaveCount(4);
  await page.getByRole("grid").focus();
  await press("ArrowRight", "Delete");
  await expect(page.getByRole("status", { name: "Last action" })).toHaveText("Set 1 element.");
  await press("Shift+ArrowDown", "Control+i");
  await expect(kindling.cells).toHaveCount(1);
  await kindling.run(0);
  await expect(kindling.grid(0).getByRole("gridcell")).toHaveText(["0.0000", "4.5000"]);
});
