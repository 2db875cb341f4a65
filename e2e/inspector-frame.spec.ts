import { expect, test } from "./support/fixtures.ts";

test("any rank: dimensions are chosen, scrubbed, played and typed, and outlast a re-run", async ({
  open,
}) => {
  const kindling = await open(
    "let x = torch.arange(120).reshape(2, 3, 4, 5).int(), w = torch.arange(384).int().reshape(1, 384, 1, 1)",
    "x = x + 1000",
  );
  const { page, inspector } = kindling;
  const values = inspector.getByRole("gridcell");
  const slice = inspector.getByRole("textbox", { name: "Slice" });
  await kindling.run(0);
  await kindling.inspect("w");
  await expect(slice).toHaveValue("[0, :, 0, 0]");
  await expect(values.nth(5)).toHaveText("5");

  await kindling.inspect("x");
  await expect(slice).toHaveValue("[0, 0, :, :]");
  await inspector.getByRole("slider", { name: "Scrub dimension 1" }).fill("2");
  await expect(values.first()).toHaveText("40");
  await inspector.getByRole("combobox", { name: "Show dimension 0 as" }).selectOption("Columns");
  await expect(values).toHaveText(["40", "100", "45", "105", "50", "110", "55", "115"]);

  await slice.fill("x[1, 7]");
  await slice.press("Enter");
  await expect(inspector.getByRole("alert")).toHaveText("Index 7 is outside dimension 1, which has size 3.");
  await slice.fill("x[1, 0, 1:3, ::-2]");
  await slice.press("Enter");
  await expect(values).toHaveText(["69", "67", "65", "74", "72", "70"]);
  await expect(inspector.getByRole("grid").getByRole("columnheader")).toHaveText(["4", "2", "0"]);
  await page.keyboard.press("]");
  await expect(values.first()).toHaveText("89");
  await kindling.run(1);
  await expect(values.first()).toHaveText("1089");

  await kindling.button("Play dimension 0").click();
  // It goes round, so a look at even intervals could always meet the same frame.
  await page.waitForFunction((field) => field.value === "[0, 1, 1:3, ::-2]", await slice.elementHandle());
  await inspector.getByRole("grid").press("g");
  await page.keyboard.type("1, 2, 3, -1\n");
  await expect(inspector.getByRole("gridcell", { selected: true })).toHaveText("1119");
  await expect(kindling.button("Play dimension 0")).toBeVisible();

  await page.keyboard.press("m");
  await expect.poll(async () => (await inspector.boundingBox())!.x).toBe(0);
  await expect(kindling.button("Run all")).toBeHidden();
  await page.keyboard.press("Escape");
  await expect(kindling.button("Run all")).toBeVisible();
});

test("the memory view shows what a view touches, and who shares it", async ({ open }) => {
  const kindling = await open(
    "const base = torch.zeros(4, 6).float(), part = base[1:3, ::2], other = torch.zeros(3), model = { t: base.t() }",
  );
  const { inspector } = kindling;
  await kindling.run(0);
  await kindling.inspect("part");
  await kindling.button("Memory").click();
  const memory = inspector.getByRole("region", { name: "Memory" });
  await expect(memory.getByRole("definition")).toHaveText([
    "[2, 3] 6 elements",
    "[6, 2] not contiguous",
    "6",
    "24 B",
    "96 B 24 elements",
  ]);
  const touched = await memory
    .getByRole("img", { name: "The whole storage" })
    .locator("i")
    .evaluateAll((boxes) => boxes.flatMap((box, at) => (box.dataset.touched === "true" ? at : [])));
  expect(touched).toEqual([6, 8, 10, 12, 14, 16]);
  await expect(memory.getByRole("button")).toHaveText(["base 4 × 6", "model.t 6 × 4"]);
  await kindling.button("Inspect model.t").click();
  await expect(memory).toContainText("[1, 6] not contiguous: column-major");
});

test("two tensors compare in linked views, with a tolerance and a jump to the worst", async ({ open }) => {
  const kindling = await open(
    "const a = torch.ones(3, 400, 500), b = a.clone(); b[2, 300, 400] = 5; b[0, 1, :10] = 1.001",
    "b[2, 300, 400] = 1",
  );
  const { inspector } = kindling;
  await kindling.run(0);
  await kindling.inspect("a");
  await inspector.getByRole("combobox", { name: "Compare with" }).selectOption("b");
  const difference = inspector.getByRole("group", { name: "Difference" });
  await expect(difference).toContainText("11 of 600,000 outside |A−B|/|A| 0.005164");
  await difference.getByLabel("atol").fill("0.01");
  await expect(difference).toContainText("1 of 600,000 outside");
  await kindling.button("Go to the worst: 4 at [2, 300, 400]").click();
  await expect(inspector.getByRole("gridcell", { selected: true })).toHaveText([/^1/, /^5/, /^-4/]);

  await kindling.button("Restore the inspector").click();
  await kindling.run(1);
  await expect(difference).toContainText("0 of 600,000 outside");
});

test("an edit is neither overtaken by a run, nor lost while its tensor grows", async ({ open }) => {
  const kindling = await open(
    "let e = torch.zeros(3, 3)",
    "Number(e.sum())",
    "for (;;) { e = torch.cat([e, torch.ones(1, 3)]); await new Promise((go) => setTimeout(go, 50)); }",
  );
  const { page, inspector } = kindling;
  const grid = inspector.getByRole("grid");
  await kindling.run(0);
  await kindling.inspect("e");
  await expect(grid).toBeFocused();
  await page.keyboard.type("42");
  await kindling.run(1);
  await expect(kindling.output(1)).toHaveText("42");

  await kindling.start(2);
  await grid.press("7");
  const before = await grid.getAttribute("aria-rowcount");
  await expect(grid).not.toHaveAttribute("aria-rowcount", before!);
  await page.keyboard.type("5\n");
  await expect(grid.getByRole("gridcell").first()).toHaveText("75");
});
