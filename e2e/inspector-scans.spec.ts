import { expect, testWithOwnApp as test } from "./support/fixtures.ts";

test("an endless scan shows progress, holds up nothing, and can be cancelled, resumed and quit", async ({
  open,
}) => {
  const kindling = await open(
    // 2^42 elements, in rows that overlap.
    "torch.randn(2 ** 22).asStrided([2 ** 21, 2 ** 21], [1, 1])",
    "",
  );
  await kindling.run(0);
  const scan = kindling.output(0).getByRole("group", { name: "Range scan" });
  await expect(scan.getByRole("progressbar")).toBeVisible();

  await kindling.typeInto(1, "torch.tensor([3, NaN, -7, Infinity])");
  await kindling.run(1);
  await expect(kindling.output(1)).toContainText("min -7 max 3 1 NaN 1 +Inf");

  await scan.getByRole("button", { name: "Cancel" }).click();
  await expect(scan).toContainText("Cancelled");
  await scan.getByRole("button", { name: "Resume" }).click();
  await expect(scan.getByRole("progressbar")).toBeVisible();
});

test("while a whole tensor is read, its slice's figures do not stand in for its own", async ({ open }) => {
  const kindling = await open("const x = torch.randn(2 ** 24).asStrided([2 ** 23, 512, 512], [1, 3, 2]);");
  await kindling.run(0);
  await kindling.inspect("x");
  const { inspector } = kindling;
  await inspector.getByRole("textbox", { name: "Slice" }).fill("0, :, :");
  await kindling.page.keyboard.press("Enter");
  const counts = inspector.getByRole("row", { name: /^Count/ }).getByRole("cell");
  await expect(counts).toHaveText(["…", "262,144"]);
  await inspector.getByRole("button", { name: "Sheet" }).click();
  await expect(counts).toHaveText(["…"]);
});
