import type { Locator } from "@playwright/test";
import { expect, test } from "./support/fixtures.ts";
import type { Kindling } from "./support/kindling.ts";

const NAN = "255,31,214";
/** The top of viridis. */
const HIGHEST = "253,231,37";

/** How many pixels of a canvas have each colour. */
function colourCounts(canvas: Locator): Promise<Record<string, number>> {
  return canvas.evaluate((element: HTMLCanvasElement) => {
    const { data } = element.getContext("2d")!.getImageData(0, 0, element.width, element.height);
    const counts = new Map<number, number>();
    for (const pixel of new Uint32Array(data.buffer)) counts.set(pixel, (counts.get(pixel) ?? 0) + 1);
    return Object.fromEntries(
      [...counts].map(([pixel, count]) => [[pixel & 255, (pixel >> 8) & 255, (pixel >> 16) & 255], count]),
    );
  });
}

function colourAt(canvas: Locator, points: number[][]): Promise<number[][]> {
  return canvas.evaluate(
    (element: HTMLCanvasElement, points) =>
      points.map(([x, y]) => [...element.getContext("2d")!.getImageData(x, y, 1, 1).data.slice(0, 3)]),
    points,
  );
}

async function inspect({ inspector, variables, page }: Kindling, name: string) {
  const restore = inspector.getByRole("button", { name: /^Restore/ });
  if (await restore.isVisible()) await restore.click();
  await variables.getByText(name, { exact: true }).click();
  await inspector.getByRole("button", { name: /^Maximise/ }).click();
  const grid = inspector.getByRole("grid");
  const cells = grid.getByRole("gridcell");
  await expect(grid).toHaveAttribute("aria-busy", "false");
  const press = async (...keys: string[]) => {
    await grid.focus();
    for (const key of keys) await page.keyboard.press(key);
  };
  await press("Control+0");
  await expect(cells.first()).toBeVisible();
  return {
    grid,
    cells,
    press,
    picture: inspector.locator("[data-picture]"),
    minimap: inspector.getByRole("img", { name: "Minimap" }),
    value: inspector.getByRole("status", { name: "Value" }),
    detail: inspector.locator(".heatmap-detail"),
    fit: async () => {
      await press("f");
      await expect(inspector.getByRole("button", { name: "Zoom back in" })).toBeVisible();
      await expect(grid).toHaveAttribute("aria-busy", "false");
    },
  };
}

test("a spike and a NaN survive every zoom, and narrow ramps are gradients", async ({ open }) => {
  const kindling = await open(`
    const x = torch.zeros([6001, 6001], { dtype: "float32" }); x[6000, 6000] = 5; x[5990, 5970] = NaN
    const steps = torch.linspace(0, 1, 400).expand(400, 400)
    const tiny = steps * 9e-300 + 1e-300, close = steps * 1e-12 + 1`);
  await kindling.run(0);
  const x = await inspect(kindling, "x");
  const hasBoth = (canvas: Locator) =>
    expect
      .poll(async () => {
        const counts = await colourCounts(canvas);
        return { nan: NAN in counts, spike: HIGHEST in counts };
      })
      .toEqual({ nan: true, spike: true });
  await x.press("Control+End");
  await expect(x.value).toHaveText("[6000, 6000] = 5");
  await expect.poll(async () => (await colourCounts(x.minimap))[NAN]).toBeGreaterThan(0);
  await x.press("_", "_", "_");
  const zoomBack = kindling.inspector.getByRole("button", { name: "Zoom back in" });
  for (let step = 0; step < 9; step++) {
    const before = await x.picture.screenshot();
    const wasFitted = await zoomBack.isVisible();
    await x.press("_");
    if (!wasFitted) await expect.poll(async () => before.equals(await x.picture.screenshot())).toBe(false);
    await expect(x.grid).toHaveAttribute("aria-busy", "false");
    await hasBoth(x.picture);
  }
  await expect(zoomBack).toBeVisible();
  await expect(x.detail).toHaveText(/^Pixel \[.+\]: (0 … )?5$/);
  await x.press("f");
  await expect(x.cells.last()).toHaveText("5");

  for (const name of ["tiny", "close"]) {
    const ramp = await inspect(kindling, name);
    await expect.poll(async () => new Set((await ramp.cells.allTextContents()).slice(0, 4)).size).toBe(4);
    await ramp.fit();
    const points = [60, 130, 200, 270, 340].map((across) => [across, 100]);
    const isRising = async () =>
      (await colourAt(ramp.picture, points)).every(
        (colour, order, all) => order === 0 || colour[1] > all[order - 1][1] + 10,
      );
    await expect.poll(isRising).toBe(true);
  }
});

