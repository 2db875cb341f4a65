// What a cell, the inspector and other programs do to the same memory at the same time.
import { closeSync, openSync, readdirSync, renameSync, truncateSync, writeSync } from "node:fs";
import { npyFile } from "../app/formats/testing/files.ts";
import { expect, testWithOwnApp as test } from "./support/fixtures.ts";
import type { Kindling } from "./support/kindling.ts";
import { notebookText } from "./support/notebooks.ts";
import { ENDLESS_SCAN, baselineOf, expectReturned, usageOf, usageText } from "./support/usage.ts";

const WORK = [
  "square @ square",
  "long.sort()",
  "torch.nn.functional.conv2d(long.reshape(4, 16, 256, 256), torch.ones(16, 16, 7, 7))",
  `torch.load("read.npy")`,
  `torch.load("read.csv")`,
  `torch.load("mapped.npy").sum()`,
  `torch.save(long, "written.npy")`,
  "torch.linalg.svd(square[:300, :300])",
];

/** Of Stop, and as many of Restart. */
const ROUNDS = Number(process.env.KINDLING_ROUNDS ?? 200);

/** The least that is mapped. */
const MAPPED_LENGTH = 2 ** 25;

/** A float64 vector of zeros after its first element, which takes no room on the disk. */
function writeSparse(write, name: string, length: number, first: number): string {
  const start = npyFile({ descr: "<f8", shape: [length], data: Float64Array.of(first) });
  const path = write(name, start);
  truncateSync(path, start.length + 8 * (length - 1));
  return path;
}

const scanning = ({ inspector }: Kindling) =>
  expect(inspector.getByRole("progressbar").first()).toBeVisible();

test(`${ROUNDS} stops and ${ROUNDS} restarts during native work and scans leave nothing behind @soak`, async ({
  folder,
  write,
  open,
}) => {
  test.setTimeout(120_000 + ROUNDS * 15_000);
  writeSparse(write, "read.npy", MAPPED_LENGTH / 4, 1);
  writeSparse(write, "mapped.npy", MAPPED_LENGTH, 1);
  write("read.csv", "1.5,2.5,3.5\n".repeat(2e6));
  const kindling = await open(
    `globalThis.kept ??= [${ENDLESS_SCAN}, torch.rand(1500, 1500), torch.rand(2 ** 22)];
    const [endless, square, long] = kept, work = [${WORK.map((call) => `() => ${call}`)}];
    const round = Number((await import("node:fs")).readFileSync(import.meta.dirname + "/round"));
    console.log("round", round, "run", globalThis.runs = (globalThis.runs ?? 0) + 1); await new Promise((go) => setTimeout(go));
    for (;;) work[round % work.length]();`,
    "",
  );
  const isOurs = (path: string) => path.startsWith(folder) && !path.includes(".user-data");
  const leftOver = () => [
    ...readdirSync(folder).filter((name) => name.endsWith(".tmp")),
    // A mapping keeps its file open until it is collected.
    ...usageOf(kindling).handles.filter(isOurs),
  ];
  const begin = async (round: number, run: number) => {
    write("round", String(round));
    await kindling.menu("runAll");
    await expect(kindling.output(0)).toContainText(`round ${round} run ${run}`);
  };
  const restart = async () => {
    await kindling.menu("restart");
    await expect.poll(() => kindling.tensorBytes(), { intervals: [20] }).toBe(0);
  };
  await kindling.typeInto(1, "'precious'");

  // The threads that scans use start with the first, and stay.
  await begin(0, 1);
  await kindling.inspect("endless");
  await scanning(kindling);
  await restart();
  await expect(kindling.kernelState).toHaveText("Idle");
  const before = await baselineOf(kindling);

  for (let round = 0; round < ROUNDS; round++) {
    await begin(round, round + 1);
    await scanning(kindling);
    await kindling.menu("stop");
    await kindling.expectState(0, "stopped");
  }
  await expect.poll(leftOver).toEqual([]);
  await restart();
  await expectReturned(kindling, before);

  for (let round = 0; round < ROUNDS; round++) {
    await begin(round, 1);
    await scanning(kindling);
    await restart();
  }
  await expect(kindling.kernelState).toHaveText("Idle");
  await expectReturned(kindling, before);
  expect(leftOver()).toEqual([]);
  await kindling.run(1);
  await expect(kindling.output(1)).toHaveText("'precious'");
  await expect(kindling.alerts).toHaveCount(0);
  console.log(`Before: ${usageText(before)}. After: ${usageText(usageOf(kindling))}.`);
});

