import { join } from "node:path";
import type { Locator } from "@playwright/test";
import { safetensorsFile } from "../app/formats/testing/files.ts";
import { resize } from "./pictures/getting-started.ts";
import { expect, test } from "./support/fixtures.ts";
import type { Kindling } from "./support/kindling.ts";
import { listParts } from "./support/lists.ts";

/** Saved in an order that is neither alphabetical nor natural. Each layer's scores have 261,120 masked elements. */
const DUMP = `const scores = () => torch.ones(8, 256, 256).float().maskedFill(torch.ones(256, 256).triu(1).bool(), -Infinity);
const dump = {
  "layers.2.scores": scores(),
  "layers.2.up": torch.FloatTensor([[1, 2], [Infinity, 6]]),
  "layers.10.scores": scores(),
  "layers.10.act": torch.FloatTensor([NaN, NaN]),
  head: torch.FloatTensor([NaN]),
  ids: torch.LongTensor([-4, 0, 7]),
};
const broken = dump["layers.10.scores"];
broken[3, 40, 200] = NaN;
broken[3, 100, 180] = Infinity;
broken[3, 200, 30] = -Infinity;
torch.save(dump, "dump.pt");`;

function partsOf({ page, inspector }: Kindling) {
  const list = listParts(page.getByRole("treegrid"));
  const { row } = list;
  return {
    ...list,
    figuresOf: async (name: string) =>
      (await row(name).getByRole("gridcell").allTextContents()).slice(5).join(" "),
    starts: page.getByRole("group", { name: "Where NaN and +Inf start" }),
    value: inspector.getByRole("status", { name: "Value" }),
  };
}

/** How many of a canvas's pixels have each colour. */
const pixelCounts = (canvas: Locator, ...colours: string[]) =>
  canvas.evaluate((element: HTMLCanvasElement, colours) => {
    const { data } = element.getContext("2d")!.getImageData(0, 0, element.width, element.height);
    const pixels = [...new Uint32Array(new DataView(data.buffer).buffer)];
    const wanted = colours.map((hex) =>
      parseInt(`ff${hex.slice(5)}${hex.slice(3, 5)}${hex.slice(1, 3)}`, 16),
    );
    return wanted.map((colour) => pixels.filter((pixel) => pixel === colour).length);
  }, colours);

/** The cells whose text is cut, or that straddle the table's edge. */
const cutCells = (table: Locator) =>
  table.evaluate((element) => {
    const edge = element.getBoundingClientRect().left + element.clientWidth;
    return [...element.querySelectorAll(".numeric, .name code")]
      .filter((cell) => {
        const { left, right } = cell.getBoundingClientRect();
        return cell.scrollWidth > cell.clientWidth || (left + 7 < edge && right > edge);
      })
      .map((cell) => cell.textContent);
  });

test("a dump leads past its masks to the first +Inf and the first NaN", async ({ open, folder }) => {
  const kindling = await open(DUMP);
  const { inspector } = kindling;
  const { table, row, names, figuresOf, starts, search, value } = partsOf(kindling);
  await resize(kindling, 1280, 720);
  await kindling.run(0);
  await expect(kindling.variables.locator(".badge")).toHaveText(["NaN", "+Inf", "-Inf"]);
  await kindling.answerDialogs({ open: [join(folder, "dump.pt")] });
  await kindling.menu("open");

  await expect(starts.getByRole("button")).toHaveText([
    "First +Inf layers.2.up",
    "First NaN layers.10.scores",
  ]);
  await expect.poll(() => figuresOf("layers.2.scores")).toBe("0 0 261,120 1 1 1 0 0");
  await expect(row("layers.2.scores").locator(".nan, .infinite")).toHaveCount(0);
  await expect.poll(() => figuresOf("layers.10.scores")).toBe("1 1 261,119 1 1 1 0 0");
  await expect.poll(() => figuresOf("layers")).toBe("3 2 522,239 1 6 1.0000 0.0070284 0");

  await starts.getByRole("button", { name: "First +Inf" }).click();
  await expect(value).toHaveText("[1, 0] = Infinity");
  await starts.getByRole("button", { name: "First NaN" }).click();
  await expect(value).toHaveText("[3, 40, 200] = NaN");
  await expect(row("layers.10.scores")).toHaveAttribute("aria-selected", "true");
  const inOrder = ["layers.2.scores", "layers.2.up", "layers.10.scores", "layers.10.act", "head", "ids"];
  await expect(names).toHaveText(inOrder);
  await expect.poll(() => cutCells(table)).toEqual([]);

  const picture = inspector.locator(".picture [tabindex='0']").first();
  for (const [key, found] of [
    ["i", "[3, 100, 180] = Infinity"],
    ["Shift+I", "[3, 100, 181] = -Infinity"],
    ["Shift+N", "[3, 100, 182] = -Infinity"],
    ["n", "[3, 40, 200] = NaN"],
  ]) {
    await picture.press(key);
    await expect(value).toHaveText(found);
  }

  // Each lone element has a ring, of far more pixels than its own, in the midst of the mask.
  await kindling.button("Show beside the list").click();
  await picture.press("f");
  const canvas = inspector.locator(".picture canvas").first();
  const least = async () => Math.min(...(await pixelCounts(canvas, "#ff1fd6", "#ff2a14")));
  await expect.poll(least).toBeGreaterThan(25);
  await expect.poll(async () => (await pixelCounts(canvas, "#c2c2c2"))[0]).toBeGreaterThan(5000);
  await expect.poll(() => cutCells(table)).toEqual([]);

  await search.fill("layers.*.a?t");
  await expect(names).toHaveText(["layers.10.act"]);
  await expect(starts).toHaveText(/^First NaN layers.10.act.*among the matches$/);
  await search.fill("s");
  await expect(names).toHaveCount(5);
  await kindling.button("Insert the table as code").click();
  await kindling.run(1);
  await kindling.menu("insertBelow");
  await kindling.typeInto(
    2,
    'console.log(table.map(({ norm, ...row }) => Object.values(row).join(" ")).join(";"))',
  );
  await kindling.run(2);
  await expect(kindling.output(2)).toHaveText(
    [
      "layers.2.scores 8,256,256 524288 0 0 261120 1 1 1 0 0",
      `layers.2.up 2,2 4 0 1 0 1 6 3 ${Math.sqrt(7)} 0`,
      "layers.10.scores 8,256,256 524288 1 1 261119 1 1 1 0 0",
      "layers.10.act 2 2 2 0 0 NaN NaN NaN NaN 0",
      `ids 3 3 0 0 0 -4 7 1 ${Math.sqrt(31)} 1`,
    ].join(";"),
  );
});

