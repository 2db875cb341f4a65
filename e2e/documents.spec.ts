import { existsSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, testWithOwnApp as test } from "./support/fixtures.ts";
import { code, notebookText } from "./support/notebooks.ts";

const readJson = (path: string) => JSON.parse(readFileSync(path, "utf8"));

test("the command line opens several notebooks, runs nothing, and says why others will not open", async ({
  folder,
  write,
  launch,
}) => {
  write(
    "first one.ipynb",
    notebookText([`(await import("node:fs")).writeFileSync(import.meta.dirname + "/ran", "")`]),
  );
  const old = {
    nbformat: 4,
    nbformat_minor: 0,
    metadata: {},
    cells: [code("", { source: ["const a = 40;\r\n", "a + 2"] })],
  };
  write("älter/旧.ipynb", `\uFEFF${JSON.stringify(old, null, 1).replaceAll("\n", "\r\n")}`);
  const damaged = write("damaged.ipynb", '{"cells": [');
  const kindling = await launch(
    "first one.ipynb",
    "--disable-gpu",
    "damaged.ipynb",
    "älter/旧.ipynb",
    "missing.ipynb",
  );

  const { page } = kindling;
  await expect(page.getByRole("tab")).toHaveText(["first one.ipynb", "旧.ipynb"]);
  await expect(kindling.alerts).toHaveText([
    /Could not open damaged\.ipynb\. It is not valid JSON/,
    "Could not open missing.ipynb. No such file or directory.",
  ]);
  await page.getByRole("tab", { name: "旧.ipynb" }).click();
  await kindling.runAll();
  await expect(kindling.output(0)).toHaveText("42");
  expect(existsSync(join(folder, "ran"))).toBe(false);
  expect(readFileSync(damaged, "utf8")).toBe('{"cells": [');
});

test("another kernel's notebook opens for reading", async ({ write, launch }) => {
  const outputs = [{ output_type: "stream", name: "stdout", text: ["\u001b[31mstored\u001b[0m\n"] }];
  const kernelspec = { name: "python3", display_name: "Python 3" };
  const kindling = await launch(
    write("python.ipynb", notebookText([code("print(1)", { outputs })], { kernelspec })),
  );

  await expect(kindling.page.getByRole("note")).toContainText("written for the kernel “Python 3”");
  await expect(kindling.output(0)).toHaveText("stored");
  await expect(kindling.button("Run all")).toBeDisabled();
  await expect(kindling.kernelState).toHaveText("No kernel");
  await kindling.typeInto(0, "changed");
  await expect(kindling.cells.first()).toContainText("print(1)");
  expect(await kindling.request("kernel/start", { notebookId: 1 })).toMatchObject({ ok: false });
});

test("a save replaces the file whole, keeps what is unknown, and stores a tensor as text and a picture", async ({
  folder,
  write,
  launch,
}) => {
  const widget = { output_type: "display_data", data: { "application/x-widget": { id: 7 } }, metadata: {} };
  const future = { cell_type: "diagram", source: ["a -> b"], metadata: { pinned: true }, engine: "dot" };
  const path = write(
    "kept.ipynb",
    notebookText(["", code("2", { outputs: [widget] }), future], { lab: { x: [1] } }),
  );
  const inode = statSync(path).ino;
  const kindling = await launch(path);

  await kindling.typeInto(0, "torch.zeros(1000, 1000)");
  await kindling.run(0);
  const tab = kindling.page.getByRole("tab");
  await expect(tab).toHaveAccessibleName("kept.ipynb, unsaved changes");
  await kindling.page.keyboard.press("Control+s");
  await expect(tab).toHaveAccessibleName("kept.ipynb");

  const { cells, metadata, nbformat_minor } = readJson(path);
  expect(nbformat_minor).toBe(5);
  expect(metadata).toMatchObject({
    lab: { x: [1] },
    kindling: { version: 2 },
    kernelspec: { name: "kindling" },
  });
  expect(cells[0].source).toEqual(["torch.zeros(1000, 1000)"]);
  expect(Object.keys(cells[0].outputs[0].data)).toEqual(["image/png", "text/plain"]);
  expect(cells[0].outputs[0].data["text/plain"].at(-1)).toContain("1000x1000");
  expect(cells[1].outputs).toEqual([widget]);
  expect(cells[2]).toEqual({ id: "cell-2", ...future });
  expect(statSync(path).size).toBeLessThan(10_000);
  expect(statSync(path).ino).not.toBe(inode);
  expect(readdirSync(folder).sort()).toEqual([".user-data", "kept.ipynb"]);

  await kindling.typeInto(0, "mine");
  write("kept.ipynb", notebookText(["theirs"]));
  await kindling.answerDialogs({ button: "Cancel" });
  await kindling.menu("save");
  await expect.poll(() => kindling.questions()).toEqual(["Another program has changed kept.ipynb."]);
  expect(readJson(path).cells[0].source).toBe("theirs");
});

