import { CELLS, findTheNaN, pasteAndRun, resize } from "./pictures/getting-started.ts";
import { expect, test } from "./support/fixtures.ts";

test("Help opens the manual, which can be searched and followed, and help() shows an entry", async ({
  open,
}) => {
  const kindling = await open("help(torch.quantile); help(torch.load)");
  const { page } = kindling;
  const manual = page.getByRole("dialog", { name: "Manual" });
  const heading = (name: string) => manual.getByRole("heading", { name, exact: true });
  await resize(kindling, 1280, 720);

  await test.step("nothing of it is loaded until it is opened", async () => {
    const requested = page.waitForRequest(/\/manual-[^/]*\.js$/);
    await kindling.menu("showManual");
    await requested;
    await expect(heading("Kindling's manual")).toBeVisible();
  });

  await test.step("every page opens, with its pictures, and fits the window", async () => {
    const pages = await manual.getByRole("option").all();
    expect(pages.length).toBeGreaterThan(20);
    for (const option of pages) {
      await option.click();
      await expect(option).toHaveAttribute("aria-current", "true");
      const article = manual.getByRole("document");
      expect(
        await article.evaluate(
          (each) => each.firstElementChild!.scrollWidth <= each.firstElementChild!.clientWidth,
        ),
      ).toBe(true);
      for (const image of await article.locator("img").all())
        await expect(image).toHaveJSProperty("naturalWidth", 1440);
    }
  });

  await test.step("a search, a link, and the way back", async () => {
    await page.keyboard.press("Control+f");
    await page.keyboard.type("masked_fill");
    await expect(manual.getByRole("option").first()).toContainText("maskedFill");
    await page.keyboard.press("Enter");
    await expect(heading("maskedFill")).toBeInViewport();
    await expect(manual.getByRole("document")).toBeFocused();
    for (const key of ["Control+f", "PageDown"]) await page.keyboard.press(key);
    await expect(heading("maskedFill")).not.toBeInViewport();
    await manual.getByRole("combobox").fill("zzzzz");
    await expect(manual).toContainText("Nothing matches.");
    await manual.getByRole("combobox").fill("zoom export");
    await manual.getByRole("option", { name: "Zoom and export" }).click();
    await manual.getByRole("link", { name: "keys" }).click();
    await expect(heading("Plots")).toBeInViewport();
    await page.keyboard.press("Alt+ArrowLeft");
    await expect(heading("Zoom and export")).toBeInViewport();
  });

  await test.step("it keeps its place, and its code can be copied", async () => {
    for (const key of ["Escape", "Shift+F1", "Control+w"]) {
      await page.keyboard.press(key);
      await expect(manual).toBeHidden();
      await page.keyboard.press("Shift+F1");
      await expect(heading("Zoom and export")).toBeInViewport();
    }
    await manual.getByRole("button", { name: "Copy the code" }).nth(1).click();
    await expect
      .poll(() => kindling.electron.evaluate(({ clipboard }) => clipboard.readText()))
      .toMatch(/^const fit = .*;\nfit.update\(x, x \* 2\);$/);
    await manual.getByRole("button", { name: "Close" }).click();
  });

  await test.step("help() links to the manual", async () => {
    await kindling.run(0);
    const output = kindling.output(0);
    await expect(output).toContainText("The value below which a fraction q of the elements lie");
    await output.getByRole("link", { name: "quantile" }).click();
    await expect(heading("quantile")).toBeInViewport();
    await page.keyboard.press("Escape");
    await output.getByRole("link", { name: "Formats" }).click();
    await expect(heading("Formats")).toBeInViewport();
    await page.keyboard.press("Escape");
  });

  await test.step("Getting started works as it is written", async () => {
    await findTheNaN(kindling);
    await page.keyboard.press("Control+n");
    await pasteAndRun(kindling, 0, CELLS[1]);
    await expect(kindling.grid(0).getByRole("gridcell")).toHaveText(["200", "600"]);
    await pasteAndRun(kindling, 1, CELLS[2]);
    await expect(kindling.output(1)).toContainText("true");
    await expect(kindling.files).toContainText("repaired.safetensors");
  });

  await test.step("the active tab stays in view when the inspector narrows the strip", async () => {
    await kindling.inspect("w");
    await expect(kindling.inspector.getByRole("grid")).toHaveAttribute("aria-busy", "false");
    // The strip's scroll bar covers 3 of the tab's 35 rows of pixels.
    await expect(page.getByRole("tab", { selected: true })).toBeInViewport({ ratio: 0.9 });
  });
});
