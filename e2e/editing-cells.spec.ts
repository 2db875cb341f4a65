import type { Locator } from "@playwright/test";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "./support/fixtures.ts";
import type { Kindling } from "./support/kindling.ts";
import { code, markdown, notebookText } from "./support/notebooks.ts";

const DOT =
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==";

async function press({ page }: Kindling, keys: string) {
  for (const key of keys.split(" ")) await page.keyboard.press(key);
}

const expectSources = ({ cells }: Kindling, sources: (string | RegExp)[]) =>
  expect(cells.locator(".view-lines, .markdown")).toHaveText(sources);

test("Jupyter's keys arrange cells, and undo keeps what was typed", async ({ open, folder }) => {
  const kindling = await open("11", "22", "torch.ones(3, 3)");
  const { page, cells } = kindling;
  const grid = /^torch/;

  await press(kindling, "Escape b");
  await expect(cells.nth(1)).toBeFocused();
  await press(kindling, "Enter 3 3 Enter 4 4 Home Control+Shift+Minus 5");
  await expectSources(kindling, ["11", "33", "544", "22", grid]);
  await press(kindling, "Escape z");
  await expect(cells).toHaveCount(4);
  await press(kindling, "Shift+Z");
  await expectSources(kindling, ["11", "33", "544", "22", grid]);

  await press(kindling, "Shift+ArrowUp Control+Shift+ArrowUp");
  await expectSources(kindling, ["33", "544", "11", "22", grid]);
  await press(kindling, "x j v");
  await expectSources(kindling, ["11", "22", "33", "544", grid]);
  await press(kindling, "Home Shift+M j d d 2 Control+Enter");
  await expect(page.getByRole("heading", { level: 2, name: "544" })).toBeVisible();
  await expect(cells.nth(1)).toBeFocused();

  await cells
    .nth(1)
    .locator(".cell-gutter")
    .dragTo(cells.first(), { targetPosition: { x: 200, y: 8 } });
  await expect(cells.first()).toHaveText("544");
  await cells.nth(1).getByRole("textbox").focus();
  await press(kindling, "Escape r Control+s");
  const saved = () => JSON.parse(readFileSync(join(folder, "test.ipynb"), "utf8")).cells;
  await expect
    .poll(() => saved().map((cell) => `${cell.cell_type} ${[cell.source].flat().join("")}`))
    .toEqual(["markdown ## 544", "raw 11\n\n22", "code torch.ones(3, 3)"]);

  await kindling.run(2);
  await kindling.grid(2).press("x");
  await press(kindling, "d d a");
  await expect(cells).toHaveCount(3);
  await cells.nth(2).focus();
  await press(kindling, "o");
  await expect(kindling.output(2)).toBeHidden();
  await press(kindling, "h");
  await expect(page.getByRole("dialog", { name: "Notebook keys" })).toContainText("Delete CellsD D");
  await expect(page.getByRole("dialog")).toContainText(/Shift\+Tab.*F12.*Ctrl\+\/.*Command Palette/);
  await press(kindling, "Escape");
  await expect(cells.nth(2)).toBeFocused();

  await press(kindling, "c Control+n");
  await expect(cells).toHaveCount(1);
  await expect(cells.getByRole("textbox")).toBeFocused();
  await press(kindling, "Escape Shift+V");
  await expectSources(kindling, [grid, ""]);
});

test("in an editor, undo takes back typing, and then the whole of a replacement or a split", async ({
  open,
}) => {
  const kindling = await open("11 + 7", "7 + 22");
  const { page, cells } = kindling;
  const steps = async (...pairs: [keys: string, sources: string[]][]) => {
    for (const [keys, sources] of pairs) {
      await press(kindling, keys);
      await expectSources(kindling, sources);
      await expect(page.locator(".editor :focus")).toHaveCount(1);
    }
  };
  await expect(cells.first().getByRole("textbox")).toBeFocused();
  await press(kindling, "3 Control+h");
  await page.getByRole("textbox", { name: "Find", exact: true }).fill("7");
  await press(kindling, "Tab 8");
  await kindling.button("Replace all").click();
  await expectSources(kindling, ["311 + 8", "8 + 22"]);
  await cells.first().locator(".monaco-editor").click();
  await steps(
    ["End 0", ["311 + 80", "8 + 22"]],
    ["Control+z", ["311 + 8", "8 + 22"]],
    ["Control+z", ["311 + 7", "7 + 22"]],
    ["Control+z", ["11 + 7", "7 + 22"]],
    ["Control+y", ["311 + 7", "7 + 22"]],
    ["Control+Shift+Z", ["311 + 8", "8 + 22"]],
    ["Control+y", ["311 + 80", "8 + 22"]],
    ["Home ArrowRight Control+Shift+Minus", ["3", "11 + 80", "8 + 22"]],
    ["Control+z", ["311 + 80", "8 + 22"]],
    ["Control+y", ["3", "11 + 80", "8 + 22"]],
    ["ArrowUp Control+z", ["311 + 80", "8 + 22"]],
    ["Control+z", ["311 + 8", "8 + 22"]],
    // Undone in command mode over later typing, it comes back whole.
    ["Home 5 Escape z Enter", ["5311 + 7", "7 + 22"]],
    ["Control+z", ["5311 + 8", "8 + 22"]],
  );
});