/** Reads a view as the inspector does, but without a rest, until `stop` gives each kind of answer and its count. */
async function keepReading({ page }: Kindling, view) {
  await page.evaluate((view) => {
    const reading = (window.reading = { answers: {}, isStopped: false, ended: undefined });
    const end = { ...view, offset: view.shape[0] - 1000, shape: [1000] };
    const questions = {
      "tensor/tile": { view: end },
      "tensor/statistics": { scanId: 1e6, operand: view },
      "tensor/overview": { scanId: 1e6 + 1, operand: view, binShape: [1024] },
      "tensor/percentiles": { scanId: 1e6 + 2, operand: view, fractions: [0.5] },
    };
    reading.ended = Promise.all(
      Object.entries(questions).map(async ([name, payload]) => {
        while (!reading.isStopped) {
          const { message = "ok" } = await window.kindling.request(name, payload);
          reading.answers[message] = (reading.answers[message] ?? 0) + 1;
        }
      }),
    );
  }, view);
  const count = (answer: RegExp) =>
    page.evaluate(
      (answer) =>
        Object.entries(window.reading.answers).reduce(
          (sum, [text, n]) => sum + (answer.test(text) ? n : 0),
          0,
        ),
      answer,
    );
  return {
    sees: (answer: RegExp, times = 8) =>
      expect.poll(() => count(answer), { message: String(answer) }).toBeGreaterThanOrEqual(times),
    stop: () =>
      page.evaluate(async () => {
        window.reading.isStopped = true;
        await window.reading.ended;
        return Object.keys(window.reading.answers).filter((answer) => answer !== "ok");
      }),
  };
}

test("a storage is resized, a mapped file rewritten and a notebook closed while the inspector reads @soak", async ({
  write,
  launch,
}) => {
  const length = 2_000_000;
  const path = writeSparse(write, "mapped.npy", MAPPED_LENGTH, 1);
  const notebook = write(
    "test.ipynb",
    notebookText([
      `const x = torch.ones(${length}), endless = ${ENDLESS_SCAN}`,
      `for (;;) for (const size of [5, 3e6, ${length}]) x.storage().resize_(size).fill_(1)`,
      `const mapped = torch.load("mapped.npy")`,
    ]),
  );
  const kindling = await launch(write("first.ipynb", notebookText(["torch.rand(2000, 2000)"])));
  const { inspector } = kindling;
  const first = inspector.getByRole("status", { name: "Value" }).locator("b");
  const openFile = async (path: string) => {
    await kindling.answerDialogs({ open: [path], button: "Don’t Save" });
    await kindling.menu("open");
  };
  await kindling.run(0);
  await expect(kindling.output(0)).toContainText("max");
  await kindling.menu("restart");
  await expect.poll(() => kindling.tensorBytes()).toBe(0);
  await expect(kindling.kernelState).toHaveText("Idle");
  const before = await baselineOf(kindling);
  await openFile(notebook);
  await expect(kindling.cells).toHaveCount(3);

  await test.step("a storage is resized", async () => {
    await kindling.run(0);
    await kindling.inspect("x");
    const reading = await keepReading(kindling, await kindling.viewOfLength(length));
    await kindling.start(1);
    await reading.sees(/bounds|outside/, 100);
    await reading.sees(/^ok$/, 100);
    await kindling.menu("stop");
    await kindling.expectState(1, "stopped");
    for (const answer of await reading.stop()) expect(answer).toMatch(/bounds|outside/);
  });

  const overwrite = (first: number) => {
    const descriptor = openSync(path, "r+");
    writeSync(descriptor, Float64Array.of(first), 0, 8, 128);
    closeSync(descriptor);
  };
  const STALE = /rewritten or cut short/;
  const CHANGES = {
    "renamed over": {
      keepsValues: true,
      change: () => renameSync(writeSparse(write, "next", MAPPED_LENGTH, 2), path),
    },
    "rewritten in place": { keepsValues: false, change: () => overwrite(3) },
    "cut short": { keepsValues: false, change: () => truncateSync(path, 4096) },
  };
  for (const [index, [name, { keepsValues, change }]] of Object.entries(CHANGES).entries()) {
    await test.step(`a mapped file is ${name}`, async () => {
      await kindling.menu("restart");
      await expect.poll(() => usageOf(kindling).mappedData).toEqual([]);
      await kindling.run(2);
      await kindling.inspect("mapped");
      await expect(first).toHaveText(new RegExp(`^${index + 1}`));
      const reading = await keepReading(kindling, await kindling.viewOfLength(MAPPED_LENGTH));
      await reading.sees(/^ok$/);
      change();
      if (keepsValues) {
        await reading.sees(/^ok$/, 200);
        await expect(first).toHaveText(/^1/);
      } else {
        await reading.sees(STALE);
        await expect(inspector).toContainText(STALE);
      }
      const failures = await reading.stop();
      expect(failures).toEqual(keepsValues ? [] : failures.map(() => expect.stringMatching(STALE)));
    });
  }

  await test.step("a notebook is closed", async () => {
    await kindling.run(0);
    await kindling.inspect("endless");
    await scanning(kindling);
    const reading = await keepReading(kindling, await kindling.viewOfLength(length));
    await kindling.start(1);
    await kindling.expectState(1, "running");
    await kindling.menu("closeTab");
    await reading.sees(/gone|no longer/);
    await reading.stop();
  });

  await test.step("a data tab follows a mapped file through each change, and is closed", async () => {
    await openFile(writeSparse(write, "mapped.npy", MAPPED_LENGTH, 1));
    await expect(first).toHaveText(/^1/);
    CHANGES["renamed over"].change();
    await expect(first).toHaveText(/^2/);
    CHANGES["rewritten in place"].change();
    await expect(first).toHaveText(/^3/);
    CHANGES["cut short"].change();
    await expect(kindling.alerts.first()).toContainText("Could not read mapped.npy again");
    await kindling.menu("closeTab");
  });

  await expect.poll(() => kindling.tensorBytes()).toBe(0);
  await expectReturned(kindling, before);
});
