import { expect, test } from "./support/fixtures.ts";

test("a table that can be read in two ways names the option, which a notebook then takes", async ({
  launch,
  write,
}) => {
  const kindling = await launch(write("counts.csv", "0,1\n5,7\n"));
  await expect(kindling.alerts).toContainText("pass { header: true } or { header: false }");
  await kindling.button("Open in a notebook").click();
  await kindling.expectState(0, "error");
  const { keyboard } = kindling.page;
  await kindling.cells.first().locator(".monaco-editor").click();
  await keyboard.press("Control+Home");
  for (const key of ["End", "ArrowLeft", "ArrowLeft"]) await keyboard.press(key);
  await keyboard.insertText(", { header: true }");
  await kindling.run(0);
  await expect(kindling.grid(0).getByRole("gridcell")).toHaveText([/^5/, /^7/]);
});
