import type { Locator } from "@playwright/test";
import { decode } from "fast-png";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, testWithOwnApp } from "./support/fixtures.ts";

const BLUE = [0x3f, 0x8f, 0xe4];
const YELLOW = [0xef, 0xb1, 0x18];

/** How many pixels of a canvas have about this colour, within its top `share`. */
function countPixels(figure: Locator, colour: number[], share = 1) {
  return figure.locator("canvas").evaluate(
    (canvas: HTMLCanvasElement, { colour, share }) => {
      const { data } = canvas.getContext("2d")!.getImageData(0, 0, canvas.width, canvas.height * share);
      let count = 0;
      for (let at = 0; at < data.length; at += 4) {
        if (data[at + 3] > 60 && colour.every((level, channel) => Math.abs(data[at + channel] - level) < 24))
          count++;
      }
      return count;
    },
    { colour, share },
  );
}

async function rangesOf(chart: Locator) {
  await expect(chart).toHaveAttribute("aria-busy", "false");
  return (await chart.getAttribute("aria-label"))!.match(/-?\d[\d.e-]*/g)!.map(Number);
}

/** The page's coordinates of a pair of values. */
async function placeOf(chart: Locator, x: number, y: number): Promise<[number, number]> {
  const [left, right, bottom, top] = await rangesOf(chart);
  const box = (await chart.locator(".u-over").boundingBox())!;
  return [
    box.x + (box.width * (x - left)) / (right - left),
    box.y + (box.height * (top - y)) / (top - bottom),
  ];
}

test("a million points keep their spike, and can be read, zoomed, hidden and exported", async ({
  open,
  folder,
}) => {
  const kindling = await open(
    `const y = torch.rand(1_000_000).float(); y[654_321] = 9.1; y[:3] = NaN;
plot({ noise: y, "<b>level</b>": torch.full([1_000_000], 2.1) }, { title: "<i>Run</i>" })`,
    "const dots = torch.rand(1_000_000, 2); dots[777] = torch.tensor([0.525, 9.3]); scatter(dots)",
  );
  const { page } = kindling;
  await kindling.run(0);
  const figure = kindling.output(0).getByRole("figure");
  const chart = figure.getByRole("application");
  await expect(figure).toContainText("<i>Run</i>");
  await expect(figure.getByRole("note")).toHaveText("Not drawn: 3 NaN");
  await expect.poll(() => countPixels(figure, BLUE, 0.4)).toBeGreaterThan(50);
  await page.mouse.move(...(await placeOf(chart, 654_321, 9)));
  await expect(figure.getByRole("row").first().getByRole("cell")).toHaveText(["654321", "9.1"]);

  const whole = await rangesOf(chart);
  await page.mouse.move(...(await placeOf(chart, 100_000, 5)));
  await page.mouse.down();
  await page.mouse.move(...(await placeOf(chart, 300_000, 5)), { steps: 3 });
  await page.mouse.up();
  await expect.poll(async () => (await rangesOf(chart))[3]).toBeLessThan(2.2);
  const span = async () => {
    const [left, right] = await rangesOf(chart);
    return Math.round((right - left) / 10_000);
  };
  expect(await span()).toBe(20);
  await page.mouse.wheel(0, -300);
  await expect.poll(span).toBe(10);
  await chart.press("-");
  await expect.poll(span).toBe(15);

  expect(await countPixels(figure, YELLOW)).toBeGreaterThan(300);
  await figure.getByRole("button", { name: "<b>level</b>" }).click();
  await expect.poll(() => countPixels(figure, YELLOW)).toBe(0);
  const path = join(folder, "run.png");
  await kindling.answerDialogs({ save: path });
  await kindling.button("Export as PNG").click();
  await expect.poll(() => existsSync(path)).toBe(true);
  const { data, width } = decode(readFileSync(path));
  const has = (colour) => Buffer.from(data).includes(Buffer.from([...colour, 255]));
  expect([width > 1120, has(BLUE), has(YELLOW)]).toEqual([true, true, false]);
  await chart.press("0");
  await expect.poll(() => rangesOf(chart)).toEqual(whole);

  await page.emulateMedia({ colorScheme: "dark" });
  await expect.poll(() => countPixels(figure, [0xa6, 0xa4, 0xa3])).toBeGreaterThan(100);

  await kindling.run(1);
  const cloud = kindling.output(1).getByRole("figure");
  await cloud.scrollIntoViewIfNeeded();
  await expect.poll(() => countPixels(cloud, BLUE, 0.4)).toBe(9);
  await page.mouse.move(...(await placeOf(cloud.getByRole("application"), 0.525, 9.3)));
  await expect(cloud.getByRole("cell")).toHaveText(["0.525", "9.3"]);
});