test("keys, pointer and scroll bar reach exact values on an axis of a billion", async ({ open }) => {
  const kindling = await open(`
    const long = torch.zeros([1e9], { dtype: "uint8" }); long[999999999] = 7; long[123456789] = 3
    const big = torch.arange(0, 6000, { dtype: "int64" }).reshape(100, 60); big[1, 1] = 9007199254740993n`);
  const { page, inspector } = kindling;
  await kindling.run(0);

  const big = await inspect(kindling, "big");
  const cell = (text: string) => big.grid.getByRole("gridcell", { name: text, exact: true });
  await cell("9007199254740993").hover();
  await expect(big.value).toHaveText("[1, 1] = 9007199254740993");
  await cell("60").dragTo(cell("182"));
  await expect(big.grid.getByRole("gridcell", { selected: true })).toHaveCount(9);
  await big.press("Shift+ArrowDown");
  await expect(big.detail).toHaveText("Selected [1:5, :3]: 12 elements");
  await expect(big.grid).toHaveAttribute("aria-activedescendant", (await cell("242").getAttribute("id"))!);
  await big.grid.getByRole("columnheader", { name: "2", exact: true }).click();
  await expect(big.detail).toHaveText("Selected [:, 2]: 100 elements");
  await inspector.getByRole("textbox", { name: "Slice" }).fill("::-10, 5::2");
  await page.keyboard.press("Enter");
  await expect(big.grid.getByRole("rowheader").nth(1)).toHaveText("89");
  await expect(big.grid.getByRole("columnheader").nth(1)).toHaveText("7");
  await expect(big.cells.first()).toHaveText("5945");

  const long = await inspect(kindling, "long");
  await inspector.getByRole("textbox", { name: "Go to index" }).fill("123456789");
  await page.keyboard.press("Enter");
  await expect(long.grid.getByRole("row").filter({ hasText: "123456789" }).getByRole("gridcell")).toHaveText(
    "3",
  );
  const bar = (await inspector.locator(".heatmap-scroll.y").boundingBox())!;
  await page.mouse.click(bar.x + 5, bar.y + bar.height - 2);
  await expect(long.grid.getByRole("rowheader").last()).toHaveText("999999999");
  await expect(long.cells.last()).toHaveText("7");
  await long.cells.last().hover();
  await page.mouse.wheel(0, -22 * 100);
  await expect(long.grid.getByRole("rowheader").last()).toHaveText("999999899");
  await expect.poll(async () => (await colourCounts(long.minimap))[HIGHEST]).toBeGreaterThan(0);
  await long.fit();
  expect((await colourCounts(long.picture))[HIGHEST]).toBeGreaterThan(0);
});

test("a sheet and an image open whole, and zoom to their numbers", async ({ open }) => {
  const kindling = await open(`
    const filters = torch.arange(0, 512 * 9).reshape(512, 3, 3)
    const photo = torch.zeros([3, 200, 200], { dtype: "uint8" }); photo[0] = 255; photo[1, 100:] = 128`);
  await kindling.run(0);

  const filters = await inspect(kindling, "filters");
  await kindling.inspector.getByLabel("Sheet").click();
  await expect.poll(async () => (await colourCounts(filters.picture))[HIGHEST]).toBeGreaterThan(9);
  await expect(filters.cells).toHaveCount(0);
  await filters.press("ArrowRight", "ArrowRight", "ArrowRight");
  await expect(filters.value).toHaveText("[1, 0, 0] = 9");
  await filters.press("Control+End", "f");
  await expect(filters.grid.getByRole("gridcell", { selected: true })).toHaveText("4607");

  const photo = await inspect(kindling, "photo");
  await kindling.inspector.getByLabel("Image").click();
  await expect
    .poll(async () => Object.keys(await colourCounts(photo.picture)))
    .toEqual(expect.arrayContaining(["255,0,0", "255,128,0"]));
  await photo.press("Control+End", "f");
  await expect(photo.value).toHaveText("[:, 199, 199] = 255, 128, 0");
  await expect(photo.cells.last()).toHaveText("255, 128, 0");
});
