/* global document */
import { test } from "../../e2e/support/fixtures.ts";
import { percentile, record, scrollFrames, timeUntil } from "./timing.js";

const ROUNDS = 5;
const CALLS = { "a line": "plot(y", "a line with x": "plot(t, y", "a scatter": "scatter(x, y" };

const showsRound = (title) =>
  document.querySelector(`.plot[aria-label*='"${title}"'] .plot-chart[aria-busy=false] canvas`) !== null;

for (const [name, call] of Object.entries(CALLS)) {
  test(name, async ({ open }) => {
    const kindling = await open(
      "const x = torch.randn(1e6), y = torch.randn(1e6), t = torch.linspace(0, 1, 1e6); let round = 0;",
      `${call}, { title: String(round++) })`,
    );
    const { page } = kindling;
    await kindling.run(0);
    const times = [];
    for (let round = 0; round < ROUNDS; round++) {
      times.push(await timeUntil(page, () => kindling.start(1), showsRound, round));
      // Lets the stored picture be drawn.
      await page.waitForTimeout(1500);
    }
    record(`First picture, ${name} of 10⁶ points`, times, "ms", 250);

    const { work, intervals } = await scrollFrames(page.locator(".u-over"), { deltaY: -4, ctrlKey: true });
    record(`Frame at the 95th percentile, zooming ${name}`, [percentile(work, 0.95)], "ms", 16);
    record(
      `Frames a second, zooming ${name}`,
      [(1000 * intervals.length) / intervals.reduce((a, b) => a + b)],
      "",
    );
  });
}