test("a file whose writer sorted its names is searched by layer, says so, and follows an edit", async ({
  write,
  launch,
}) => {
  const one = (value: number) => ({ dtype: "F32", shape: [2], data: Float32Array.of(1, value) });
  write("a.safetensors", safetensorsFile({ fc: one(NaN), "h.1": one(1), "h.10": one(NaN), "h.2": one(NaN) }));
  const kindling = await launch("a.safetensors");
  const { row, names, figuresOf, starts, value } = partsOf(kindling);
  await expect(starts).toHaveText(/^Likely first NaN h.2by layer/);
  await starts.getByRole("button").click();
  await expect(value).toHaveText("[1] = NaN");
  await kindling.inspector.locator(".picture [tabindex='0']").first().press("5");
  await kindling.page.keyboard.press("Enter");
  await expect.poll(() => figuresOf("h.2")).toBe("0 0 0 1 5 3 2.8284 0");
  await expect(row("h").getByRole("img", { name: "edited" })).toBeVisible();
  await expect(starts).toHaveText(/^Likely first NaN h.10/);
  await kindling.page.keyboard.press("Control+z");
  await expect(starts).toHaveText(/^Likely first NaN h.2/);
  await kindling.button("File order").click();
  await expect(names).toHaveText(["fc", "h.1", "h.10", "h.2"]);
  await expect(kindling.page.getByText("The names were sorted")).toBeVisible();
});

test("Adam's state has its parameters' names, which a search finds", async ({ open, folder }) => {
  const kindling = await open(`const { nn } = torch;
const model = nn.Sequential({ fc1: nn.Linear(3, 4), bn: nn.BatchNorm1d(4), fc2: nn.Linear(4, 2) });
const adam = torch.optim.Adam(model.parameters());
model(torch.rand(5, 3)).sum().backward();
adam.step();
torch.save({ model: model.stateDict(), optimizer: adam.stateDict() }, "run.pt");`);
  const { names, search } = partsOf(kindling);
  await kindling.run(0);
  await kindling.answerDialogs({ open: [join(folder, "run.pt")] });
  await kindling.menu("open");
  await search.fill("fc2.*.exp_avg_sq");
  await expect(names).toHaveText(["optimizer.state", "4.exp_avg_sqfc2.weight", "5.exp_avg_sqfc2.bias"]);
});

test("a long table's code walks the file, with the same search and sort", async ({ write, launch }) => {
  const tensors = Array.from({ length: 300 }, (_, at) => [
    `h.${at >> 1}.${at % 2 ? "w" : "b"}`,
    { dtype: "F32", shape: [1], data: Float32Array.of(at === 299 ? NaN : at) },
  ]);
  const kindling = await launch(write("a.safetensors", safetensorsFile(Object.fromEntries(tensors))));
  const { table, names, search } = partsOf(kindling);
  await search.fill("H.*.w");
  await table.getByRole("button", { name: "Max" }).click();
  await expect(names.first()).toHaveText("h.148.w");
  await kindling.button("Insert the table as code").click();
  await kindling.run(0);
  await kindling.menu("insertBelow");
  await kindling.typeInto(1, "console.log(table.length, table[0].name, table[0].max, table.at(-1).nan)");
  await kindling.run(1);
  await expect(kindling.output(1)).toHaveText("150 h.148.w 297 1");
});

test("a finite mask is left out of the colour range, and many lone elements get dots", async ({ open }) => {
  const kindling = await open(`const ramp = torch.arange(64).float().sub(20).expand(2, 64, 64);
const scores = ramp.maskedFill(torch.ones(64, 64).triu(1).bool(), -3.4028234663852886e38);
scores[1, 63, 0] = -50;
const specks = torch.zeros(2000, 2000).float();
specks[100::200, 100::200] = -Infinity; undefined`);
  const { inspector, page } = kindling;
  await kindling.run(0);
  await kindling.inspect("scores");
  await inspector.getByRole("button", { name: "Colours" }).click();
  const endOf = async (name: string) =>
    Math.round(Number(await inspector.getByLabel(name, { exact: true }).inputValue()));
  const range = async () => [await endOf("Low"), await endOf("High")];
  await expect.poll(range).toEqual([-20, 43]);
  await inspector.getByRole("textbox", { name: "Slice" }).fill("1");
  await page.keyboard.press("Enter");
  await expect.poll(range).toEqual([-50, 43]);

  await kindling.inspect("specks");
  const canvas = inspector.locator(".picture canvas").first();
  await expect.poll(async () => (await pixelCounts(canvas, "#1fe6ff"))[0]).toBeGreaterThanOrEqual(100 * 16);
});
