import { expect, test } from "./support/fixtures.ts";
import type { Kindling } from "./support/kindling.ts";

function partsOf({ inspector }: Kindling) {
  const grid = inspector.getByRole("grid");
  return {
    grid,
    cells: grid.getByRole("gridcell"),
    zoomBack: inspector.getByRole("button", { name: "Zoom back in" }),
    /** The box of the picture's coloured pixels: its width over its height, and its share of the canvas. */
    measure: () =>
      inspector.locator("[data-picture]").evaluate((canvas: HTMLCanvasElement) => {
        const { data, width, height } = canvas
          .getContext("2d")!
          .getImageData(0, 0, canvas.width, canvas.height);
        const [rows, columns] = [new Set(), new Set()];
        for (let pixel = 0; pixel < width * height; pixel++) {
          const channels = data.subarray(4 * pixel, 4 * pixel + 3);
          // The top of viridis.
          if (channels.join() !== "253,231,37") continue;
          rows.add(Math.floor(pixel / width));
          columns.add(pixel % width);
        }
        return { aspect: columns.size / rows.size, share: (rows.size * columns.size) / (width * height) };
      }),
  };
}

test("a large tensor opens fitted, and the next takes its zoom, and its place if it has that shape", async ({
  open,
}) => {
  const kindling = await open(`
    const a = torch.arange(60000).reshape(2, 100, 300), b = a + 100000, other = torch.arange(9000).reshape(90, 100)
    const small = torch.eye(3).int(), points = torch.arange(2000).reshape(1000, 2)`);
  const { inspector, page } = kindling;
  const { grid, cells, zoomBack } = partsOf(kindling);
  const selected = grid.getByRole("gridcell", { selected: true });
  await kindling.run(0);
  await kindling.inspect("a");
  await expect(zoomBack).toBeVisible();
  await inspector.getByRole("textbox", { name: "Go to index" }).fill("1, 50, 200");
  await page.keyboard.press("Enter");
  await expect(selected).toHaveText("45200");

  await kindling.inspect("other");
  await expect(cells.first()).toHaveText("0");
  await kindling.inspect("b");
  await expect(selected).toHaveText("145200");
  await grid.press("f");
  await expect(zoomBack).toBeVisible();
  await kindling.inspect("small");
  await expect(cells).toHaveText([..."100010001"]);
  await kindling.inspect("points");
  await expect(cells.nth(3)).toHaveText("3");
  await kindling.inspect("other");
  await expect(zoomBack).toBeVisible();
  await expect(cells).toHaveCount(0);
});

test("a wide matrix fills the pane, a volume keeps its proportions, and one control switches", async ({
  open,
}) => {
  const kindling = await open(`
    function filled(...shape) { const x = torch.ones(shape); x[..., 0, 0] = 0; return x }
    const millimetres = (count, step) => torch.label(torch.arange(count) * step, { units: "mm" })
    const wide = filled(500, 2000), cube = filled(5, 100, 300)
    const scan = torch.label(filled(50, 200), { coords: { z: millimetres(50, 4), x: millimetres(200, 0.5) } })`);
  const { grid, measure } = partsOf(kindling);
  const expectAspect = (aspect: number) =>
    expect.poll(async () => (await measure()).aspect / aspect).toBeCloseTo(1, 1);
  const expectFilled = () => expect.poll(async () => (await measure()).share).toBeGreaterThan(0.7);
  await kindling.run(0);
  await kindling.inspect("cube");
  await expectAspect(3);
  await kindling.inspect("scan");
  await expectAspect(0.5);
  await kindling.inspect("wide");
  await expectFilled();
  await kindling.button("Keep proportions").click();
  await expectAspect(4);
  await grid.press("Shift+F");
  await expectFilled();
});

test("a slice that is too large to read soon shows a sample, and says so", async ({ open }) => {
  const kindling = await open(
    "const x = torch.arange(2 ** 22).clamp(0, 1).float().asStrided([2 ** 21, 2 ** 21], [1, 1])",
  );
  await kindling.run(0);
  // Its rows overlap, so a scan of its 2^42 elements is always under way.
  await kindling.inspect("x");
  await expect(kindling.inspector.getByRole("note")).toContainText("from a sample");
  await expect.poll(async () => (await partsOf(kindling).measure()).share).toBeGreaterThan(0.3);
});
