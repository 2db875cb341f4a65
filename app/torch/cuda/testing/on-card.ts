// What only a real card can show. scripts/cuda/pack.js bundles this, and its argument names a round.
import assert from "node:assert/strict";
import { Worker } from "node:worker_threads";
import { torch } from "../../../library/torch.ts";
import { watchStopFlag } from "../../host.ts";
import { fuzz } from "../../testing/fuzzing/fuzz.ts";
import { OPERATION_CASES } from "../../testing/fuzzing/operations.ts";
import { OTHER_CASES } from "../../testing/fuzzing/other-cases.ts";
import { ROUNDS } from "../../testing/fuzzing/rng.ts";
import { FORMULAS } from "./formulas.ts";
import { PROGRAMS, checkProgram } from "./programs.ts";

const device = "cuda:0";
const made = { device, dtype: "float32" };

const programsAt = (n) => Object.keys(PROGRAMS).map((name) => [name, () => checkProgram(name, device, n)]);

/** Says how long after the request the card fell idle. */
async function stopping(step) {
  step();
  const flags = new Int32Array(new SharedArrayBuffer(4));
  const askedAt = new Float64Array(new SharedArrayBuffer(8));
  watchStopFlag(flags);
  const ask = `const { flags, askedAt } = require("node:worker_threads").workerData;
    setTimeout(() => { askedAt[0] = Date.now(); flags[0] = 1 }, 1500)`;
  const worker = new Worker(ask, { eval: true, workerData: { flags, askedAt } });
  await new Promise((resolve) => worker.once("online", resolve));
  assert.throws(
    () => {
      for (;;) step();
    },
    { name: "Stopped" },
  );
  const heard = Date.now() - askedAt[0];
  flags[0] = 0;
  torch.cuda.synchronize();
  return `heard after ${heard} ms, and idle after ${Date.now() - askedAt[0]} ms`;
}

const LIMITS = {
  "ten times the card's memory is made and dropped"() {
    const count = Math.floor(torch.cuda.getDeviceProperties().totalMemory / 4 / 5);
    let x = torch.zeros(count, made);
    for (let step = 0; step < 50; step++) x = x.add(1);
    assert.deepEqual([x.amin().item(), x.amax().item()], [50, 50]);
  },
  "a full card is an error, and works afterwards"() {
    const kept = [];
    assert.throws(() => {
      for (;;) kept.push(torch.ones(2 ** 28, made));
    }, /^RangeError: ones: CUDA out of memory: 1.00 GiB is needed/);
    const held = kept.length;
    kept.length = 0;
    assert.equal(torch.ones(Math.floor(held * 0.9) * 2 ** 28, made).get(-1), 1);
    return `it held ${held} GiB`;
  },
  "a tensor of more than 2^32 elements"() {
    const x = torch.zeros([2 ** 16 + 1, 2 ** 16], { device, dtype: "uint8" }).set([-1, -2], 7);
    assert.deepEqual(
      [x.add(1).sum().item(), x.argmax().item(), x.t().contiguous().get(-2, -1)],
      [x.numel() + 7, x.numel() - 2, 7],
    );
  },
  "a product that is cut into pieces"() {
    const [a, b] = [torch.randn(12000, 11000, made), torch.randn(11000, 13000, made)];
    const rows = [0, 5887, 5888, 11999];
    assert.ok(a.matmul(b).get(rows).cpu().allclose(a.get(rows).cpu().matmul(b.cpu()), { atol: 1e-2 }));
  },
  "many values are added to few places"() {
    const [count, start] = [1e8, performance.now()];
    const totals = torch.bincount(torch.arange(count, { device }).remainder(2), torch.ones(count, made));
    assert.deepEqual(totals.tolist(), [count / 2, count / 2]);
    return `${Math.round(performance.now() - start)} ms`;
  },
  "a product of integers that is cut into pieces"() {
    const [a, b] = [torch.randint(9, [2049, 2100], { device }), torch.randint(9, [2100, 2101], { device })];
    assert.ok(a.matmul(b).double().equal(a.double().matmul(b.double())));
  },
  "Stop in a loop of products"() {
    const a = torch.randn(8192, 8192, made);
    return stopping(() => a.matmul(a));
  },
  "Stop in a loop of additions"() {
    const a = torch.zeros(2 ** 28, made);
    return stopping(() => a.add_(1));
  },
  "Stop in one huge product"() {
    const a = torch.randn(2 ** 15, 2 ** 15, made);
    return stopping(() => a.matmul(a));
  },
};

const [round, share = "0/1"] = process.argv.slice(2);
const [part, parts] = share.split("/").map(Number);
const ROUNDS_BY_NAME = {
  small: () => programsAt(37),
  large: () => programsAt(1100),
  formulas: () => FORMULAS.map(([name, check]) => [name, () => check(device)]),
  limits: () => Object.entries(LIMITS),
  fuzz: () =>
    [...OPERATION_CASES, ...OTHER_CASES].map(([name, runCase]) => [
      name,
      () => fuzz(name, runCase, 4 * ROUNDS),
    ]),
};
const checks = ROUNDS_BY_NAME[round]().filter((_, place) => place % parts === part);

let failed = 0;
for (const [name, check] of checks) {
  try {
    const finding = await check();
    if (finding) console.log(`${name}: ${finding}`);
  } catch (error) {
    failed++;
    console.log(`FAILED ${name}: ${error.message.slice(0, 600)}`);
  }
}
console.log(`${checks.length - failed} passed, ${failed} failed`);
process.exitCode = failed > 0 ? 1 : 0;
