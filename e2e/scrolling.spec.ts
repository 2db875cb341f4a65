import { expect, test } from "./support/fixtures.ts";

const FILLER = Array<string>(20).fill("1");

test("an output takes the wheel only once it has the focus", async ({ open }) => {
  const kindling = await open(
    "torch.zeros(1000, 3)",
    "torch.zeros(1).expand(1e9, 1)",
    "console.log('line\\n'.repeat(500))",
    ...FILLER,
  );
  const { page } = kindling;
  const scrolled = () => page.locator(".cells").evaluate(({ scrollTop }) => scrollTop);
  await kindling.runAll();

  for (const output of [kindling.grid(0), kindling.grid(1), kindling.output(2).locator(".output-stream")]) {
    await output.hover();
    const before = await scrolled();
    await page.mouse.wheel(0, 22);
    await expect.poll(scrolled).toBe(before + 22);
    await page.mouse.wheel(0, -22);
    await expect.poll(scrolled).toBe(before);
  }
  const firstRow = kindling.grid(0).getByRole("rowheader").first();
  await expect(firstRow).toHaveText("0");
  await kindling.grid(0).getByRole("gridcell").first().click();
  await page.mouse.wheel(0, 44);
  await expect(firstRow).toHaveText("2");
});

test("Shift+Enter keeps the result and the caret on screen", async ({ open }) => {
  const slowGrid = "await new Promise((go) => setTimeout(go, 100)); torch.zeros(50, 3)";
  const kindling = await open(...Array<string>(4).fill(slowGrid));
  for (let index = 0; index < 4; index++) {
    await expect(kindling.cells.nth(index).getByRole("textbox")).toBeFocused();
    await kindling.page.keyboard.press("Shift+Enter");
    await expect(kindling.grid(index).getByRole("gridcell").last()).toBeInViewport();
    await expect(kindling.cells.nth(index + 1).locator(".view-line")).toBeInViewport();
  }
});

test("a failed Run all brings its error into view", async ({ open }) => {
  const kindling = await open(...Array<string>(60).fill("torch.zeros(3, 3)"), "missing", ...FILLER);
  await kindling.runAll();
  await expect(kindling.output(60).getByText("missing is not defined")).toBeInViewport();
});
