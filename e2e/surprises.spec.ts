// Places where the window could quietly do something other than what it shows.
import { mkdirSync, readFileSync, renameSync } from "node:fs";
import { join } from "node:path";
import { npyFile } from "../app/formats/testing/files.ts";
import { expect, test, testWithOwnApp } from "./support/fixtures.ts";
import type { Kindling } from "./support/kindling.ts";

const linesOf = (kindling: Kindling, cell: number) => kindling.cells.nth(cell).locator(".view-line");
const TWO_NUMBERS = npyFile({ descr: "<f4", shape: [2], data: Float32Array.of(6, 7) });

test("Escape leaves edit mode whatever is selected", async ({ open }) => {
  const kindling = await open("selected", "first\nsecond", "Math.max", "kept");
  const { keyboard } = kindling.page;
  const deleteFirst = async (left: number) => {
    await keyboard.press("Escape");
    await keyboard.type("dd");
    await expect(kindling.cells).toHaveCount(left);
  };
  await linesOf(kindling, 0).click();
  await keyboard.press("Control+a");
  await deleteFirst(3);

  await linesOf(kindling, 0).first().click();
  await keyboard.down("Alt");
  await linesOf(kindling, 0).last().click();
  await keyboard.up("Alt");
  await expect(kindling.cells.first().locator(".cursor")).toHaveCount(2);
  await deleteFirst(2);

  // A pointer that rests on the word that it has selected brings up a hover.
  await linesOf(kindling, 0).dblclick({ position: { x: 12, y: 8 } });
  await linesOf(kindling, 0).hover({ position: { x: 14, y: 8 } });
  await expect(kindling.page.locator(".monaco-hover:not(.hidden)")).toContainText("Math", {
    timeout: 60_000,
  });
  await deleteFirst(1);
  await expect(linesOf(kindling, 0)).toHaveText("kept");
});

test("undo stops at a run, at a save, and where the editor was left", async ({ open }) => {
  const kindling = await open("");
  const { keyboard } = kindling.page;
  const pauses = [
    async () => {
      await keyboard.press("Control+Enter");
      await expect(kindling.output(0)).toHaveText("11");
    },
    async () => {
      await kindling.menu("runAll");
      await expect(kindling.output(0)).toHaveText("111");
    },
    async () => {
      await kindling.menu("save");
      await expect(kindling.page.getByRole("tab")).toHaveAccessibleName("test.ipynb");
    },
    async () => {
      await keyboard.press("Escape");
      await keyboard.press("Enter");
    },
  ];
  await linesOf(kindling, 0).click();
  await keyboard.type("1");
  for (const [index, pause] of pauses.entries()) {
    await keyboard.type("1");
    await pause();
    await keyboard.type("0");
    await keyboard.press("Control+z");
    await expect(linesOf(kindling, 0)).toHaveText("1".repeat(index + 2));
  }
});

test("the keys that jump keep to the chosen column of the statistics", async ({ open }) => {
  const kindling = await open(
    `const x = torch.zeros(3, 4, 5);
    x[0, 1, 2] = 5; x[0, 3, 4] = -5; x[2, 2, 2] = 9; x[1, 0, 1] = -9; x[1, 3, 3] = NaN; x`,
  );
  await kindling.run(0);
  await kindling.button("Show in the inspector").click();
  const { inspector, page } = kindling;
  const selected = inspector.getByRole("gridcell", { selected: true });
  const jump = async (column: string, key: string) => {
    await inspector.getByRole("columnheader").getByRole("button", { name: column }).click();
    await page.keyboard.press(key);
  };
  await jump("Slice", ">");
  await expect(selected).toHaveText(/^5/);
  await jump("Slice", "<");
  await expect(selected).toHaveText(/^[-−]5/);
  await jump("Slice", "n");
  await expect(inspector).toContainText("The slice has no NaN or infinity.");
  await jump("Tensor", ">");
  await expect(selected).toHaveText(/^9/);
  await jump("Tensor", "<");
  await expect(selected).toHaveText(/^[-−]9/);
  await jump("Slice", "n");
  await expect(selected).toHaveText("NaN");
});

for (const [where, saved, written] of [
  ["beside the file", "data/look.ipynb", "a.npy"],
  ["in another folder", "notebooks/look.ipynb", "../data/a.npy"],
]) {
  testWithOwnApp(
    `a notebook that is opened from a file and saved ${where} runs after a move`,
    async ({ folder, write, launch }) => {
      const first = await launch(write("project/data/a.npy", TWO_NUMBERS));
      mkdirSync(join(folder, "project/notebooks"));
      await first.button("Open in a notebook").click();
      await expect(first.grid(0).getByRole("gridcell")).toHaveText(["6", "7"]);
      await first.answerDialogs({ save: join(folder, "project", saved) });
      await first.menu("save");
      await expect(first.page.getByRole("tab").last()).toHaveAccessibleName("look.ipynb");
      await expect
        .poll(() => JSON.parse(readFileSync(join(folder, "project", saved), "utf8")).cells[0].source[0])
        .toBe(`const data = torch.load("${written}");\n`);
      await first.quit();

      renameSync(join(folder, "project"), join(folder, "moved"));
      const second = await launch(join(folder, "moved", saved));
      await second.run(0);
      await expect(second.grid(0).getByRole("gridcell")).toHaveText(["6", "7"]);
    },
  );
}

test("a selection that is inserted from a file names it from the notebook's folder", async ({
  write,
  open,
}) => {
  write("~/a.npy", TWO_NUMBERS);
  const kindling = await open("1");
  await kindling.files.getByRole("treeitem", { name: "~" }).click();
  await kindling.files.getByRole("treeitem", { name: "a.npy" }).click();
  await kindling.inspector.getByRole("grid").focus();
  await kindling.page.keyboard.press("Control+i");
  await expect(linesOf(kindling, 1)).toContainText(`torch.load("./~/a.npy")[0]`);
  await kindling.run(1);
  await expect(kindling.output(1)).toHaveText("6");
});
