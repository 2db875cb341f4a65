import { expect, test } from "./support/fixtures.ts";

const MODEL = `const { nn } = torch;
class Net extends nn.Module {
  fc = nn.Linear(1, 1);
  rest = [nn.Sequential(nn.Conv2d(1, 8, 3), nn.BatchNorm2d(8), nn.ReLU())];
  forward(x) { return this.fc(x) }
}
const model = new Net();
model`;

// No poll can come between backward and zeroGrad, so the window only ever finds grad null.
const LOOP = `for (let step = 1; ; step++) {
  model(torch.full([1], step)).backward();
  model.zeroGrad();
}`;

test("a module is a tree, whose gradients stay on show while a loop clears them", async ({ open }) => {
  const kindling = await open(MODEL, LOOP);
  const { page, inspector, variables } = kindling;
  const gradient = inspector.getByRole("gridcell");
  await kindling.run(0);
  const rows = kindling.output(0).getByRole("treeitem");
  await expect(rows.first()).toHaveText("98 parameters Net");
  await expect(rows.nth(1)).toContainText("Linear(in_features=1, out_features=1, bias=True)");
  await expect(rows.nth(2)).toHaveText("weight: 1 × 1 float64 tracked");

  await kindling.start(1);
  await rows.nth(2).getByRole("button", { name: "grad" }).click();
  await expect(gradient).toHaveText(/\d/);
  const picture = await inspector.locator(".picture").first().elementHandle();
  for (let change = 0; change < 3; change++)
    await expect(gradient).not.toHaveText(await gradient.innerText());
  expect(await picture!.evaluate((element) => element.isConnected)).toBe(true);

  await kindling.inspect("model");
  await kindling.inspect("fc");
  await variables.getByRole("treeitem", { name: /^bias/ }).click();
  await inspector.getByRole("button", { name: "grad" }).click();
  await expect(inspector).toContainText("model.fc.bias.grad");
  await expect(gradient).toHaveText("1");
  await kindling.menu("stop");
  await expect(kindling.kernelState).toHaveText("Idle");
  await expect(gradient).toHaveText("1");

  await kindling.menu("openViews");
  await expect(page.getByRole("heading", { name: "How views share storage" })).toBeVisible();
});

test("an edit in the grid of a saved tensor makes backward an error", async ({ open }) => {
  const kindling = await open(
    "const w = torch.ones(2, 2, { requiresGrad: true }), loss = w.square().sum()",
    "loss.backward(); w.grad",
  );
  const { page, inspector } = kindling;
  await kindling.run(0);
  await kindling.inspect("w");
  await inspector.locator(".picture [tabindex='0']").first().focus();
  await page.keyboard.type("5\n");
  await expect(inspector.getByRole("gridcell")).toHaveText(["5", "1", "1", "1"]);
  await kindling.run(1, "error");
  await expect(kindling.output(1)).toContainText("has been changed in place since");
});
