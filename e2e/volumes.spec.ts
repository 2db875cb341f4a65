import type { Locator } from "@playwright/test";
import { expect, test } from "./support/fixtures.ts";
import type { Kindling } from "./support/kindling.ts";

/** Each element spells its index: [3, 1, 2] is 312. */
const SPELLED = "torch.arange(6).view(-1, 1, 1) * 100 + torch.arange(3).view(-1, 1) * 10 + torch.arange(4)";

const show = ({ page }: Kindling, dimension: number, choice: string) =>
  page.getByRole("combobox", { name: `Show dimension ${dimension} as` }).selectOption(choice);

async function commit(field: Locator, text: string) {
  await field.fill(text);
  await field.press("Enter");
}

/** A picture's cells lie under the element that takes the pointer. */
const click = (cell: Locator, modifiers: "Shift"[] = []) => cell.click({ force: true, modifiers });

/** Runs the cell that a button inserts, and then the last one with `check` in it. */
async function expectInserted(kindling: Kindling, button: string, check: string, text: string) {
  const count = await kindling.cells.count();
  await kindling.button(button).click();
  await expect(kindling.cells).toHaveCount(count + 1);
  const inserted = kindling.cells.filter({ hasText: /const\s(reduced|series|volume2)\s=/ });
  await inserted.getByRole("button", { name: "Run cell" }).click();
  await expect(inserted).toHaveAttribute("data-state", "ok");
  const checking = kindling.cells.filter({ hasText: check });
  await checking.getByRole("button", { name: "Run cell" }).click();
  await expect(checking.getByRole("group", { name: "Output" })).toContainText(text);
}

test("a projection follows its slice and its source, skips NaN if asked, and is inserted as code", async ({
  open,
}) => {
  const kindling = await open(
    `const x = torch.stack([${SPELLED}, ${SPELLED} + 1000]).float()`,
    "x[1, 2, 0, 1] = NaN",
    "reduced[0].tolist().join()",
  );
  const { inspector } = kindling;
  const [values, bar] = [
    inspector.getByRole("gridcell"),
    inspector.getByRole("group", { name: "Reduction" }),
  ];
  await kindling.run(0);
  await kindling.inspect("x");
  await show(kindling, 1, "Max");
  await expect(values.nth(6)).toHaveText("512");
  await commit(inspector.getByRole("textbox", { name: "Range of dimension 1" }), "1:4");
  await inspector.getByRole("slider", { name: "Scrub dimension 0" }).fill("1");
  await expect(values.nth(6)).toHaveText("1312");
  await expect(bar).toHaveText("Max over dim 1 [1:4]");
  await kindling.button("Go to max").click();
  await expect(inspector.getByRole("status", { name: "Value" })).toHaveText("[2, 3] = 1323");
  await inspector.getByRole("grid").press("Delete");
  await expect(inspector.getByRole("status", { name: "Last action" })).toContainText("read-only");

  await kindling.run(1);
  await expect(values.nth(1)).toHaveText("NaN");
  await bar.getByLabel("Skip NaN").check();
  await expect(values.nth(1)).toHaveText("1301");
  await show(kindling, 0, "Mean");
  await expect(bar).toContainText("Max over dim 1 [1:4], then mean over dim 0");
  await expect(values.nth(1)).toHaveText("801");
  await expectInserted(kindling, "Insert the reduction as code", "tolist", "800,801,802,803");
});

test("a click plots an element over time, and a region's mean becomes a line", async ({ open }) => {
  const kindling = await open(`const x = ${SPELLED}`, "series.tolist().join()");
  const { inspector } = kindling;
  const values = inspector.getByRole("gridcell");
  const plotted = inspector.getByRole("status", { name: "Plotted value" });
  await kindling.run(0);
  await kindling.inspect("x");
  await click(values.nth(5));
  await expect(plotted).toHaveText("dim 0 = 0: 11");
  const plot = inspector.getByRole("slider", { name: "Plotted index in dimension 0" });
  await plot.click({ position: { x: (await plot.boundingBox())!.width - 20, y: 30 } });
  await expect(plotted).toHaveText("dim 0 = 5: 511");
  await expect(values.first()).toHaveText("500");
  await click(values.nth(10), ["Shift"]);
  await expect(plotted).toHaveText("dim 0 = 5: 516.5");
  await expectInserted(kindling, "Insert the plot as code", "tolist", "16.5,116.5,216.5,316.5,416.5,516.5");

  await show(kindling, 1, "Mean");
  await show(kindling, 2, "Mean");
  await expect(inspector.getByRole("textbox", { name: "Slice" })).toHaveValue("[:, 1:, 1:3]");
  await inspector.getByRole("application").press("Home");
  await expect(inspector.getByRole("status", { name: "Value" })).toHaveText("[0] = 16.5");
  await kindling.button("Stop reducing").click();
  await kindling.button("Close the plot").click();
  await expect(plot).toBeHidden();
  await expect(values).toHaveCount(12);
});

