import { buildStandIn, standInFolder, reasonForNoStandIn } from "../scripts/cuda/stand-in.js";
import { expect, testWithOwnApp as test } from "./support/fixtures.ts";

const reason = reasonForNoStandIn();
test.skip(reason !== undefined, reason);

test.beforeAll(async () => {
  await buildStandIn();
  process.env.KINDLING_CUDA_PATH = standInFolder;
});

test.afterAll(() => void delete process.env.KINDLING_CUDA_PATH);

test("a tensor on a GPU is shown, inspected, edited and plotted, and Stop ends a wait for the card", async ({
  open,
}) => {
  const kindling = await open(
    'const x = torch.arange(6, { device: "cuda" }).view(2, 3).t(); x',
    "console.log(x.sum().item()); plot(x)",
    "for (;;) x.add(1).sum().item()",
    "6 * 7",
  );
  const { page, inspector, variables, electron } = kindling;
  await kindling.run(0);
  await expect(kindling.output(0)).toContainText("int64 on cuda:0");
  await expect(kindling.grid(0).getByRole("gridcell")).toHaveText(["0", "3", "1", "4", "2", "5"]);
  await expect(variables).toContainText("int64 on cuda:0");

  await expect(page.getByRole("contentinfo")).toContainText("GPU memory");
  await kindling.inspect("x");
  await expect(inspector).toContainText("int64 on cuda:0");
  await inspector.locator(".picture [tabindex='0']").first().focus();
  for (const key of ["9", "Enter"]) await page.keyboard.press(key);
  await expect(inspector.getByRole("gridcell")).toHaveText(["9", "3", "1", "4", "2", "5"]);
  await kindling.run(1);
  await expect(kindling.output(1)).toContainText("24");
  await expect(kindling.output(1).locator("canvas").first()).toBeVisible();

  // From here on each kernel keeps the card busy for an hour.
  await electron.evaluate(() => void (process.env.CUDA_STAND_IN_LAUNCH_MS = "3600000"));
  await kindling.start(2);
  await kindling.expectState(2, "running");
  await kindling.button("Stop").click();
  await kindling.expectState(2, "stopped");
  // An idle notebook tidies its memory, which must not wait for the card.
  await page.waitForTimeout(1000);
  await kindling.run(3);
  await expect(kindling.output(3)).toHaveText("42");
});
