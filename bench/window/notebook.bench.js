/* global document, requestAnimationFrame */
import { expect, test, testWithOwnApp } from "../../e2e/support/fixtures.ts";
import { code, markdown, notebookText } from "../../e2e/support/notebooks.ts";
import { longestFreeze, percentile, record, timeUntil } from "./timing.js";

const ROUNDS = 5;

/** Four cells in five are code with a stored output, and the rest are Markdown with a heading and maths. */
const LONG = Array.from({ length: 500 }, (_, at) =>
  at % 5 === 4
    ? markdown(`## Step ${at}\n\nThe **loss** is $\\sum_i (y_i - w x_i)^2$, and \`w${at}\` lowers it.`)
    : code(
        `const w${at} = torch.randn(8, 8);\nconst y${at} = (w${at} * w${at}).relu();\ny${at}.sum().item()`,
        {
          execution_count: at + 1,
          outputs: [{ output_type: "stream", name: "stdout", text: `${at}\n` }],
        },
      ),
);

const hasCaret = (cellCount) =>
  document.activeElement.matches(".monaco-editor textarea") &&
  document.querySelectorAll(".notebook:not([hidden]) .cell").length === cellCount;

/** Lets what the last step began come to an end. */
const settle = ({ page }) => page.waitForTimeout(1500);

testWithOwnApp("cold start", async ({ write, launch }) => {
  const times = [];
  for (let round = 0; round < ROUNDS; round++) {
    const kindling = await launch(write("short.ipynb", notebookText(["1 + 1"])));
    // An upper bound: the caret may have been there before Playwright could look.
    const editable = await kindling.page.evaluate(async () => {
      while (!document.activeElement.matches(".monaco-editor textarea"))
        await new Promise(requestAnimationFrame);
      return Date.now();
    });
    times.push(editable - (await kindling.electron.evaluate(() => Date.now() - 1000 * process.uptime())));
    await kindling.quit();
  }
  record("Editable after a cold start", times, "ms", 1500);
});

test("a trivial cell", async ({ open }) => {
  const kindling = await open(...Array.from({ length: 20 }, (_, at) => `${at} + 1`), "");
  const showsResult = (at) =>
    document.querySelectorAll(".cell")[at].querySelector(".outputs")?.textContent === `${at + 1}`;
  const times = [];
  await settle(kindling);
  for (let at = 0; at < 20; at++) {
    await kindling.page.keyboard.down("Shift");
    times.push(await timeUntil(kindling.page, () => kindling.page.keyboard.press("Enter"), showsResult, at));
    await kindling.page.keyboard.up("Shift");
    await kindling.page.waitForTimeout(300);
  }
  record("Result of a trivial cell, from Shift+Enter", times, "ms", 20);
});

/** Each leaves a variable, and shows a number, a line of text or a tensor. */
const SMALL_CELLS = [
  (at) => `const x${at} = ${at} + 1;\nx${at}`,
  (at) => `const x${at} = torch.randn(8, 8);\nx${at}.sum().item()`,
  (at) => `const x${at} = [${at}, 2, 3];\nconsole.log(x${at}.join())`,
  (at) => `const x${at} = torch.ones(3, 3) * ${at};\nx${at}`,
];

for (const count of [100, 1000]) {
  test(`Run all, ${count} cells`, async ({ write, open }) => {
    const cells = Array.from({ length: count }, (_, at) => SMALL_CELLS[at % SMALL_CELLS.length](at));
    for (let round = 0; round < ROUNDS; round++) write(`all${round}.ipynb`, notebookText(cells));
    const kindling = await open("");
    const { page } = kindling;
    await kindling.answerDialogs({ button: "Don’t Save" });
    const hasFinished = () =>
      document.querySelector(".notebook:not([hidden]) .cells-end").previousSibling.dataset.state === "ok";
    const [times, freezes] = [[], []];
    for (let round = 0; round < ROUNDS; round++) {
      await kindling.files.getByText(`all${round}.ipynb`).click();
      await page.waitForFunction(hasCaret, count);
      // Playwright takes many seconds to find a role in so long a page.
      await expect(page.locator(".kernel-state")).toHaveText("Idle");
      const { x, y } = await page.locator(".toolbar .runAll").boundingBox();
      await settle(kindling);
      const freeze = await longestFreeze(page, async () => {
        times.push(await timeUntil(page, () => page.mouse.click(x + 10, y + 10), hasFinished));
        await settle(kindling);
      });
      freezes.push(freeze);
      await kindling.menu("closeTab");
      await expect(page.locator(".notebook")).toHaveCount(1);
    }
    record(`Run all, ${count} small cells`, times, "ms");
    record(`Its longest freeze, ${count} cells`, freezes, "ms", 200);
  });
}

test("500 cells", async ({ write, open }) => {
  for (let round = 0; round < ROUNDS; round++) write(`long${round}.ipynb`, notebookText(LONG));
  const kindling = await open("");
  const { page } = kindling;
  const times = [];
  for (let round = 0; round < ROUNDS; round++) {
    if (round > 0) await kindling.menu("closeTab");
    await settle(kindling);
    times.push(
      await timeUntil(page, () => kindling.files.getByText(`long${round}.ipynb`).click(), hasCaret, 500),
    );
  }
  record("Opening 500 cells", times, "ms", 1000);

  const editor = kindling.cells.nth(250).locator(".monaco-editor");
  await kindling.cells.nth(250).scrollIntoViewIfNeeded();
  await editor.click();
  await page.keyboard.press("Control+End");
  await settle(kindling);
  const text = " // the quick brown fox jumps over the lazy dog";
  const keys = [];
  for (const key of text) {
    keys.push(
      await timeUntil(
        page,
        () => page.keyboard.press(key),
        () => true,
      ),
    );
    await page.waitForTimeout(80);
  }
  await expect(editor).toContainText(text.trim());
  record("From a key to its frame, in 500 cells", keys, "ms", 16);
  record("From a key to its frame at the 95th percentile, in 500 cells", [percentile(keys, 0.95)], "ms", 33);
});
