import { readFileSync } from "node:fs";
import { expect, test, testWithOwnApp } from "./support/fixtures.ts";
import { notebookText } from "./support/notebooks.ts";

const SET_UP = "const e = torch.tensor([[1, -2], [3, -4]]), square = () => e * e;";
const ELEMENT_WISE = "Change to .* (element-wise)";
const MATRIX = "Change to @ (matrix product)";
const ALWAYS = "* is the matrix product in this notebook";

test("an ambiguous * stops, and a button rewrites it", async ({ open }) => {
  const kindling = await open(
    SET_UP,
    "(e * e).mean().item()",
    "(e * e).sum().item()",
    "square()[0, 0]",
    "e @ e * e",
  );
  await kindling.run(0);
  await kindling.run(1, "error");
  await expect(kindling.output(1)).toContainText("float64 [2, 2] * float64 [2, 2] is ambiguous");
  await kindling.button(ELEMENT_WISE).click();
  await expect(kindling.output(1)).toContainText("Run the cell again.");
  await kindling.page.keyboard.press("Control+Enter");
  await expect(kindling.output(1)).toHaveText("7.5");
  await expect(kindling.cells.nth(1)).toContainText("(e .* e).mean()");
  await kindling.page.keyboard.press("Control+z");
  await expect(kindling.cells.nth(1)).toContainText("(e * e).mean()");

  await kindling.run(2, "error");
  await kindling.button(MATRIX).click();
  await kindling.run(2);
  await expect(kindling.output(2)).toHaveText("2");

  await kindling.run(3, "error");
  await kindling.button(ELEMENT_WISE).click();
  await expect(kindling.cells.nth(0)).toContainText("() => e .* e");
  await expect(kindling.output(3)).toContainText("Run the changed cell, and then this one.");
  await kindling.run(0);
  await kindling.run(3);
  await expect(kindling.output(3)).toHaveText("1");

  await kindling.run(4, "error");
  await expect(kindling.button(MATRIX)).toBeEnabled();
  await expect(kindling.button(ALWAYS)).toHaveCount(0);
});

testWithOwnApp("a notebook keeps its choice, and can hand it to new ones", async ({ open, folder }) => {
  const kindling = await open(SET_UP, "square()[0, 0]");
  const saved = () => JSON.parse(readFileSync(`${folder}/test.ipynb`, "utf8")).metadata.kindling;
  const runInNew = async (outcome: string) => {
    await kindling.menu("newNotebook");
    await expect(kindling.cells).toHaveCount(1);
    await expect(kindling.cells.nth(0)).not.toContainText("square");
    await kindling.typeInto(0, `${SET_UP} square()`);
    await kindling.run(0, outcome);
  };
  await kindling.run(0);
  await kindling.run(1, "error");
  await kindling.page.getByLabel("and in new ones").check();
  await kindling.button(ALWAYS).click();
  await kindling.run(1);
  await expect(kindling.output(1)).toHaveText("-5");
  await kindling.menu("save");
  await expect.poll(saved).toEqual({ version: 2, starIsMatmul: true });

  await kindling.menu("askAboutStar");
  await kindling.run(1, "error");
  await runInNew("ok");
  await kindling.menu("askAboutStarInNew");
  await runInNew("error");
});

test("a notebook of version 1 has chosen the matrix product", async ({ write, launch }) => {
  const kindling = await launch(
    write("old.ipynb", notebookText([`${SET_UP} square()[0, 0]`], { kindling: { version: 1 } })),
  );
  await kindling.run(0);
  await expect(kindling.output(0)).toHaveText("-5");
});

test("using disposes, at the top of a cell too", async ({ open }) => {
  const kindling = await open(
    "const log = []; using outer = { [Symbol.dispose]: () => log.push('outer') }; { using inner = { [Symbol.dispose]: () => log.push('inner') } }",
    "log.join()",
  );
  await kindling.runAll();
  await expect(kindling.output(1)).toContainText("inner,outer");
});