testWithOwnApp(
  "a plot grows in a loop and holds its zoom, and pictures outlast a restart and the app",
  async ({ open, launch, folder }) => {
    const kindling = await open(
      "const picture = torch.tensor([[0, 1], [2, 3.5]]); imshow(picture, { cmap: 'gray' }); picture.fill_(0); undefined",
      `const live = plot();
for (let step = 0; ; step++) {
  live.push({ loss: torch.tensor(1 / (step + 1)) });
  for (const start = Date.now(); Date.now() - start < 5; ) torch.ones(1);
}`,
    );
    const { page } = kindling;
    await kindling.run(0);
    const image = kindling.output(0).getByRole("figure");
    await expect(image.getByRole("img", { name: "Colour bar: 0 to 3.5" })).toBeVisible();
    for (const name of ["Rows", "Columns"])
      await expect(image.getByRole("group", { name }).locator("span")).toHaveText(["0", "1"]);
    expect(await countPixels(image, [255, 255, 255])).toBe(1);
    await image.locator("canvas").click({ position: { x: 300, y: 300 } });
    await expect(kindling.inspector.getByRole("gridcell").last()).toContainText("3.5");
    await image.locator("canvas").hover({ position: { x: 5, y: 200 } });
    await expect(image).toContainText("[1, 0] = 2");

    await kindling.start(1);
    const figure = kindling.output(1).getByRole("figure");
    const chart = figure.getByRole("application");
    const count = async () => Number((await figure.getAttribute("aria-label"))!.replace(/\D/g, ""));
    const across = async () =>
      (await chart.getAttribute("aria-label"))?.match(/^x from (\S+) to (\S+),/)?.slice(1);
    await figure.scrollIntoViewIfNeeded();
    await expect.poll(async () => Number((await across())?.[1])).toBeGreaterThan(50);
    await chart.press("+");
    const [zoomed, before] = [await across(), await count()];
    await expect.poll(count).toBeGreaterThan(before + 100);
    expect(await across()).toEqual(zoomed);

    await kindling.button("Restart").click();
    await expect(kindling.output(0).getByRole("img", { name: "Image: 2 × 2" })).toBeVisible();
    await expect(kindling.output(1).getByRole("img", { name: /^Line plot: loss/ })).toBeVisible();
    await expect.poll(() => kindling.tensorBytes()).toBe(0);
    await kindling.menu("save");
    const path = join(folder, "test.ipynb");
    await expect.poll(() => readFileSync(path, "utf8").match(/image\/png/g)?.length).toBe(2);
    const stored = await page.locator(".output-image").last().getAttribute("src");
    await kindling.quit();
    const reopened = await launch(path);
    await expect(reopened.output(1).getByRole("img")).toHaveAttribute("src", stored!);
    for (const element of [reopened.output(1), reopened.output(1).getByRole("img")])
      await expect(element).toHaveCSS("opacity", "1");
  },
);

test("dots take their colours from a map, under a line in a colour of its own", async ({ open }) => {
  const kindling = await open(
    'scatter([0, 1, 2], [0, 3, 1], { c: [0.5, 1, 2.5] }).plot([0, 2], [1, 2], { color: "red" })',
  );
  await kindling.run(0);
  const figure = kindling.output(0).getByRole("figure");
  await expect(figure.getByRole("img", { name: "Colour bar: 0.5 to 2.5" })).toBeVisible();
  for (const colour of [
    [0x44, 0x01, 0x54],
    [0xfd, 0xe7, 0x25],
    [255, 0, 0],
  ])
    await expect.poll(() => countPixels(figure, colour)).toBeGreaterThan(15);
  await kindling.page.mouse.move(...(await placeOf(figure.getByRole("application"), 1, 3)));
  await expect(figure.getByRole("cell")).toHaveText(["1", "3", "c = 1"]);
});
