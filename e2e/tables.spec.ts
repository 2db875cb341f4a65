import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, testWithOwnApp } from "./support/fixtures.ts";
import type { Kindling } from "./support/kindling.ts";

const rowsOf = ({ page }: Kindling) => page.getByRole("grid", { name: /^Rows of/ });
const cellsOf = (kindling: Kindling, row: number) =>
  rowsOf(kindling).locator(`[aria-rowindex="${row + 2}"] [role=gridcell]`);

test("a table shows as rows, with its text, dates and long integers as they are written", async ({
  launch,
  write,
}) => {
  const line = (row: number) =>
    `2024-01-${10 + (row % 20)},"<b>Zürich</b>,\nZH",${2n ** 60n + BigInt(row)},${row / 4}\n`;
  const text = `date,city,id,rain\n${Array.from({ length: 30_000 }, (_, row) => line(row)).join("")}`;
  const kindling = await launch(write("rain.csv", text));
  const { page } = kindling;
  await expect(rowsOf(kindling).getByRole("columnheader")).toHaveText(["date", "city", "id", "rain"]);
  await expect(page.getByRole("status", { name: "Size" })).toHaveText("30,000 rows, 4 columns");

  await page.getByRole("textbox", { name: "Go to row" }).fill("-1");
  for (const key of ["Enter", "ArrowRight"]) await page.keyboard.press(key);
  await expect(cellsOf(kindling, 29_999)).toHaveText([
    "2024-01-29",
    "<b>Zürich</b>,↵ZH",
    "1152921504606876975",
    "7499.75",
  ]);
  await expect(page.getByRole("status", { name: "Cell" })).toHaveJSProperty(
    "textContent",
    "<b>Zürich</b>,\nZH",
  );

  await kindling.button("Numbers").click();
  await page.getByLabel("Round long integers").selectOption("Yes");
  await expect(kindling.inspector).toContainText("30000 × 2");

  write("rain.csv", `date,city,id,rain\n${line(7)}`);
  await kindling.button("Rows").click();
  await expect(cellsOf(kindling, 0)).toHaveText([/17$/, /ZH$/, /983$/, "1.75"]);
});

test("a table that can be read in two ways shows its lines, and takes the option that settles it", async ({
  launch,
  write,
}) => {
  const kindling = await launch(write("counts.csv", "0,1\n5,7\n"));
  const { page } = kindling;
  await expect(kindling.alerts).toContainText("could be names or data");
  await expect(page.getByRole("list", { name: "First lines" }).getByRole("listitem")).toHaveText([
    "0,1",
    "5,7",
  ]);
  await kindling.button("Use header: false").click();
  await expect(kindling.inspector).toContainText("2 × 2");

  await page.getByLabel("First row is a header").selectOption("Yes");
  await expect(kindling.inspector).toContainText("1 × 2");
  await kindling.button("Open in a notebook").click();
  await expect(kindling.cells.first()).toContainText('torch.load("counts.csv", { header: true })');
  await expect(kindling.grid(0).getByRole("gridcell")).toHaveText([/^5/, /^7/]);
});

testWithOwnApp("a table's options come back at the next start", async ({ launch, write }) => {
  const first = await launch(write("counts.csv", "0,1\n5,7\n"));
  await first.button("Use header: true").click();
  await expect(first.inspector).toContainText("1 × 2");
  await first.quit();
  await expect((await launch()).inspector).toContainText("1 × 2");
});

test("a line that spoils a table is shown, however far down it is", async ({ launch, write }) => {
  const lines = Array.from({ length: 900 }, (_, row) => (row === 700 ? "700" : `${row},1.5`));
  const { page } = await launch(write("log.csv", `t,volt\n${lines.join("\n")}\n`));
  await expect(page.locator(".first-lines [aria-current=true]")).toHaveText("700");
  await expect(page.locator(".first-lines li").first()).toBeInViewport();
});

test("a Parquet file shows as rows", async ({ launch, folder }) => {
  copyFileSync(
    join(import.meta.dirname, "../app/formats/parquet/testing/rows.parquet"),
    join(folder, "rows.parquet"),
  );
  const kindling = await launch(join(folder, "rows.parquet"));
  await expect(cellsOf(kindling, 1)).toHaveText([
    "2024-01-01 00:01:30Z",
    "null",
    "null",
    "0.1",
    "[0]",
    "[1, 1.5]",
    "0.01",
  ]);
  await kindling.button("Open in a notebook").click();
  await expect(kindling.cells.first()).toContainText('torch.readTable("rows.parquet")');
});
