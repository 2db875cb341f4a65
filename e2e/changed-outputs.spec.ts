import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "./support/fixtures.ts";

test("an output whose tensor has been written to since says so, and is saved as it was", async ({
  folder,
  open,
}) => {
  const kindling = await open(
    "const x = torch.tensor([[1, 2], [3, 4]]); x",
    "x[0]",
    "({ x, other: torch.ones(2) })",
    "x + 0",
    "const live = display(x); for (let i = 0; i < 3; i++) live.update(x.mul_(1))",
    "x[1] = 70; x",
  );
  const mark = (cell: number) => kindling.output(cell).getByText(/changed since/i);
  const tickColour = (cell: number) =>
    kindling.cells
      .nth(cell)
      .getByRole("img", { name: "Finished" })
      .evaluate((tick) => getComputedStyle(tick).color);
  for (const cell of [0, 1, 2, 3]) await kindling.run(cell);
  await expect(kindling.grid(0).getByRole("gridcell")).toHaveText(["1", "2", "3", "4"]);
  await expect(kindling.page.getByText(/changed since/i)).toHaveCount(0);
  await kindling.run(4);
  await expect(mark(0)).toBeVisible();
  await expect(mark(4)).toHaveCount(0);

  // In one go, so that the write comes before the window has read the first grid.
  await kindling.runAll();
  await expect(kindling.grid(0).getByRole("gridcell")).toHaveText(["1", "2", "70", "70"]);
  await expect(mark(0)).toHaveText("Changed since it was shown");
  await expect(mark(1)).toHaveText("May have changed since it was shown");
  await expect(mark(2)).toHaveCount(1);
  await expect(mark(4)).toBeVisible();
  for (const cell of [3, 5]) await expect(mark(cell)).toHaveCount(0);
  expect(await tickColour(0)).not.toBe(await tickColour(3));
  await mark(0).click();
  await expect(kindling.output(0).locator("pre")).toContainText(/3\s+4/);

  await kindling.menu("save");
  await expect(kindling.page.getByRole("tab")).toHaveAccessibleName("test.ipynb");
  const { cells } = JSON.parse(readFileSync(join(folder, "test.ipynb"), "utf8"));
  expect(cells[0].outputs[0].data["text/plain"].join("")).toMatch(/1\s+2\s+3\s+4/);
  await kindling.run(0);
  await expect(mark(0)).toHaveCount(0);
});
