import { buildDouble, doubleFolder, reasonForNoDouble } from "../scripts/cuda/double.js";
import { expect, test } from "./support/fixtures.ts";

const reason = reasonForNoDouble();
test.skip(reason !== undefined, reason);

test.beforeAll(async () => {
  await buildDouble();
  process.env.KINDLING_CUDA_PATH = doubleFolder;
});

test.afterAll(() => void delete process.env.KINDLING_CUDA_PATH);

test("a tensor on a GPU is shown, inspected, edited and plotted, and Stop ends a wait for the card", async ({
  open,
}) => {
  const kindling = await open(
    'const x = torch.arange(6, { device: "cuda" }).view(2, 3).t(); x',
    "console.log(x.sum().item()); plot(x)",
    "for (;;) x.add(1).sum().item()",
  );
  const { page, inspector, variables, electron } = kindling;
  await kindling.run(0);
  await expect(kindling.output(0)).toContainText("int64 on cuda:0");
  await expect(kindling.grid(0).getByRole("gridcell")).toHaveText(["0", "3", "1", "4", "2", "5"]);
  await expect(variables).toContainText("int64 on cuda:0");

  await kindling.inspect("x");
  await expect(inspector).toContainText("int64 on cuda:0");
  await inspector.locator(".picture [tabindex='0']").first().focus();
  for (const key of ["9", "Enter"]) await page.keyboard.press(key);
  await expect(inspector.getByRole("gridcell")).toHaveText(["9", "3", "1", "4", "2", "5"]);
  await kindling.run(1);
  await expect(kindling.output(1)).toContainText("24");
  await expect(kindling.output(1).locator("canvas").first()).toBeVisible();

  // From here on each kernel keeps the card busy for an hour.
  await electron.evaluate(() => void (process.env.CUDA_DOUBLE_LAUNCH_MS = "3600000"));
  await kindling.start(2);
  await kindling.expectState(2, "running");
  await kindling.button("Stop").click();
  await kindling.expectState(2, "stopped");
});
