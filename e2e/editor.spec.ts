import type { Page } from "@playwright/test";
import { expect, test } from "./support/fixtures.ts";
import type { Kindling } from "./support/kindling.ts";

const completions = (page: Page) => page.locator(".suggest-widget.visible .monaco-list-row");
const hover = (page: Page) => page.locator(".monaco-hover:not(.hidden)").filter({ visible: true });
const signature = (page: Page) => page.locator(".parameter-hints-widget.visible");
const text = (kindling: Kindling, index: number) => kindling.cells.nth(index).locator(".view-lines");

/** Types key by key, as completions need, in place of a cell's text. */
async function retype(kindling: Kindling, index: number, keys: string) {
  await text(kindling, index).click({ position: { x: 400, y: 12 } });
  await kindling.page.keyboard.press("Control+a");
  await kindling.page.keyboard.press("Delete");
  await kindling.page.keyboard.type(keys);
}

test("squiggles, completions, signatures and the keys that work them", async ({ open }) => {
  const kindling = await open("const weights = torch.randn(3, 3)", "(weights * weights[:, ::1]).summ()", "");
  const { page } = kindling;
  const squiggles = page.locator(".squiggly-error");
  await expect(kindling.cells.nth(1).locator(".squiggly-error")).toHaveCount(1, { timeout: 30_000 });
  await expect(squiggles).toHaveCount(1);
  const box = (await squiggles.boundingBox())!;
  await page.mouse.move(box.x + 8, box.y + 8);
  await expect(hover(page)).toContainText("Did you mean 'sum'?");
  await page.mouse.move(0, 0);

  await retype(kindling, 1, "weig");
  await expect(completions(page).first()).toContainText("weights");
  await page.keyboard.press("Tab");
  await page.keyboard.type("[1:].cums");
  await expect(completions(page).first()).toContainText("cumsum");
  // The list takes the arrows and Escape, and the caret stays in the cell.
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Escape");
  await expect(completions(page)).toHaveCount(0);
  await page.keyboard.press("Tab");
  await expect(completions(page).first()).toContainText("cumsum");
  await page.keyboard.press("Enter");
  await expect(text(kindling, 1)).toHaveText("weights[1:].cumsum");
  await page.keyboard.press("Shift+Tab");
  await expect(hover(page)).toContainText("Tensor.cumsum(");
  await page.keyboard.press("Escape");
  await page.keyboard.type("(0");
  await expect(signature(page).locator(".parameter.active")).toHaveText("dim: number");
  await expect(squiggles).toHaveCount(0);

  await page.keyboard.press("Home");
  await page.keyboard.press("F12");
  await expect(kindling.cells.nth(0).getByRole("textbox")).toBeFocused();
  await page.keyboard.type("other_");
  await expect(kindling.cells.nth(1).locator(".squiggly-error")).toHaveCount(1);

  await retype(kindling, 2, "Math.PI");
  await expect(completions(page).first()).toContainText("PI");
  await page.keyboard.press("Shift+Enter");
  await expect(kindling.output(2)).toContainText("3.14");
  await expect(completions(page)).toHaveCount(0);
});

test("the kernel's shapes and keys, and the folder's files", async ({ open, write }) => {
  write("runs/notes.txt", "1");
  const kindling = await open(
    `torch.save({ "fc1.weight": torch.ones(4, 3), bias: torch.ones(3) }, "runs/model.pt");
const model = torch.load("runs/model.pt"), v = model.bias;`,
    "",
    "for (;;);",
  );
  const { page } = kindling;
  await kindling.run(0);
  await retype(kindling, 1, 'torch.load("');
  await expect(completions(page).first()).toContainText("runs", { timeout: 30_000 });
  await page.keyboard.press("Tab");
  await expect(completions(page)).toHaveText([/model\.pt/, /notes\.txt/]);
  await page.keyboard.press("Escape");
  await page.keyboard.press("Escape");

  await kindling.start(2);
  await kindling.expectState(2, "running");
  await retype(kindling, 1, "model.");
  await expect(completions(page)).toHaveText([/fc1\.weight.*float64 \[4, 3\]/, /bias/]);
  await page.keyboard.press("Tab");
  await page.keyboard.type(" * v");
  await expect(text(kindling, 1)).toHaveText('model["fc1.weight"] * v');
  await page.keyboard.press("Shift+Tab");
  await expect(hover(page)).toContainText("now float64 [3]");
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.press("Shift+Tab");
  await expect(hover(page)).toContainText("Matrix-vector product");
  await expect(hover(page)).toContainText("[4, 3] * [3] → [4]");
  await kindling.button("Stop").click();
});

test("Enter takes a completion only once the user has turned to the list", async ({ open }) => {
  const kindling = await open("const weights = torch.ones(2), weightsOld = 1", "");
  const { page } = kindling;
  const lines = text(kindling, 1).locator(".view-line");
  const listed = (name: string) => expect(completions(page).first()).toContainText(name);
  await retype(kindling, 1, "1 + wei");
  await listed("weights");
  await page.keyboard.press("Enter");
  await expect(lines).toHaveText(["1 + wei", ""]);

  await retype(kindling, 1, "wei");
  await listed("weights");
  for (const key of ["ArrowDown", "Enter"]) await page.keyboard.press(key);
  await expect(lines).toHaveText(["weightsOld"]);
  await page.keyboard.type(" + weig");
  await listed("weights");
  for (const key of ["Escape", "Control+Space"]) await page.keyboard.press(key);
  await listed("weights");
  for (const key of ["h", "Enter"]) await page.keyboard.press(key);
  await expect(lines).toHaveText(["weightsOld + weights"]);
  await page.keyboard.type(".su");
  await listed("su");
  await page.keyboard.press("Enter");
  await expect(lines).toHaveText(["weightsOld + weights.su", ""]);
});
