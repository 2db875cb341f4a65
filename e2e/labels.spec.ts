import type { Locator } from "@playwright/test";
import { fixture } from "../app/formats/hdf5/testing/fixtures.ts";
import { expect, test } from "./support/fixtures.ts";
import type { Kindling } from "./support/kindling.ts";

function partsOf({ inspector, page }: Kindling) {
  const grid = inspector.getByRole("grid").last();
  const enter = async (name: string, text: string) => {
    await inspector.getByRole("textbox", { name }).fill(text);
    await page.keyboard.press("Enter");
  };
  return {
    rows: grid.getByRole("rowheader"),
    columns: grid.getByRole("columnheader"),
    value: inspector.getByRole("status", { name: "Value" }),
    slice: (text: string) => enter("Slice", text),
    goTo: (text: string) => enter("Go to index", text),
  };
}

const entriesOf = (list: Locator) => list.locator("dt, dd");

test("tokens label an attention matrix, under its cell and in the inspector", async ({ open }) => {
  const kindling = await open(
    `const tokens = ["The", " the", "\\n"], scores = torch.arange(18).reshape(2, 3, 3)
    torch.label(scores, { dims: ["head", "query", "key"], coords: { query: tokens, key: ["a", "b", "c"] } })`,
    "scores.transpose_(1, 2); undefined",
    "scores.resize_(2, 9).resize_(2, 3, 3); undefined",
    `torch.label(scores, { dims: ["head", "query", "key"], coords: { key: ["a"] } })`,
  );
  const { rows, columns, value, slice, goTo } = partsOf(kindling);
  await kindling.run(0);
  await expect(kindling.grid(0).getByRole("rowheader")).toHaveText(["The", "·the", "\\n"]);
  await kindling.grid(0).getByRole("gridcell", { name: "5" }).click();
  await expect(kindling.output(0)).toContainText("[0, 1, 2] = 5 at query ·the, key c");
  await expect(columns).toHaveText(["a", "b", "c"]);

  await kindling.inspect("scores");
  await slice("1, ::-1, ::2");
  await expect(rows).toHaveText(["\\n", "·the", "The"]);
  await expect(columns).toHaveText(["a", "c"]);
  await goTo("1, 1, 2");
  await expect(value).toHaveText("[1, 1, 2] = 14 query ·the, key c");
  await kindling.run(1);
  await expect(value).toHaveText("[1, 1, 2] = 16 key b, query \\n");
  await kindling.run(2);
  await expect(rows).toHaveText(["2", "1", "0"]);
  await kindling.run(3, "error");
  await expect(kindling.output(3)).toContainText('"key" has 1 coordinate, but dimension 2');
});

test("dates, numbers and texts are read from anywhere along a long axis", async ({ open }) => {
  const kindling = await open(
    `const time = torch.label(torch.arange(2e6) / 4, { units: "days since 1850-01-01", attrs: { calendar: "noleap" } })
    const word = Array.from({ length: 150000 }, (_, index) => " w" + index)
    const x = torch.tensor([7]).expand(2e6, 150000)
    torch.label(x, { coords: { time, word }, units: "K", attrs: { history: "made\\nchanged" } }); undefined`,
  );
  const { inspector } = kindling;
  const { rows, columns, value, slice, goTo } = partsOf(kindling);
  await kindling.run(0);
  await kindling.inspect("x");
  await slice("241001:240997:-2, -2:");
  await expect(rows).toHaveText(["2015-01-26 06:00", "2015-01-25 18:00"]);
  await expect(columns).toHaveText(["·w149998", "·w149999"]);
  await goTo("240999, 149999");
  await expect(value).toHaveText("[240999, 149999] = 7 K time 2015-01-25 18:00, word ·w149999");
  await inspector.getByRole("button", { name: "Attributes" }).click();
  await expect(entriesOf(inspector.getByRole("region", { name: "Attributes" }))).toHaveText([
    ...["time", "2,000,000: 1850-01-01 … 3219-11-11 18:00 (noleap)", "word", "150,000: ·w0 … ·w149999"],
    ...["history", "made changed", "units", "K"],
  ]);
  await kindling.inspect("time");
  await expect(entriesOf(inspector.getByRole("region", { name: "Attributes" }))).toContainText(["calendar"]);
});

test("a file's tensor has its labels, from torch.load and in its tab", async ({ open, write, folder }) => {
  write("a.nc", fixture("fixture.nc"));
  const kindling = await open(
    `const lat = torch.label(torch.tensor([42.5, 40]), { units: "degrees_north" })
    const time = torch.label(torch.tensor([0, 59]), { units: "days since 2000-01-01" })
    torch.save({ tas: torch.label(torch.tensor([[1, NaN], [0, 1]]), { coords: { time, lat }, units: "K" }) }, "a.zarr")
    torch.load("a.zarr").tas`,
  );
  const { inspector, page } = kindling;
  const { columns, value, goTo } = partsOf(kindling);
  await kindling.run(0);
  await expect(kindling.grid(0).getByRole("rowheader")).toHaveText(["2000-01-01", "2000-02-29"]);

  await kindling.openLater(folder, ["a.zarr"]);
  await page.getByTitle("tas", { exact: true }).click();
  await expect(columns).toHaveText(["42.5", "40"]);
  await goTo("1, 0");
  await expect(value).toHaveText("[1, 0] = 0 K time 2000-02-29, lat 42.5 degrees_north");
  const table = page.getByRole("treegrid");
  await expect(table.locator(".nan")).toHaveText(["1"]);
  await expect(table.getByRole("row", { name: "tas: attributes" })).toHaveAttribute("aria-expanded", "false");
  await expect(page.getByRole("group", { name: "Where NaN and +Inf start" })).toHaveCount(0);

  await kindling.openLater(folder, ["a.nc"]);
  await page.getByRole("searchbox", { name: "Search names" }).fill("packed");
  await page.getByTitle("packed", { exact: true }).click();
  await expect(value).toHaveText("[0] = 11 K");
  await inspector.getByRole("button", { name: "Attributes" }).click();
  await expect(inspector.getByRole("region", { name: "Attributes" })).toContainText(
    "encoding.scale_factor0.5",
  );
});

test("a view has its part of the labels, and a map opens with north at the top", async ({ open }) => {
  const kindling = await open(
    `const coords = { time: [5, 6], lat: torch.arange(30).mul(2), lon: torch.arange(40).add(100) }
    const temp = torch.label(torch.arange(2400).reshape(2, 30, 40), { coords, units: "K" }), day = temp[1]
    temp[1, 3:5, ::-20].T`,
  );
  const { value } = partsOf(kindling);
  await kindling.run(0);
  await expect(kindling.grid(0).getByRole("rowheader")).toHaveText(["139", "119"]);
  await expect(kindling.grid(0).getByRole("columnheader")).toHaveText(["6", "8"]);
  await kindling.inspect("day");
  await expect(kindling.inspector.getByRole("textbox", { name: "Slice" })).toHaveValue("[::-1, :]");
  await expect(value).toHaveText("[29, 0] = 2360 K lat 58, lon 100");
});