test("a column-major scan opens through its middle, and three slices move together", async ({ open }) => {
  const kindling = await open(
    `const [x, y, z, t] = [20, 16, 10, 2].map((size) => torch.arange(size));
const volume = (t.view(-1, 1, 1, 1) * 1e6 + z.view(-1, 1, 1) + y.view(-1, 1) * 100 + x * 1e4).permute(3, 2, 1, 0)`,
    "slices.map((slice) => slice[1, 2]).join()",
  );
  const { page, inspector } = kindling;
  const value = inspector.getByRole("status", { name: "Value" });
  const plane = (order: number) =>
    inspector.getByRole("group", { name: `Slice ${order} of 3` }).getByRole("grid");
  await kindling.run(0);
  await kindling.inspect("volume");
  await expect(inspector.getByRole("textbox", { name: "Slice" })).toHaveValue("[:, :, 5, 0]");
  await kindling.button("Volume").click();
  await expect(value).toHaveText("[10, 8, 5, 0] = 100805");

  // A drag past the corner of the second slice takes x and z to their ends, and leaves y.
  await plane(2).hover();
  await page.mouse.down();
  await page.mouse.move(4000, 4000);
  await page.mouse.up();
  await plane(1).press("ArrowLeft");
  await expect(value).toHaveText("[19, 7, 9, 0] = 190709");
  await plane(3).press("ArrowUp");
  await page.keyboard.press("]");
  await expect(value).toHaveText("[19, 7, 8, 1] = 1190708");
  await commit(inspector.getByRole("textbox", { name: "Go to index" }), "3, 4, 5");
  await expect(value).toHaveText("[3, 4, 5, 1] = 1030405");
  await expectInserted(kindling, "Insert the three slices as code", "join()", "1010205,1010402,1030201");

  // Shift selects a box, in one slice after another.
  await plane(1).press("Shift+ArrowDown");
  await plane(2).press("Shift+ArrowRight");
  await expect(inspector).toContainText("Selected [3:5, 4, 5:7, 1]: 4 elements");
  await kindling.button("Plot the selection along dimension 3").click();
  await expect(inspector.getByRole("status", { name: "Plotted value" })).toHaveText("dim 3 = 1: 1035405.5");
  await plane(1).press("ArrowUp");
  await expect(inspector).not.toContainText("Selected [");
});

test("a comparison is of the reduced tensors", async ({ open }) => {
  const kindling = await open(`const a = ${SPELLED}, b = a.clone(); b[2, 1, 3] = 600; b[0, 0, 0] = 7`);
  const { inspector } = kindling;
  await kindling.run(0);
  await kindling.inspect("a");
  await inspector.getByRole("combobox", { name: "Compare with" }).selectOption("b");
  await show(kindling, 0, "Max");
  await expect(inspector.getByRole("group", { name: "Difference" })).toContainText("1 of 12 outside");
  await inspector.getByRole("button", { name: "Go to the worst" }).click();
  await expect(inspector.getByRole("status", { name: "Value" })).toHaveText([
    "[1, 3] = 513",
    "[1, 3] = 600",
    "[1, 3] = -87",
  ]);
});

test("a long reduction can be cancelled, and a huge result waits to be asked for", async ({ open }) => {
  const kindling = await open(
    "const long = torch.ones(1, 3, 4).expand(1e12, 3, 4), wide = torch.ones(2, 1, 1).expand(2, 1e5, 1e5)",
  );
  const { inspector } = kindling;
  await kindling.run(0);
  await kindling.inspect("long");
  await show(kindling, 0, "Sum");
  const progress = inspector.getByRole("group", { name: "Reducing scan" });
  await progress.getByRole("button", { name: "Cancel" }).click();
  await expect(progress).toContainText("Cancelled");
  await expect(inspector.getByRole("grid")).toBeHidden();
  await commit(inspector.getByRole("textbox", { name: "Range of dimension 0" }), ":1000");
  await expect(inspector.getByRole("gridcell").first()).toHaveText("1000");

  await kindling.inspect("wide");
  await show(kindling, 0, "Sum");
  await expect(inspector).toContainText("This reduction takes 74.5 GiB of memory.");
  await commit(inspector.getByRole("textbox", { name: "Slice" }), ":, :2, :3");
  await expect(inspector.getByRole("gridcell")).toHaveText(Array(6).fill("2"));
});
