import { expect, test } from "./support/fixtures.ts";
import { markdown } from "./support/notebooks.ts";

test("the keyboard edits, runs and advances", async ({ open }) => {
  const kindling = await open("");
  const { page, cells } = kindling;

  await page.keyboard.type("const x = torch.ones(2, 2);\n(x .* x)[:, 0].sum().item()");
  await page.keyboard.press("Control+Enter");
  await expect(kindling.output(0)).toHaveText("2");
  await expect(cells).toHaveCount(1);
  await expect(cells.first().locator(".view-line")).toHaveCount(2);
  await expect(page.locator(".squiggly-error")).toHaveCount(0);
  const colourOf = (text: string) =>
    cells
      .first()
      .getByText(text, { exact: true })
      .first()
      .evaluate((span) => getComputedStyle(span).color);
  await expect.poll(async () => (await colourOf("const")) !== (await colourOf("0"))).toBe(true);

  await page.keyboard.press("Shift+Enter");
  await expect(cells.nth(1).getByRole("textbox")).toBeFocused();
  await page.keyboard.type("x.shape.length + 5");
  await page.keyboard.press("Shift+Enter");
  await expect(kindling.output(1)).toHaveText("7");
  await expect(cells.locator(".cell-count")).toHaveText(["[2]", "[3]", "[ ]"]);
  await expect(cells.nth(1).getByTitle("Finished")).toHaveText(/\d m?s$/);

  await page.keyboard.press("ArrowUp");
  await expect(cells.nth(1).getByRole("textbox")).toBeFocused();
  await page.keyboard.press("Escape");
  await page.keyboard.press("ArrowUp");
  await expect(cells.first()).toBeFocused();
});

test("cells are added, rendered, deleted and restored", async ({ open }) => {
  const kindling = await open(markdown("# Title"), "'kept'");
  const { page, cells } = kindling;

  await kindling.button("Add Markdown cell").click();
  await page.keyboard.insertText("Some **bold** text");
  await page.keyboard.press("Shift+Enter");
  await expect(cells.nth(1).locator("strong")).toHaveText("bold");

  await page.getByRole("heading", { name: "Title" }).dblclick();
  await page.keyboard.press("End");
  await page.keyboard.type(" two");
  await page.keyboard.press("Control+Enter");
  await expect(page.getByRole("heading", { name: "Title two" })).toBeVisible();

  await cells.nth(2).getByRole("button", { name: "Delete cell" }).click();
  await expect(cells).toHaveCount(2);
  await kindling.button("Restore deleted cell").click();
  await kindling.button("Add code cell").click();
  await expect(cells).toHaveCount(4);
  await kindling.runAll();
  await expect(kindling.output(2)).toContainText("kept");
});

test("an error marks the user's line, even in an earlier cell, and drops the queue", async ({ open }) => {
  const kindling = await open(
    "function fail() {\n  const a = torch.ones(2, 3);\n  return a * a;\n}",
    "fail()",
    "1",
  );
  await kindling.runAll();

  await expect(kindling.output(1)).toContainText(".*");
  await expect(kindling.output(1)).toContainText("return a * a;");
  await kindling.expectState(2, "dropped");
  const mark = kindling.cells.first().locator(".fault-line");
  const line = kindling.cells.first().locator(".view-line", { hasText: "return" });
  await expect(mark).toHaveCount(1);
  expect((await mark.boundingBox())!.y).toBe((await line.boundingBox())!.y);

  await kindling.typeInto(0, "function fail() {}");
  await expect(mark).toHaveCount(0);
});

test("console output streams, stays bounded, and never comes from an older run", async ({ write, open }) => {
  const waitForFile = `import { existsSync } from "node:fs";
    console.log("waiting");
    while (!existsSync(import.meta.dirname + "/go"));
    console.log("from the first run");`;
  const kindling = await open(waitForFile, "for (let i = 0; i < 200_000; i++) console.log('line', i)");

  await kindling.start(0);
  await expect(kindling.output(0)).toHaveText("waiting");
  await expect(kindling.kernelState).toHaveText("Busy");
  await kindling.typeInto(0, "console.log('from the second run')");
  await kindling.start(0);
  await expect(kindling.page.getByRole("contentinfo")).toContainText("1 queued");
  await kindling.expectState(0, "running");
  write("go", "");
  await kindling.expectState(0, "ok");
  await expect(kindling.output(0)).toHaveText("from the second run");

  await kindling.run(1);
  const text = (await kindling.output(1).textContent())!;
  expect(text).toMatch(/^… earlier output dropped\n/);
  expect(text).toMatch(/line 199999\n$/);
  expect(text.length).toBeLessThan(101_000);
  await expect(kindling.output(1).getByText("line 199999")).toBeInViewport();
});

test("running a cell again leaves the active run its output, error and outcome", async ({ write, open }) => {
  const kindling = await open(`import { existsSync } from "node:fs";
    while (!existsSync(import.meta.dirname + "/go"));
    console.log("still streaming");
    torch.ones(1).rleu()`);
  await kindling.start(0);
  await kindling.start(0);
  await expect(kindling.page.getByRole("contentinfo")).toContainText("1 queued");
  write("go", "");
  await expect(kindling.kernelState).toHaveText("Idle");
  await kindling.expectState(0, "error");
  await expect(kindling.output(0)).toContainText(/still streaming.*rleu is not a function/s);
});

test("a long notebook makes editors only for the cells near the screen, and keeps their undo", async ({
  open,
}) => {
  const kindling = await open(...Array.from({ length: 300 }, (_, index) => `${index} + 1`));
  expect(await kindling.page.locator(".monaco-editor").count()).toBeLessThan(60);
  await kindling.cells.last().scrollIntoViewIfNeeded();
  await kindling.typeInto(299, "6 * 7");
  await kindling.page.keyboard.press("Control+Enter");
  await expect(kindling.output(299)).toHaveText("42");

  for (const key of ["Escape", "Home"]) await kindling.page.keyboard.press(key);
  await expect(kindling.cells.last().locator(".editor-placeholder")).toHaveText("6 * 7");
  for (const key of ["End", "Enter"]) await kindling.page.keyboard.press(key);
  await expect(kindling.cells.last().getByRole("textbox")).toBeFocused();
  await kindling.page.keyboard.press("Control+z");
  await expect(kindling.cells.last().locator(".view-lines")).not.toHaveText("6 * 7");
});

test("Run all reaches every cell of a long notebook, and an error drops all that follow", async ({
  open,
}) => {
  const cells = Array.from({ length: 150 }, (_, at) =>
    at === 90 ? "throw 1" : `const x${at} = ${at}; x${at}`,
  );
  const kindling = await open(...cells);
  await kindling.runAll();
  const { page } = kindling;
  await expect(page.locator(".cell[data-state=dropped]")).toHaveCount(59);
  await expect(page.locator(".cell[data-state=ok] .outputs")).toHaveText(
    Array.from({ length: 90 }, (_, at) => `${at}`),
  );
  await expect(kindling.output(90)).toBeInViewport();
  await expect(kindling.variables.getByRole("treeitem").first()).toHaveAttribute("aria-setsize", "90");
});