test("menus and dialogs make, save and open notebooks, each with its own kernel", async ({
  folder,
  write,
  open,
}) => {
  const other = write("nested/other.ipynb", notebookText(["typeof mine"]));
  const kindling = await open("const mine = 1");
  const { page } = kindling;
  await kindling.run(0);

  await kindling.answerDialogs({ open: [other], save: join(folder, "nested", "fresh") });
  await kindling.menu("open");
  await expect(page.getByRole("tab", { selected: true })).toHaveText("other.ipynb");
  await kindling.run(0);
  await expect(kindling.output(0)).toContainText("undefined");

  await kindling.menu("newNotebook");
  await expect(page.getByRole("tab", { selected: true })).toHaveText("Untitled-1.ipynb");
  await kindling.typeInto(0, "import.meta.dirname");
  await kindling.menu("save");
  await expect(page.getByRole("tab", { selected: true })).toHaveText("fresh.ipynb");
  await expect(kindling.files.getByRole("treeitem")).toHaveText(["fresh.ipynb", "other.ipynb"]);
  await kindling.run(0);
  await expect(kindling.output(0)).toContainText(join(folder, "nested"));

  await kindling.answerDialogs({ save: other });
  await kindling.menu("saveAs");
  await expect(kindling.alerts).toContainText("It is open in another tab");
  expect(readJson(other).cells[0].source).toBe("typeof mine");
});

test("closing with unsaved changes asks, and a failed save keeps them", async ({ folder, open }) => {
  const kindling = await open("1");
  const { page } = kindling;
  await kindling.typeInto(0, "precious");

  await kindling.answerDialogs({ button: "Cancel" });
  await page.keyboard.press("Control+w");
  await expect.poll(() => kindling.questions()).toEqual(["Save the changes to test.ipynb?"]);
  await kindling.closeWindow();
  await expect.poll(() => kindling.questions()).toHaveLength(2);

  await kindling.menu("newNotebook");
  await expect(page.getByRole("tab")).toHaveCount(2);
  await kindling.typeInto(0, "draft");
  await kindling.answerDialogs({ button: "Save", save: join(folder, "absent", "draft.ipynb") });
  await kindling.menu("closeTab");
  await expect(kindling.alerts).toHaveText("Could not save draft.ipynb. No such file or directory.");
  await expect(kindling.cells.first()).toContainText("draft");
  await kindling.answerDialogs({ button: "Don’t Save" });
  await kindling.menu("closeTab");
  await expect(page.getByRole("tab")).toHaveCount(1);

  await kindling.answerDialogs({ button: "Save" });
  await Promise.all([kindling.electron.waitForEvent("close"), kindling.closeWindow()]);
  expect(readJson(join(folder, "test.ipynb")).cells[0].source).toEqual(["precious"]);
});

