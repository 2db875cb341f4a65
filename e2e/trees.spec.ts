import { safetensorsFile } from "../app/formats/testing/files.ts";
import { expect, test } from "./support/fixtures.ts";
import type { Locator } from "@playwright/test";

/** The row that a screen reader is told the cursor is on. */
const cursorOf = (tree: Locator) => () =>
  tree.evaluate((element) => element.ariaActiveDescendantElement?.textContent?.trim());

test("the trees share their keys, and a long one mounts only the rows on screen", async ({ open, write }) => {
  for (let step = 0; step < 300; step++) write(`step ${step}.txt`, "");
  const kindling = await open(
    `const constructor = { w: torch.ones(2, { requiresGrad: true }), last: 1 };
    (constructor.w * 3).sum().backward(); constructor`,
  );
  const { files, variables, inspector, page } = kindling;
  await kindling.run(0);

  const folder = files.getByRole("tree");
  await folder.press("End");
  await expect.poll(cursorOf(folder)).toBe("step 299.txt 0 B");
  expect(await files.getByRole("treeitem").count()).toBeLessThan(30);
  await folder.press("PageUp");
  await expect.poll(cursorOf(folder)).toMatch(/^step (28\d|29[0-7])\.txt/);
  await page.keyboard.type("te");
  await expect.poll(cursorOf(folder)).toBe("test.ipynb");
  await expect(folder).toBeFocused();

  await variables.getByRole("tree").press("ArrowRight");
  await expect(variables.getByRole("treeitem")).toHaveCount(3);
  for (const [tree, title] of [
    [variables.getByRole("tree"), "constructor.w.grad"],
    [kindling.output(0).getByRole("tree"), "Result [1].w.grad"],
  ] as const) {
    await expect(tree.getByRole("button", { name: "grad" })).toBeVisible();
    for (const key of ["End", "ArrowUp", "g"]) await tree.press(key);
    await expect(inspector).toContainText(title);
    await expect(inspector.getByRole("gridcell")).toHaveText(["3", "3"]);
    for (const key of ["ArrowLeft", "ArrowLeft"]) await tree.press(key);
    await expect(tree.getByRole("treeitem")).toHaveAttribute("aria-expanded", "false");
  }
});

test("a minimum reads the same in the tree, the statistics, the colour bar and under a cell", async ({
  write,
  launch,
}) => {
  const tensor = { dtype: "F32", shape: [2], data: Float32Array.of(-0.000123456, 123456.7) };
  const kindling = await launch(write("model.safetensors", safetensorsFile({ a: tensor, b: tensor })));
  const { page, inspector } = kindling;
  const [min, max] = ["-1.2346e-4", "1.2346e+5"];

  const row = page.getByRole("treegrid").getByRole("row").nth(1);
  await expect(row).toContainText(min + max);
  await row.click();
  await expect(inspector.getByRole("table", { name: "Statistics" })).toContainText(`Min${min}Max${max}`);
  await expect(inspector.getByRole("img", { name: "Colour bar" })).toHaveAccessibleName(
    `Colour bar: ${min} to ${max}, linear`,
  );
  await kindling.button("Open this tensor in a notebook").click();
  await expect(kindling.output(0)).toContainText(`min ${min} max ${max}`);
});
