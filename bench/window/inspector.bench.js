/* global document */
import { closeSync, openSync, writeSync } from "node:fs";
import { totalmem } from "node:os";
import { npyFile } from "../../app/formats/testing/files.ts";
import { REQUEST_CHANNEL } from "../../app/protocol/channels.ts";
import { expect, test, testWithOwnApp } from "../../e2e/support/fixtures.ts";
import { percentile, record, scrollFrames, timeUntil } from "./timing.js";

const ROUNDS = 5;
const LARGE = 'torch.randn([16384, 16384], { dtype: "float32" })';

const showsNumbersOf = (shape) =>
  document.querySelector(`.inspector [role=grid][aria-label*=" ${shape} "] [role=gridcell]`) !== null;

/** Lets what the last step began come to an end. */
const settle = ({ page }) => page.waitForTimeout(1500);

test("first numbers", async ({ open }) => {
  const shapes = [[3, 3], [1, 384, 1, 1], [64, 64, 256, 256], [16384, 16384], [1e9]];
  const kindling = await open(
    shapes.map((shape, at) => `const x${at} = torch.ones([${shape}], { dtype: "float16" });`).join("\n"),
  );
  await kindling.run(0);
  // Large tensors open fitted, until one has been zoomed to its numbers.
  await kindling.inspect("x2");
  await kindling.inspector.locator("[role=grid][aria-rowcount]").press("Control+0");
  await kindling.inspect("x1");
  for (const [at, shape] of shapes.entries()) {
    const times = [];
    for (let round = 0; round < ROUNDS; round++) {
      await settle(kindling);
      const text = shape.join(" × ");
      times.push(await timeUntil(kindling.page, () => kindling.inspect(`x${at}`), showsNumbersOf, text));
      await kindling.inspect(`x${(at + 1) % shapes.length}`);
    }
    record(`First numbers, ${shape.join(" × ")}`, times, "ms", 100);
  }
});

test("overview and statistics", async ({ open }) => {
  const kindling = await open(`const small = torch.ones(2), x = ${LARGE}`, "x[5, 5] += 1; undefined");
  const { page } = kindling;
  await kindling.run(0);
  await kindling.inspect("x");
  const isWhole = () =>
    document.querySelector('.inspector [role=grid][aria-label*="16384"][aria-busy=false]') &&
    document.querySelector(".histogram-bars") &&
    !document.querySelector(".inspector :is(.stale, .scan-progress)");
  const times = [];
  for (let round = 0; round < ROUNDS; round++) {
    await kindling.inspect("small");
    // A write, so that no answer is remembered.
    await kindling.run(1);
    times.push(await timeUntil(page, () => kindling.inspect("x"), isWhole));
    await settle(kindling);
  }
  record("Overview, statistics and histogram, 16384 × 16384 float32", times, "ms", 500);
});

test("scrolling", async ({ open }) => {
  const kindling = await open(`const x = ${LARGE}, tall = torch.zeros([1e9], { dtype: "uint8" })`);
  const grid = kindling.inspector.getByRole("grid");
  const measure = async (name, wheel) => {
    await settle(kindling);
    const { work, intervals } = await scrollFrames(grid, wheel);
    record(`Frame at the 95th percentile, ${name}`, [percentile(work, 0.95)], "ms", 16);
    record(`Frames a second, ${name}`, [(1000 * intervals.length) / intervals.reduce((a, b) => a + b)], "");
  };
  await kindling.run(0);
  await kindling.inspect("tall");
  await kindling.inspector.locator("[role=grid][aria-rowcount]").press("Control+0");
  await measure("an axis of 10⁹", { deltaY: 120 });
  await kindling.inspect("x");
  await grid.press("m");
  await measure("numbers, maximised", { deltaX: 20, deltaY: 40 });
  await grid.press("f");
  for (let step = 0; step < 5; step++) await grid.press("+");
  await measure("heatmap, maximised", { deltaX: 3, deltaY: 5 });
});

test("a file larger than memory", async ({ write, open }) => {
  const shape = [Math.ceil((2 * totalmem()) / 2 ** 30), 64, 2048, 2048];
  const header = npyFile({ descr: "<f4", shape, data: new Float32Array() });
  const path = write("huge.npy", header);
  const file = openSync(path, "r+");
  writeSync(file, Float32Array.of(7.25), 0, 4, header.length + shape[0] * 2 ** 30 - 4);
  closeSync(file);

  const kindling = await open("1");
  const { page, inspector } = kindling;
  const isDrawn = () => document.querySelector(".inspector [role=grid][aria-busy=false]");
  const [first, last] = [[], []];
  for (let round = 0; round < ROUNDS; round++) {
    await settle(kindling);
    first.push(await timeUntil(page, () => kindling.files.getByText("huge.npy").click(), isDrawn));
    await inspector.getByRole("textbox", { name: "Go to index" }).fill("-1, -1, -1, -1");
    const showsLast = () =>
      document.querySelector(".heatmap [aria-selected=true]")?.textContent.startsWith("7.25");
    last.push(await timeUntil(page, () => page.keyboard.press("Enter"), showsLast));
    await kindling.menu("closeTab");
  }
  record(`First picture, a sparse 4-d .npy of ${shape[0]} GiB`, first, "ms", 1000);
  record("Its last element, while it is being scanned", last, "ms");
});

test("typing during a scan", async ({ open }) => {
  const kindling = await open("const x = torch.randn(2 ** 20).unfold(0, 2 ** 19, 1)", "");
  const { page } = kindling;
  const typing = async () => {
    await kindling.typeInto(1, "// ");
    const times = [];
    for (let count = 1; count <= 40; count++) {
      const isTyped = (text) =>
        [...document.querySelectorAll(".view-line")].some((line) => line.textContent.includes(text));
      times.push(await timeUntil(page, () => page.keyboard.press("q"), isTyped, "q".repeat(count)));
    }
    return times;
  };
  record("A key shows, at rest", await typing(), "ms");
  await kindling.run(0);
  await kindling.inspect("x");
  await expect(kindling.inspector.getByRole("progressbar").first()).toBeVisible();
  record("A key shows, while 2.7 × 10¹¹ elements are scanned", await typing(), "ms");
  await expect(kindling.inspector.getByRole("progressbar").first()).toBeVisible();
});

for (const size of [2048, 32768]) {
  testWithOwnApp(`cost of ${size} × ${size}`, async ({ open }) => {
    const kindling = await open(`const x = torch.ones([${size}, ${size}], { dtype: "float32" })`);
    const { electron, inspector } = kindling;
    await kindling.run(0);
    await electron.evaluate(({ ipcMain }, channel) => {
      const { serialize } = process.getBuiltinModule("node:v8");
      const handle = ipcMain._invokeHandlers.get(channel);
      globalThis.replyBytes = 0;
      ipcMain._invokeHandlers.set(channel, async (...request) => {
        const reply = await handle(...request);
        globalThis.replyBytes += serialize(reply).length;
        return reply;
      });
    }, REQUEST_CHANNEL);
    await kindling.inspect("x");
    await inspector.getByRole("grid").press("m");
    await settle(kindling);
    await expect(inspector.getByRole("grid")).toHaveAttribute("aria-busy", "false");
    const [sent, held] = await electron.evaluate(({ app }) => [
      globalThis.replyBytes / 1e6,
      app.getAppMetrics().find(({ type }) => type === "Tab").memory.workingSetSize / 1e3,
    ]);
    record(`IPC to open and fit ${size} × ${size}, maximised`, [sent], "MB");
    record("The renderer's memory then", [held], "MB");
  });
}
