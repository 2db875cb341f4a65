import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, testWithOwnApp as test } from "./support/fixtures.ts";
import { notebookText } from "./support/notebooks.ts";

test("the palette runs commands where the focus was, and the theme and recent files last", async ({
  folder,
  write,
  launch,
}) => {
  const gone = write("gone.ipynb", notebookText(["0"]));
  const first = await launch(write("<b>loss.ipynb", notebookText(["6 * 7"])), gone);
  const { page } = first;
  const options = page.getByRole("dialog").getByRole("option");
  const choose = async (keys: string, query: string, text: string | RegExp) => {
    await page.keyboard.press(keys);
    await page.keyboard.type(query);
    await expect(options.first()).toHaveText(text);
    await page.keyboard.press("Enter");
    await expect(page.getByRole("dialog")).toHaveCount(0);
  };
  await first.typeInto(0, "6 * ");
  await page.keyboard.press("F1");
  await page.keyboard.type("qqq");
  await expect(page.getByRole("dialog")).toContainText("Nothing matches.");
  await page.keyboard.press("Escape");
  await page.keyboard.type("9");
  await choose("Control+Shift+p", "rnall", "Run AllRunCtrlShiftEnter");
  await expect(first.output(0)).toHaveText("54");
  await choose("F1", "theme dark", "Dark ThemeView");
  await choose("Control+p", "gone", `gone.ipynb${folder}`);
  await expect(page).toHaveTitle("gone.ipynb – Kindling");
  await first.quit();
  expect(JSON.parse(readFileSync(join(folder, ".user-data", "settings.json"), "utf8")).version).toBe(1);

  const second = await launch();
  const native = await second.electron.evaluate(({ BrowserWindow, Menu, nativeTheme }) => [
    nativeTheme.themeSource,
    BrowserWindow.getAllWindows()[0].getBackgroundColor(),
    Menu.getApplicationMenu()!.getMenuItemById("darkTheme")!.checked,
    Menu.getApplicationMenu()!.getMenuItemById("recent")!.submenu!.items[1].label,
  ]);
  expect(native).toEqual(["dark", "#1B1B1D", true, gone]);
  for (const left of [1, 0]) {
    await second.menu("closeTab");
    await expect(second.page.getByRole("tab")).toHaveCount(left);
  }
  rmSync(gone);
  await second.page.getByRole("button", { name: "gone.ipynb" }).click();
  await expect(second.alerts).toHaveText("Could not open gone.ipynb. No such file or directory.");
  await expect(second.page.getByRole("button", { name: "gone.ipynb" })).toHaveCount(0);
  await second.page.getByRole("button", { name: "<b>loss.ipynb" }).click();
  await expect(second.cells).toContainText("6 * 7");
  expect(await second.request("settings/open-recent", { path: folder })).toMatchObject({ ok: false });
});

test("the Edit menu, F6 and the zoom keys each act on what has the focus", async ({ open }) => {
  const kindling = await open("const x = torch.rand(300, 300)", "");
  const { page, cells, inspector, electron } = kindling;
  await kindling.run(0);
  await kindling.typeInto(1, "words");
  await kindling.menu("selectAll");
  await kindling.menu("cut");
  await expect(cells.nth(1)).not.toContainText("words");
  await kindling.menu("undo");
  await expect(cells.nth(1)).toContainText("words");
  await page.keyboard.press("End");
  await kindling.menu("paste");
  await expect(cells.nth(1)).toContainText("wordswords");
  await cells.nth(1).focus();
  for (const [command, count] of [
    ["cut", 1],
    ["paste", 2],
    ["paste", 3],
    ["undo", 2],
    ["redo", 3],
  ] as const) {
    await kindling.menu(command);
    await expect(cells).toHaveCount(count);
  }

  await kindling.inspect("x");
  const picture = page.locator(".inspector .picture [tabindex='0']");
  await expect(picture).toBeFocused();
  const zoom = async () => {
    await kindling.tensorBytes();
    return electron.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].webContents.zoomLevel);
  };
  await page.keyboard.press("Control+=");
  expect(await zoom()).toBe(0);
  for (const next of [kindling.files.getByRole("tree"), kindling.variables.getByRole("tree"), cells.nth(2)]) {
    await page.keyboard.press("F6");
    await expect(next).toBeFocused();
  }
  // Both within one frame, as they are on a busy machine.
  const toggleSidebarThenF6 = (shiftKey: boolean) =>
    page.evaluate(async (shiftKey) => {
      for (const press of [
        { key: "b", ctrlKey: true },
        { key: "F6", shiftKey },
      ]) {
        document.activeElement!.dispatchEvent(new KeyboardEvent("keydown", { ...press, bubbles: true }));
        await Promise.resolve();
      }
    }, shiftKey);
  await toggleSidebarThenF6(true);
  await expect(page.locator(".sidebar")).toBeHidden();
  await expect(inspector.locator(":focus")).toHaveCount(1);
  await toggleSidebarThenF6(false);
  await expect(page.locator(".sidebar")).toBeVisible();
  await expect(kindling.files.getByRole("tree")).toBeFocused();
  await page.keyboard.press("Control+=");
  expect(await zoom()).toBe(0.5);
});

test("a folder opens as a tree that follows the disk, and its tabs can be told apart and moved", async ({
  folder,
  write,
  launch,
}) => {
  write("runs/a/train.ipynb", notebookText(["for (;;);"]));
  write("runs/b/train.ipynb", notebookText(["2"]));
  const kindling = await launch(write("test.ipynb", notebookText(["1"])));
  const { page, files } = kindling;
  const [rows, tabs] = [files.getByRole("treeitem"), page.getByRole("tab")];
  await kindling.answerDialogs({ open: [join(folder, "runs")] });
  await kindling.menu("openFolder");
  await expect(rows).toHaveText(["a", "b"]);
  await files.getByRole("tree").focus();
  for (const key of ["b", "ArrowRight"]) await page.keyboard.press(key);
  await expect(rows).toHaveText(["a", "b", "train.ipynb"]);
  for (const key of ["ArrowDown", "Enter"]) await page.keyboard.press(key);
  await expect(rows.last()).toHaveAttribute("aria-selected", "true");
  await rows.first().click();
  await expect(rows).toHaveCount(4);
  await rows.nth(1).click();
  write("runs/b/new.csv", "1");
  await expect(rows.last()).toHaveText("new.csv 1 B");

  await expect(tabs).toHaveText(["test.ipynb", "train.ipynbb", "train.ipynba"]);
  await kindling.start(0);
  await tabs.last().dragTo(tabs.first(), { targetPosition: { x: 5, y: 10 } });
  await expect(tabs).toHaveText(["train.ipynba", "test.ipynb", "train.ipynbb"]);
  await expect(tabs.first()).toHaveAccessibleDescription("Running");
  await tabs.last().click({ button: "middle" });
  await expect(tabs).toHaveText(["train.ipynb", "test.ipynb"]);
});
