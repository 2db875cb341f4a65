/* global document */
import { expect, test } from "../../e2e/support/fixtures.ts";
import { record, timeUntil } from "./timing.js";

const ROUNDS = 9;

// Monaco adds the class `visible` 100 ms after the list is on the screen, so a clock cannot go by it.
const offers = (name) =>
  [...document.querySelectorAll(".suggest-widget .label-name")].some(
    (label) => label.textContent === name && label.checkVisibility({ visibilityProperty: true }),
  );

const SITES = [
  { what: "torch", before: "torch", name: "abs" },
  { what: "a tensor from another cell", before: "(last * last[:, :])", name: "abs" },
];

for (const count of [2, 500]) {
  test(`completions among ${count} cells`, async ({ open }) => {
    // Each cell uses the one before it, and the cell that is typed in uses the last.
    const chain = Array.from(
      { length: count - 2 },
      (_, at) => `const x${at + 1} = (x${at} * x${at}).tanh()[:, :];`,
    );
    const kindling = await open(
      "",
      `const x0 = torch.eye(3), last = x${count - 2}.t() + torch.eye(3);`,
      ...chain,
    );
    const { page } = kindling;
    for (const { what, before, name } of SITES) {
      const times = [];
      for (let round = 0; round <= ROUNDS; round++) {
        await kindling.typeInto(0, `${round}; ${before}`);
        await page.waitForTimeout(1500);
        await page.keyboard.press("End");
        times.push(await timeUntil(page, () => page.keyboard.press("."), offers, name));
        await page.keyboard.press("Escape");
        await expect(page.locator(".suggest-widget")).toBeHidden();
      }
      record(`Completions on ${what}, ${count} cells`, times.slice(1), "ms", 100);
    }
  });
}
