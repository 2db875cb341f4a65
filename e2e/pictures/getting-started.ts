// The steps of docs/getting-started.md, with the page's own code. A test follows them, and a screenshot shows them.
import { expect } from "@playwright/test";
import { readFileSync } from "node:fs";
import type { Kindling } from "../support/kindling.ts";

const text = readFileSync(new URL("../../docs/getting-started.md", import.meta.url), "utf8");

export const CELLS = [...text.matchAll(/^```ts\n([^]*?)\n```/gm)].map(([, code]) => code);

export async function resize({ electron, page }: Kindling, width: number, height: number) {
  await electron.evaluate(
    ({ BrowserWindow }, size) => BrowserWindow.getAllWindows()[0].setContentSize(size[0], size[1]),
    [width, height],
  );
  await expect.poll(() => page.evaluate(() => innerWidth)).toBe(width);
}

/** Pastes where the caret is, and runs the cell. */
export async function pasteAndRun(kindling: Kindling, index: number, code: string) {
  await expect(kindling.cells.nth(index).locator("textarea")).toBeFocused();
  await kindling.request("clipboard/write", { text: code });
  await kindling.page.keyboard.press("Control+v");
  await expect(kindling.cells.nth(index)).toContainText("torch");
  await kindling.page.keyboard.press("Shift+Enter");
  await kindling.expectState(index, "ok");
}

export async function findTheNaN(kindling: Kindling) {
  const { page, files, inspector } = kindling;
  await page.keyboard.press("Control+n");
  await expect(page.getByRole("tab", { name: "Untitled", selected: true })).toBeVisible();
  await pasteAndRun(kindling, 0, CELLS[0]);
  await files.getByRole("treeitem", { name: "sample.safetensors" }).click();
  const row = page.getByRole("row").filter({ has: page.getByTitle("fc1.weight", { exact: true }) });
  await expect(row.locator(".nan")).toHaveText("1");
  for (const each of [row.locator(".nan"), page.getByRole("columnheader", { name: "NaN" })])
    await expect(each).toBeInViewport({ ratio: 1 });
  await page.getByRole("button", { name: "First NaN fc1.weight" }).click();
  await expect(inspector).toContainText("[200, 600] = NaN");
  await inspector.locator(".picture [tabindex='0']").first().focus();
  await page.keyboard.press("f");
}