test("a right click offers what suits its place, and no toolbar covers a time", async ({ open }) => {
  const kindling = await open(
    "const loss = torch.tensor(1 / 3), done = torch.tensor(true)",
    "loss.mul_(6); 'words'",
  );
  const { cells, electron, variables } = kindling;
  await kindling.run(0);
  await expect(variables.getByRole("treeitem", { name: "loss" })).toContainText("0.33333 float64");
  await expect(variables.getByRole("treeitem", { name: "done" })).toContainText("true bool");
  await kindling.run(1);
  await expect(variables.getByRole("treeitem", { name: "loss" })).toContainText("2 float64");
  const time = (await cells.first().locator(".run-status").boundingBox())!;
  expect((await cells.last().locator(".cell-actions").boundingBox())!.y).toBeGreaterThanOrEqual(
    time.y + time.height,
  );

  // A native menu is out of the page's reach.
  await electron.evaluate(({ Menu }) => {
    Menu.prototype.popup = function () {
      globalThis.popup = this;
    };
  });
  const choose = async (place: Locator, command: string) => {
    await electron.evaluate(() => (globalThis.popup = undefined));
    await place.click({ button: "right", position: { x: 20, y: 8 } });
    await expect.poll(() => electron.evaluate(() => globalThis.popup !== undefined)).toBe(true);
    await electron.evaluate((_, id) => globalThis.popup.getMenuItemById(id).click(), command);
  };
  const printed = kindling.output(1).locator("pre");
  await printed.selectText();
  await choose(printed, "copy");
  await expect.poll(() => electron.evaluate(({ clipboard }) => clipboard.readText())).toBe("'words'");
  await choose(variables.getByPlaceholder("Filter"), "paste");
  await expect(variables.getByPlaceholder("Filter")).toHaveValue("'words'");
  await choose(cells.last().locator(".view-lines"), "paste");
  await expect(cells.last().locator(".view-lines")).toContainText(/'words'.*'words'/);
  await choose(cells.first().locator(".cell-gutter"), "cutCells");
  await expect(cells).toHaveCount(1);
});

test("the queue shows, and results go stale with their code or their kernel", async ({ open }) => {
  const stored = { execution_count: 7, outputs: [{ output_type: "stream", name: "stdout", text: "old" }] };
  const kindling = await open(
    code("1", stored),
    markdown("# Training"),
    "await new Promise(() => {})",
    markdown("# Results"),
    "2",
    "3",
  );
  const { page, cells } = kindling;
  const outline = page.getByRole("region", { name: "Outline" });
  await expect(cells.first()).toContainText("From an earlier kernel");

  await kindling.button("Run all").click();
  await expect(cells.getByTitle("Queued")).toHaveText(["Queued · next", "Queued · #2"]);
  await expect(outline.getByRole("button", { name: "Training Running" })).toBeVisible();
  await page.getByRole("button", { name: /^Cell 3 · .* · 2 waiting$/ }).click();
  await expect(cells.nth(2)).toBeFocused();
  await press(kindling, "i i");
  await kindling.expectState(2, "stopped");

  await expect(cells.first()).not.toHaveAttribute("data-stale");
  await press(kindling, "Home Enter End 0");
  await expect(cells.first()).toContainText("Edited since this run");
  await press(kindling, "Backspace");
  await expect(cells.first()).not.toHaveAttribute("data-stale");
  await press(kindling, "Escape x Shift+V");
  await expect(kindling.output(0)).toHaveText("1");
  await expect(cells.first()).not.toHaveAttribute("data-stale");
  await press(kindling, "0 0");
  await expect(cells.first()).toHaveAttribute("data-stale", "orphaned");

  await outline.getByRole("button", { name: "Results" }).click();
  await kindling.menu("runBelow");
  await expect(kindling.output(5)).toHaveText("3");
  await kindling.menu("clearAllOutputs");
  await expect(page.getByRole("group", { name: "Output" })).toHaveCount(0);
  await press(kindling, "z");
  await expect(page.getByRole("group", { name: "Output" })).toHaveText(["1", "2", "3"]);
});

