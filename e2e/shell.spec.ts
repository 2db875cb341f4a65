import { expect, test } from "./support/fixtures.ts";
import { notebookText } from "./support/notebooks.ts";

test("variables and results open in a resizable inspector, which follows a new run", async ({ open }) => {
  const kindling = await open(
    "const rate = 0.5; let x = torch.arange(6000).reshape(60, 100).float()[1:, ::2]; x.t()",
    "x = torch.ones(3)",
  );
  const { page, inspector, variables } = kindling;
  await kindling.run(0);

  await expect(variables.getByRole("treeitem")).toHaveText(["rate 0.5", "x 59×50 float32 11.5 KiB"]);
  await variables.getByRole("treeitem", { name: /float/ }).click();
  await expect(inspector).toContainText("59 × 50 float32");
  await expect(inspector.getByRole("row", { name: "Max" })).toHaveText("Max5998");
  await inspector.locator("[role=grid][aria-rowcount]").press("Control+0");
  await expect(inspector.getByRole("gridcell").first()).toHaveText("100");

  const columns = inspector.getByRole("grid").getByRole("columnheader");
  const before = await columns.count();
  await page.getByRole("separator", { name: "Resize the inspector" }).focus();
  for (let press = 0; press < 3; press++) await page.keyboard.press("ArrowLeft");
  await expect.poll(() => columns.count()).toBeGreaterThan(before);

  await kindling.run(1);
  await expect(inspector.getByRole("gridcell")).toHaveText(["1", "1", "1"]);
  await kindling.grid(0).click();
  await expect(inspector).toContainText("Result [1]");
  await expect(inspector).toContainText("50 × 59 float32");
});

test("the files pane shows the notebook's folder and opens its notebooks", async ({ write, open }) => {
  write("runs/run 10.ipynb", notebookText(["10"]));
  write("runs/run 9.ipynb", notebookText(["9"]));
  const kindling = await open(
    `(await import("node:fs")).writeFileSync(import.meta.dirname + "/<b>.txt", "abc")`,
  );
  const { page, files } = kindling;

  await kindling.run(0);
  await expect(files.getByRole("treeitem")).toHaveText(["runs", "test.ipynb", "<b>.txt 3 B"]);
  await files.getByRole("treeitem", { name: "test.ipynb" }).click();
  await files.getByRole("treeitem", { name: "runs" }).click();
  await files.getByRole("treeitem", { name: "run 9.ipynb" }).click();
  await expect(page.getByRole("tab")).toHaveText(["test.ipynb", "run 9.ipynb"]);
  await expect(files.getByRole("treeitem")).toHaveText([
    "runs",
    "run 9.ipynb",
    "run 10.ipynb",
    "test.ipynb",
    "<b>.txt 3 B",
  ]);
  await expect(page).toHaveTitle("run 9.ipynb – Kindling");
});

test("the status bar reports the engine, and the colours follow the system", async ({ open }) => {
  const kindling = await open("torch.setNumThreads(3); const x = torch.zeros(2 ** 23)");
  const { page } = kindling;
  await kindling.run(0);
  await expect(page.getByRole("contentinfo")).toHaveText(/Idle3 threadsOpenBLAS \w+.*Tensor memory 64 MiB/);

  const editor = page.locator(".lines-content");
  await page.emulateMedia({ colorScheme: "dark" });
  await expect(page.locator("body")).toHaveCSS("background-color", "rgb(27, 27, 29)");
  await expect(editor).toHaveCSS("background-color", "rgb(35, 35, 38)");
  await page.emulateMedia({ colorScheme: "light" });
  await expect(page.locator("body")).toHaveCSS("background-color", "rgb(255, 255, 255)");
  await expect(editor).toHaveCSS("background-color", "rgb(248, 247, 245)");
});

test("the inspector is a rail until it is wanted, and never breaks a number", async ({ open }) => {
  const kindling = await open("const x = torch.tensor([-1.2345678901234567e-100, 1])");
  const { inspector, variables } = kindling;
  // The rail and the open pane are two elements, and one may replace the other between finding it and measuring it.
  const width = () =>
    kindling.page.evaluate(
      () => document.querySelector('section[aria-label="Inspector"]')!.getBoundingClientRect().width,
    );
  await kindling.run(0);
  expect(await width()).toBeLessThan(40);

  await variables.getByRole("treeitem", { name: /float/ }).click();
  await expect.poll(width).toBeGreaterThan(400);
  await kindling.electron.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].setSize(860, 480));
  await expect.poll(width).toBeLessThan(340);
  await expect(variables.getByRole("treeitem", { name: /float/ })).toBeInViewport();
  await kindling.button("Exact").click();
  const least = inspector.getByRole("table").getByText("-1.2345678901234567e-100");
  await least.scrollIntoViewIfNeeded();
  await expect(least).toBeInViewport({ ratio: 1 });
  expect(
    await least.evaluate((value) => [value.clientHeight, value.scrollWidth - value.clientWidth]),
  ).toEqual([19, 0]);

  await kindling.button("Hide the inspector").click();
  await expect.poll(width).toBeLessThan(40);
  await kindling.button("Show the inspector").click();
  await expect(least).toBeVisible();
});

test("the inspector and the variables follow a loop that rebinds them", async ({ open }) => {
  const kindling = await open("let w = torch.zeros(500, 500), step = 0", "for (;;) { w = w + 1; step++; }");
  const { page, inspector, variables } = kindling;
  await kindling.run(0);
  await variables.getByRole("treeitem", { name: /float/ }).click();
  await inspector.locator("[role=grid][aria-rowcount]").press("Control+0");
  await page.keyboard.press("Control+End");
  await kindling.start(1);

  const shown = async () => Number(await inspector.getByRole("gridcell").last().textContent());
  for (let round = 0; round < 4; round++) {
    const before = await shown();
    await expect.poll(shown).toBeGreaterThan(before);
  }
  await expect(variables.getByRole("treeitem").last()).toHaveText(/step [1-9]/);
  await expect(inspector.getByRole("grid").getByRole("rowheader").last()).toHaveText("499");
  await expect(kindling.kernelState).toHaveText("Busy");
  expect(await kindling.tensorBytes()).toBeLessThan(200e6);
});

test("Stop looks inactive while nothing runs, and Restart is away from it", async ({ open }) => {
  const kindling = await open("for (;;);");
  const stop = kindling.button("Stop");
  await expect(stop).toHaveCSS("opacity", "0.4");
  await expect(stop).toBeEnabled();
  await kindling.start(0);
  await expect(stop).toHaveCSS("opacity", "1");
  await expect(kindling.page.getByRole("toolbar").getByRole("button").last()).toHaveAccessibleName("Restart");
});