test("the first start opens a copy of the tour, which runs, and the next opens what was open", async ({
  folder,
  launch,
}) => {
  const first = await launch();
  await expect(first.page.getByRole("heading", { name: "A tour of Kindling" })).toBeVisible();
  await first.runAll();
  const codeCells = first.page.getByRole("article", { name: "Code cell" });
  expect(await codeCells.count()).toBeGreaterThan(3);
  for (const cell of await codeCells.all()) await expect(cell).toHaveAttribute("data-state", "ok");
  await expect(first.page.getByRole("tab")).toHaveAccessibleName("Tour.ipynb");

  await first.answerDialogs({ save: join(folder, "my tour.ipynb") });
  await first.button("Save").click();
  await expect(first.page.getByRole("tab")).toHaveText("my tour.ipynb");
  await first.quit();
  expect(readJson(join(folder, ".user-data", "workspace.json")).version).toBe(1);

  const second = await launch();
  await expect(second.page.getByRole("tab")).toHaveText("my tour.ipynb");
  await expect(second.output(1)).toContainText("[torch.DoubleTensor of size 512x64]");
});

test("a notebook follows its file, unless that would lose edits or the file is damaged or gone", async ({
  folder,
  write,
  open,
}) => {
  const kindling = await open("const kept = torch.tensor([7]); kept", "0");
  const { page, cells, alerts } = kindling;
  const tab = page.getByRole("tab");
  await kindling.run(0);
  await kindling.menu("save");
  await expect(tab).toHaveAccessibleName("test.ipynb");

  const path = join(folder, "test.ipynb");
  const saved = readJson(path);
  saved.cells[1].source = "kept.numel() + 7";
  write("test.ipynb", JSON.stringify(saved));
  await expect(cells.nth(1)).toContainText("kept.numel() + 7");
  await expect(kindling.grid(0).getByRole("gridcell")).toHaveText(["7"]);
  await expect(tab).toHaveAccessibleName("test.ipynb");

  write("test.ipynb", "<<<<<<< ours");
  await expect(alerts).toContainText("line 1 has the marker of a merge conflict");
  rmSync(path);
  await expect(alerts).toContainText("test.ipynb has been deleted or moved");
  await expect(tab).toHaveAccessibleName("test.ipynb, unsaved changes");
  await kindling.button("Save it again").click();
  await expect(alerts).toHaveCount(0);
  await kindling.run(1);
  await expect(kindling.output(1)).toHaveText("8");

  await kindling.typeInto(0, "mine");
  await kindling.answerDialogs({ button: "Cancel" });
  write("test.ipynb", notebookText(["theirs"]));
  await kindling.button("Keep mine").click();
  await kindling.menu("save");
  await expect.poll(() => kindling.questions()).toEqual(["Another program has changed test.ipynb."]);
  await expect(cells.first()).toContainText("mine");
  write("test.ipynb", notebookText(["kept.numel() + 8"]));
  await kindling.button("Discard mine").click();
  await expect(tab).toHaveAccessibleName("test.ipynb");
  await kindling.run(0);
  await expect(kindling.output(0)).toHaveText("9");
});

test("following the file and discarding one’s own changes can both be undone", async ({ write, open }) => {
  const kindling = await open("first", "second");
  const { cells, page } = kindling;
  write("test.ipynb", notebookText(["followed"]));
  await expect(cells).toContainText(["followed"]);
  await kindling.menu("undoCells");
  await expect(cells).toContainText(["first", "second"]);
  await expect(page.getByRole("tab")).toHaveAccessibleName("test.ipynb, unsaved changes");

  await kindling.typeInto(0, "precious");
  write("test.ipynb", notebookText(["theirs"]));
  await kindling.button("Discard mine").click();
  await expect(cells).toContainText(["theirs"]);
  await kindling.menu("undoCells");
  await expect(cells).toContainText(["precious", "second"]);
  await kindling.menu("redoCells");
  await expect(cells).toHaveCount(1);
  await expect(cells).toContainText(["theirs"]);
});
