import { join } from "node:path";
import { expect, testWithOwnApp as test } from "../support/fixtures.ts";
import { resize } from "./getting-started.ts";
import { save, SIZE } from "./save.ts";

test("patching", async ({ open, folder }) => {
  const kindling = await open(`torch.manualSeed(0);
const weight = torch.randn(64, 32).float() / 8;
weight[3, 5] = NaN;
const model = { "fc1.weight": weight, "fc1.bias": torch.zeros(64).float(), "fc2.weight": torch.randn(10, 64).float() / 8 };
torch.save({ model, epoch: 12, lr: 0.001 }, "checkpoint.pt");`);
  const { page, inspector } = kindling;
  const row = (name: string) => page.getByRole("row").filter({ has: page.getByTitle(name, { exact: true }) });
  await resize(kindling, ...SIZE);
  await kindling.run(0);
  await kindling.openLater(folder, [join(folder, "checkpoint.pt")]);
  await kindling.button("Expand all").click();
  await row("lr").dblclick();
  await page.getByRole("textbox", { name: "Value of lr" }).fill("3e-4");
  await page.keyboard.press("Enter");
  await row("model.fc1.weight").click();
  await inspector.getByRole("grid").focus();
  for (const key of [...Array(3).fill("ArrowDown"), ...Array(5).fill("ArrowRight"), "Delete"])
    await page.keyboard.press(key);
  await expect(page.getByRole("status", { name: "Edits" })).toHaveText("2 unsaved edits");
  await expect(page.getByRole("status", { name: "Last action" })).toBeEmpty();
  await save(kindling, "patching");
});
