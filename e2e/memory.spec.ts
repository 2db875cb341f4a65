import { IS_LONG_ROUND } from "../app/testing/long-round.ts";
import { expect, testWithOwnApp as test } from "./support/fixtures.ts";

const STEPS = IS_LONG_ROUND ? 100_000 : 10_000;

test(`a synchronous loop of ${STEPS} steps, each making 4 MB, stays under 500 MB`, async ({ open }) => {
  test.setTimeout(600_000);
  const kindling = await open(`let last;
    for (let step = 1; step <= ${STEPS}; step++) last = torch.full([500_000], step);
    last[0]`);
  await kindling.run(0);
  await expect(kindling.output(0)).toHaveText(String(STEPS));
  const peakKilobytes = await kindling.electron.evaluate(() => process.resourceUsage().maxRSS);
  expect(peakKilobytes * 1024).toBeLessThan(500e6);
});

test("a 6 GiB tensor works, and one of 1 TB is an ordinary error", async ({ open }) => {
  const kindling = await open(
    "const huge = torch.zeros(3, 2 ** 28); huge[-1, -1] = 7; huge",
    "torch.zeros(1e12 / 8)",
    "huge.sum().item()",
  );
  await kindling.run(0);
  await expect(kindling.page.getByRole("contentinfo")).toContainText("Tensor memory 6 GiB");
  await kindling.grid(0).focus();
  await kindling.page.keyboard.press("Control+End");
  await expect(kindling.grid(0).getByRole("gridcell").last()).toHaveText("7");

  await kindling.run(1, "error");
  await expect(kindling.output(1)).toContainText(/memory|allocate/);
  await kindling.run(2);
  await expect(kindling.output(2)).toHaveText("7");
});
