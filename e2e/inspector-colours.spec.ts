import type { Locator } from "@playwright/test";
import { expect, test } from "./support/fixtures.ts";
import type { Kindling } from "./support/kindling.ts";

const MAGENTA = "255,31,214";
const LINE_BLUE = "63,143,228";

function partsOf({ inspector, page }: Kindling) {
  return {
    bar: inspector.getByRole("img", { name: "Colour bar" }),
    press: (name: string) => inspector.getByRole("button", { name, exact: true }).click(),
    type: async (name: string, text: string) => {
      await inspector.getByRole("textbox", { name, exact: true }).fill(text);
      await page.keyboard.press("Enter");
    },
    figure: (name: string) =>
      inspector
        .getByRole("row")
        .filter({ has: page.getByRole("rowheader", { name, exact: true }) })
        .getByRole("cell"),
  };
}

function inspect(kindling: Kindling, cell: number) {
  return kindling.output(cell).getByRole("button", { name: "Show in the inspector" }).click();
}

/** The opaque colours of a canvas, each with the box of its pixels, in CSS pixels. */
function coloursOf(canvas: Locator) {
  return canvas.evaluate((element: HTMLCanvasElement) => {
    const { data, width } = element.getContext("2d")!.getImageData(0, 0, element.width, element.height);
    const boxes: Record<string, { left: number; right: number; top: number }> = {};
    for (let pixel = 0; pixel < data.length / 4; pixel++) {
      if (data[4 * pixel + 3] < 255) continue;
      const [x, y] = [(pixel % width) / devicePixelRatio, Math.floor(pixel / width) / devicePixelRatio];
      const box = (boxes[data.subarray(4 * pixel, 4 * pixel + 3).join()] ??= { left: x, right: x, top: y });
      [box.left, box.right] = [Math.min(box.left, x), Math.max(box.right, x)];
    }
    return boxes;
  });
}

test("a range follows the slice, is set in each way, and holds when locked", async ({ open }) => {
  const kindling = await open(
    "const x = torch.arange(2002).double().reshape(2, 7, 143); x[1, 0, 5] = NaN; x[1, 0, 6] = Infinity; x",
    "torch.linspace(1e-300, 1e-299, 4096).reshape(64, 64)",
    "torch.linspace(1, 1 + 1e-12, 4096).reshape(64, 64)",
  );
  await kindling.runAll();
  const { inspector, page } = kindling;
  const { bar, press, type } = partsOf(kindling);
  const expectBar = (text: string | RegExp) =>
    expect(bar).toHaveAttribute("aria-label", typeof text === "string" ? `Colour bar: ${text}` : text);

  await inspect(kindling, 0);
  await press("Colours");
  await expectBar("0 to 1000, linear");
  await press("Log");
  await expectBar("1 to 1000, log, ≤0");
  await type("Low", "-1");
  await expect(inspector.getByRole("alert")).toContainText("above zero");
  await page.keyboard.press("Escape");
  await press("Linear");
  await press("5%");
  await expectBar("≤ 50 to ≥ 950, linear");
  await press("None");
  await press("Whole tensor");
  await expectBar("0 to 2001, linear");
  await type("Slice", "1");
  await expectBar("0 to 2001, linear, +Inf, NaN");
  expect(await coloursOf(bar)).toHaveProperty([MAGENTA]);

  await type("High", "1500");
  await type("Slice", "0");
  await kindling.typeInto(0, "torch.arange(2002).double().reshape(2, 7, 143) * 2");
  await kindling.run(0);
  await expectBar("0 to ≥ 1500, linear");
  await press("Unlock the range");
  await expectBar("0 to 4002, linear");

  await inspector.getByRole("slider", { name: "Low end" }).press("PageUp");
  await expectBar("≤ 500.25 to 4002, linear");
  const histogram = inspector.getByRole("group", { name: "Histogram", exact: true });
  const { width } = (await histogram.boundingBox())!;
  await histogram.dragTo(histogram, {
    sourcePosition: { x: 0.3 * width, y: 9 },
    targetPosition: { x: 0.45 * width, y: 9 },
  });
  await expectBar(/≤ 1(19|20)\d(\.\d)? to ≥ 1(79|80)\d/);

  for (const [cell, ends] of [
    [1, "1e-300 to 1e-299"],
    [2, "1 to 1.000000000001"],
  ] as const) {
    await inspect(kindling, cell);
    await expectBar(`${ends}, linear`);
    expect(Object.keys(await coloursOf(bar)).length).toBeGreaterThan(200);
  }
});

