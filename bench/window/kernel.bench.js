import { expect, test } from "../../e2e/support/fixtures.ts";
import { LOOPS } from "./loops.js";
import { record, timeUntil } from "./timing.js";

const ROUNDS = 3;

const INPUTS = `const square = torch.rand(8000, 8000), long = square.view(-1), single = square.float();
const positive = square + square.t() + torch.eye(8000) * 8000, whole = square.mul(9).long();
const places = torch.randint(64e6, [64e6]), path = import.meta.dirname + "/square.npy";
torch.save(square, path)`;

/** Each is repeated until it is stopped. */
const ENDLESS = {
  "a loop": "",
  "try, catch and finally": "try { for (;;); } catch {} finally { continue; }",
  "an await": "await new Promise(() => {})",
  "a regex": `/^(a+)+$/.test("a".repeat(100) + "!")`,
  "matmul, float64": "square @ square",
  "matmul, float32": "single @ single",
  "matmul, int64": "whole @ whole",
  "matrix times vector": "square @ square[0]",
  sort: "long.sort()",
  topk: "long.topk(1e6)",
  cumsum: "long.cumsum(0)",
  convolution: "torch.conv2(square, square[:300, :300])",
  cdist: "torch.cdist(square, square, 3)",
  randn: "torch.randn([3e8])",
  indexing: "long[places]",
  solve: "torch.linalg.solve(square, square)",
  cholesky: "torch.linalg.cholesky(positive)",
  load: "torch.load(path).sum()",
  save: "torch.save(square, path)",
};

test("Stop", async ({ open }) => {
  const kindling = await open(INPUTS, "");
  await kindling.run(0);
  const isStopped = () => globalThis.document.querySelector("article[data-state=stopped]") !== null;
  for (const [name, body] of Object.entries(ENDLESS)) {
    await kindling.typeInto(1, `for (;;) { ${body} }`);
    const times = [];
    for (let round = 0; round < ROUNDS; round++) {
      await kindling.run(1, "running");
      // So that each round finds the operation at another stage.
      await kindling.page.waitForTimeout(300 + 370 * round);
      times.push(await timeUntil(kindling.page, () => kindling.button("Stop").click(), isStopped));
    }
    record(`Stop in ${name}`, times, "ms", 200);
  }
});

/** The processor time of one thread, which other work on the machine does not lengthen. */
const CLOCK = "(({ user, system }) => user + system)(process.threadCpuUsage())";

/** Puts a clock round the last of some cells, so that it prints its microseconds and its result. */
function timed(cells) {
  const last = cells.at(-1).replace(/.*$/, (result) => `const result = ${result};`);
  return [
    ...cells.slice(0, -1),
    `const began = ${CLOCK}; ${last} const report = ${CLOCK} - began + " " + result;`,
  ];
}

test("plain-number loops", async ({ open }) => {
  const kindling = await open("");
  const run = async (source) => {
    await kindling.typeInto(0, source);
    await kindling.run(0);
  };
  const inPlainWorker = (source) =>
    kindling.electron.evaluate((_, code) => {
      const { Worker } = process.getBuiltinModule("node:worker_threads");
      return new Promise((resolve) => new Worker(code, { eval: true }).on("message", resolve));
    }, `(() => { "use strict"; ${source} require("node:worker_threads").parentPort.postMessage(report); })()`);
  for (const [name, cells] of Object.entries(LOOPS)) {
    const ratios = [];
    for (let round = 0; round < ROUNDS; round++) {
      await kindling.button("Restart").click();
      await expect(kindling.kernelState).toHaveText("Idle");
      const sources = timed(cells);
      for (const source of sources.slice(0, -1)) await run(source);
      const mark = `${name} ${round}: `;
      await run(`${sources.at(-1)} console.log("${mark}" + report)`);
      await expect(kindling.output(0)).toContainText(mark);
      const [time, result] = (await kindling.output(0).innerText()).split(mark)[1].trim().split(" ");
      const [plainTime, plainResult] = (await inPlainWorker(sources.join("\n"))).split(" ");
      expect(result).toBe(plainResult);
      ratios.push(Number(time) / Number(plainTime));
    }
    record(`Loop, ${name}, against a plain worker`, ratios, "×", 1.3);
  }
});