test("find reaches every cell, survives a runaway pattern, and replaces all as one step", async ({
  open,
}) => {
  const filler = Array<string>(120).fill("0");
  const kindling = await open(
    "let rate = 1, rates",
    markdown("The **Rate** is low"),
    `"${"a".repeat(60)}!"`,
    ...filler,
    "rate * 2",
  );
  const { page, cells } = kindling;
  const count = page.getByRole("status", { name: "Matches" });
  const field = page.getByRole("textbox", { name: "Find", exact: true });

  await press(kindling, "Control+h r a t e");
  await expect(count).toHaveText("1 of 4");
  await expect(cells.nth(1).locator("strong mark")).toHaveText("Rate");
  await press(kindling, "Alt+w");
  await expect(count).toHaveText("1 of 3");
  await press(kindling, "Shift+Enter");
  await expect(cells.last().locator(".find-match.current")).toBeInViewport();

  await press(kindling, "Alt+r");
  await field.fill("(a+)+$");
  await expect(count).toHaveText("This pattern takes too long to match");
  await field.fill("(");
  await expect(count).toContainText("Unterminated group");
  await field.fill("(r)ate");
  await press(kindling, "Tab l $ 1 Enter");
  await expect(cells.last()).toContainText("lr * 2");
  await expect(count).toHaveText("1 of 2");
  await kindling.button("Replace all").click();
  await expect(count).toHaveText("No matches");
  await expect(cells.nth(1)).toHaveText("The lR is low");
  await press(kindling, "Escape Escape z");
  await expect(cells.nth(1)).toHaveText("The Rate is low");
  await expect(cells.first()).toContainText("let rate = 1, rates");
});

test("a Python notebook reads well: maths, HTML, images, colours and anchors", async ({ write, launch }) => {
  const text = [
    "Inline $x^2$, H<sub>2</sub>O and $$\\sum_i i$$ [go](#Far-away) $\\href{https://example.com}{x}$",
    "$$\\begin{aligned} a &= b \\\\\n- c &= d \\end{aligned}$$",
    "\\begin{align}\na_1 &= b_1\n\\end{align}",
    '<details style="position: fixed" ontoggle="window.injected = true"><summary>More</summary>Hidden</details>',
    `![attached](attachment:a%20dot.png) <img alt="inline" src="data:image/png;base64,${DOT}">`,
    "```python\ndef f(): return '<b>'\n```",
  ].join("\n\n");
  const first = { ...markdown(text), attachments: { "a dot.png": { "image/png": DOT } } };
  const source = notebookText([first, ...Array<string>(80).fill("def g(): pass"), markdown("## Far away")], {
    kernelspec: { name: "python3", language: "python" },
  });
  const { page, cells } = await launch(write("python.ipynb", source));

  await expect(cells.first().locator(".katex")).toHaveCount(5);
  await expect(cells.first().locator(".katex-display")).toHaveCount(3);
  await expect(cells.first().locator("sub")).toHaveText("2");
  await expect(cells.first().locator("details:not([style], [ontoggle])")).toContainText("More");
  for (const name of ["attached", "inline"])
    await expect(page.getByRole("img", { name })).toHaveJSProperty("naturalWidth", 1);
  await expect(cells.first().locator("pre")).toHaveText("def f(): return '<b>'");
  for (const cell of [cells.first(), cells.nth(1)])
    await expect(cell.getByText("def", { exact: true })).toHaveClass(/mtk(?!1$)/);

  await expect(page.getByRole("link")).toHaveText(["go"]);
  await page.getByRole("link").click();
  await expect(page.getByRole("heading", { name: "Far away" })).toBeInViewport();
  await page.keyboard.type("dd");
  await expect(cells).toHaveCount(82);
});