test("statistics are exact for each scope, and lead to their elements", async ({ open }) => {
  const kindling = await open(
    "const x = torch.arange(24).double().reshape(2, 3, 4); x[1, 0, 1] = NaN; x[1, 2, 0] = -Infinity; x",
    "torch.tensor([[9007199254740993n, 0n], [0n, -9223372036854775807n]])",
  );
  await kindling.runAll();
  const { inspector } = kindling;
  const { figure, press } = partsOf(kindling);
  const value = inspector.getByRole("status", { name: "Value" });

  await inspect(kindling, 0);
  await expect(figure("Count")).toHaveText(["24", "12"]);
  await expect(figure("Mean")).toHaveText(["11.045", "5.5"]);
  await expect(figure("NaN")).toHaveText(["1", "0"]);
  await press("Line");
  await press("Go to max");
  await expect(value).toHaveText("[0, 0, 3] = 3");
  await inspector.getByRole("application").press("Shift+ArrowLeft");
  await expect(figure("Min")).toHaveText(["0", "0", "2"]);
  await press("Tensor");
  await press("Exact");
  await expect(figure("Mean")).toHaveText([/^11\.04545454545454\d$/]);
  for (const [jump, found] of [
    ["the next NaN", "[1, 0, 1] = NaN"],
    ["the next -Inf", "[1, 2, 0] = -Infinity"],
    ["max", "[1, 2, 3] = 23"],
  ]) {
    await press(`Go to ${jump}`);
    await expect(value).toHaveText(found);
  }

  await inspect(kindling, 1);
  await expect(figure("Max")).toHaveText(["9007199254740993"]);
  await expect(figure("Min")).toHaveText(["-9223372036854775807"]);
  await inspector.getByRole("group", { name: "Histogram", exact: true }).press("ArrowRight");
  await expect(inspector.getByRole("status", { name: "Bin" })).toHaveText(/^1 at -9\.2/);
});

test("a line shows one spike and one NaN among ten million, and finds them", async ({ open }) => {
  const kindling = await open("const x = torch.zeros(1e7).float(); x[7654321] = 0.1; x[2500003] = NaN; x");
  await kindling.runAll();
  const { inspector, page } = kindling;
  const { press, type } = partsOf(kindling);
  const plot = inspector.getByRole("application");
  const canvas = plot.locator("[data-picture]");
  const value = inspector.getByRole("status", { name: "Value" });

  await inspect(kindling, 0);
  await press("Line");
  await expect.poll(() => coloursOf(canvas)).toHaveProperty([MAGENTA]);
  const { [LINE_BLUE]: line, [MAGENTA]: mark } = await coloursOf(canvas);
  const xOf = (fraction: number) => line.left + fraction * (line.right + 1 - line.left);
  expect(Math.abs((mark.left + mark.right) / 2 - xOf(0.25))).toBeLessThan(2);
  expect(line.top).toBeLessThan(20);

  await plot.hover({ position: { x: xOf(0.25), y: mark.top } });
  await expect(value).toHaveText("[2500003] = NaN");
  await plot.click({ position: { x: xOf(0.7654), y: line.top } });
  await page.mouse.wheel(0, -1000);
  await expect.poll(() => coloursOf(canvas)).not.toHaveProperty([MAGENTA]);
  await page.mouse.move(0, 0);
  await expect(value).toHaveText("[7654321] = 0.1");

  await type("Go to index", "2500004");
  await expect(value).toHaveText("[2500004] = 0");
  await expect.poll(async () => Object.keys(await coloursOf(canvas))).toContain(MAGENTA);
  await plot.press("End");
  await expect(value).toHaveText("[9999999] = 0");
  await plot.press("f");
  await expect.poll(async () => (await coloursOf(canvas))[MAGENTA]).toEqual(mark);
});
