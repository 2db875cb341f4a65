import { describe, expect, test } from "vitest";
import { folderWith, writeFiles } from "../../testing/folder.ts";
import { readTile, storageVersion } from "../../torch/inspect.ts";
import { openNotebook } from "../testing/notebook.ts";

const outcomesOf = async (runs) => (await Promise.all(runs.map((run) => run.done))).map((run) => run.outcome);

test("reports a run's events in order", async () => {
  const { run, events } = openNotebook();
  await run(
    "const list = [1, 2]; console.log('out'); console.error('err'); process.stdout.write('raw'); list",
  );
  expect(events).toMatchObject([
    { kind: "ready" },
    { kind: "started", runId: 1, executionCount: 1 },
    { output: { stream: "stdout", text: "out\n" } },
    { output: { stream: "stderr", text: "err\n" } },
    { output: { stream: "stdout", text: "raw" } },
    { output: { kind: "value", text: "[ 1, 2 ]" } },
    { kind: "finished", runId: 1, outcome: "ok" },
    { kind: "variables", variables: [{ name: "list", summary: "Array(2)" }] },
  ]);
});

test("a tensor is shown and listed by its view", async () => {
  const { run, events } = openNotebook();
  const { outputs } = await run("const x = torch.zeros(2, 3); x[:, 1:]");
  expect(outputs).toMatchObject([{ kind: "tensor", view: { shape: [2, 2], strides: [3, 1], offset: 1 } }]);
  expect(events.at(-1).variables[0].view).toMatchObject({
    engineId: 0,
    storageId: outputs[0].view.storageId,
    shape: [2, 3],
  });
});

test("only a shown tensor outlives its cell, until it is released", async () => {
  const { kernel, run } = openNotebook();
  await run(`
    (await import("node:v8")).setFlagsFromString("--expose-gc");
    const collect = (await import("node:vm")).runInNewContext("gc"), seen = [];
    const watch = (t) => (seen.push(new WeakRef(t.memory)), t);
    const alive = () => (collect(), seen.map((reference) => reference.deref() !== undefined).join());`);
  await run("function kept() {} watch(watch(torch.ones(9)) + watch(torch.ones(9))[0])", "shown");
  expect((await run("alive()")).value).toBe("'false,false,true'");
  kernel.releaseOutputs("shown");
  expect((await run("alive()")).value).toBe("'false,false,false'");
});

test("an error drops the queue, and later runs go on", async () => {
  const { start, run } = openNotebook();
  expect(await outcomesOf([start("1"), start("throw 1"), start("2")])).toEqual(["ok", "error", "dropped"]);
  expect((await run("Promise.resolve(3)")).value).toMatch(/^Promise \{\s+3/);
});

describe("stop", () => {
  test.each([
    ["a loop", "while (true) {}"],
    ["a loop that counts", "let sum = 0; for (let i = 0; i < 1e15; i++) sum += i"],
    ["an inner loop with no poll", "const p = { x: 1 }; for (;;) while (p.x) p.x++"],
    ["a loop that catches everything", "for (;;) try { for (;;); } catch {} finally { continue; }"],
    ["a catch with code after it", "try { for (;;); } catch {} kept = 0"],
    ["an await that never settles", "await new Promise(() => {})"],
    ["a loop of microtasks", "for (;;) await 0"],
    ["a runaway regex", "/(a+)+b/.test('a'.repeat(99))"],
    ["recursion", "const f = (n) => n && f(n - 1) + f(n - 1); f(99)"],
    [
      "a loop of recursive calls",
      "function f(n) { return n && f(n - 1) + f(n - 1) } for (let i = 0; i < 9; i++) f(99)",
    ],
    [
      "a regex in a timer",
      "await new Promise(() => setTimeout(() => BEGIN + /(a+)+b/.test('a'.repeat(99))))",
    ],
    [
      "a regex in an immediate",
      "await new Promise(() => setImmediate(() => BEGIN + /(a+)+b/.test('a'.repeat(99))))",
    ],
    [
      "a regex in a callback",
      "import { stat } from 'fs'; await new Promise(() => stat('.', () => BEGIN + /(a+)+b/.test('a'.repeat(99))))",
    ],
    [
      "a regex after an await",
      "await new Promise((r) => setTimeout(r)); BEGIN + /(a+)+b/.test('a'.repeat(99))",
    ],
    ["a blocked thread", "Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0)"],
    ["native operations", "let x = torch.ones(1 << 20); for (;;) x = x + 1"],
  ])("ends %s, drops the queue and keeps the variables", async (_, endless) => {
    const { kernel, start, run } = openNotebook();
    await run("let kept = 42");
    for (let round = 0; round < 2; round++) {
      const source = endless.includes("BEGIN") ? endless : `BEGIN; ${endless}`;
      const runs = [start(source.replace("BEGIN", "console.log('begun')")), start("kept = 0")];
      await runs[0].printed("begun");
      kernel.stop();
      const after = run("await new Promise((resolve) => setTimeout(resolve)); kept");
      expect(await outcomesOf(runs)).toEqual(["stopped", "dropped"]);
      expect((await runs[0].done).error).toBeUndefined();
      expect(await after).toMatchObject({ outcome: "ok", value: "42" });
    }
  });

  test.each(["resolve", "reject"])(
    "a stopped run stays stopped when its promise comes to %s",
    async (how) => {
      const { kernel, start, run } = openNotebook();
      await run(
        "let went = false, settle; async function work() { try { await new Promise((resolve, reject) => settle = { resolve, reject }); } catch {} went = true; }",
      );
      const waiting = start("console.log('begun'); await work()");
      await waiting.printed("begun");
      kernel.stop();
      const { outputs } = await run(`settle.${how}(); await new Promise(setImmediate); went`);
      expect(outputs).toEqual([{ kind: "value", text: "false" }]);
    },
  );

  test.each([
    "for (let i = 0; i < 1e15; i++) turns++",
    "for (;;) while (turns >= 0) turns++",
    "const next = (n) => n + 1; for (;;) turns = next(turns)",
    "const f = (n) => n && f(n - 1) + f(n - 1); for (;;) turns += 1 + f(22)",
  ])("shows and keeps the progress of %s", async (loop) => {
    const { kernel, start, run, until } = openNotebook();
    start(`let turns = 0; ${loop}`);
    const { variables } = await until((event) => event.variables?.[0]?.summary > 0);
    kernel.stop();
    expect((await run(`turns >= ${variables[0].summary}`)).value).toBe("true");
  });

  test("frees a worker that a finished cell's timer has stuck", async () => {
    const { kernel, start, run } = openNotebook();
    const first = start("setTimeout(() => { console.log('begun'); for (;;); }, 20); 0");
    await first.printed("begun");
    kernel.stop();
    expect((await run("1")).value).toBe("1");
  });

  test("before the worker is ready, or while it is idle, harms no later run", async () => {
    const { kernel, start, run } = openNotebook();
    const early = start("for (;;);");
    kernel.stop();
    expect((await early.done).outcome).toBe("dropped");
    for (let round = 0; round < 20; round++) {
      kernel.stop();
      expect((await run("for (let i = 0; i < 1e4; i++); 1")).value).toBe("1");
    }
  });

  test("says when it cannot end a call, and still ends the run once that returns", async () => {
    const { kernel, start, until, run } = openNotebook();
    const waiter = `setInterval(() => fs.existsSync("release") && process.exit(), 20)`;
    const folder = folderWith();
    const blocked = start(`
      import { execFileSync } from "node:child_process";
      console.log("begun"), execFileSync(process.execPath, ["-e", ${JSON.stringify(waiter)}], { cwd: ${JSON.stringify(folder)} });`);
    await blocked.printed("begun");
    kernel.stop();
    await until((event) => event.kind === "unstoppable");
    writeFiles(folder, { release: "" });
    expect((await blocked.done).outcome).toBe("stopped");
    expect((await run("1")).value).toBe("1");
  });
});

describe("console output", () => {
  test("arrives from inside a loop that never yields, a burst's last line included", async () => {
    const { start, events } = openNotebook();
    await start("for (let i = 0; i <= 5000; i++) console.log(i); for (;;);").printed("5000\n");
    const texts = events.flatMap((event) => event.output?.text ?? []);
    expect(texts.join("")).toBe(Array.from({ length: 5001 }, (_, i) => `${i}\n`).join(""));
    expect(texts.length).toBeLessThan(2500);
  });

  test("of a flood keeps the start and the end, and counts the rest", async () => {
    const { text } = await openNotebook().run(
      "for (let i = 1; i <= 200_000; i++) console.log(String(i).padStart(49))",
    );
    const omitted = [...text.matchAll(/\[([\d,]+) lines left out\]\n/g)].map((note) =>
      Number(note[1].replaceAll(",", "")),
    );
    const shown = text.match(/^ +\d+$/gm);
    expect([shown[0].trim(), shown.at(-1).trim()]).toEqual(["1", "200000"]);
    expect(omitted.reduce((sum, count) => sum + count, shown.length)).toBe(200_000);
    expect(text.length).toBeLessThan(1_500_000);
  });
});

describe("survives", () => {
  test.each([
    ["an unhandled rejection", "Promise.reject(new Error('lost')); 0", /lost/],
    ["a late exception", "setTimeout(() => { throw new Error('late'); }, 20); 0", /late/],
    ["a stack overflow", "function f() { f(); } f()", /call stack/],
  ])("%s, with its variables", async (_, source, message) => {
    const { run, until } = openNotebook();
    await run(`const kept = 1; ${source}`);
    expect((await until((event) => event.output?.kind === "error")).output.message).toMatch(message);
    expect((await run("kept")).value).toBe("1");
  });

  test.each([
    "process.exit(3)",
    "try { process.abort() } catch {}",
    "process.kill(process.pid)",
    "(await import('node:process')).exit()",
    "await new Promise(() => setTimeout(() => process.exit(1)))",
  ])("%s, which ends only the run", async (source) => {
    const { start, run } = openNotebook();
    const runs = [start(`let kept = process.kill(process.pid, 0); ${source}; kept = 0`), start("kept = 0")];
    expect(await outcomesOf(runs)).toEqual(["stopped", "dropped"]);
    expect((await runs[0].done).text).toMatch(/^process\.\w+\(.* ended the run/);
    expect((await run("kept")).value).toBe("true");
  });

  test("a full heap, which ends only the run", async () => {
    const { run } = openNotebook();
    const { error } = await run(
      "const kept = 7; for (const all = []; ; ) all.push(new Array(3e7).fill(0.5))",
    );
    expect(error).toMatchObject({ name: "RangeError", message: expect.stringMatching(/JavaScript memory/) });
    expect((await run("kept")).value).toBe("7");
  });

  test("an exit that goes round the guard, which ends only the worker", async () => {
    const { start, run, until } = openNotebook();
    expect(await outcomesOf([start("process.reallyExit(3)"), start("1")])).toEqual(["error", "dropped"]);
    expect((await until((event) => event.kind === "exited")).reason).toMatch(/code 3/);
    expect((await run("1")).outcome).toBe("dropped");
  });
});

test.each(["for (;;);", "const a = torch.ones(1500, 1500); for (;;) a * a"])(
  "dispose ends %s",
  async (endless) => {
    const { kernel, start, events } = openNotebook();
    const runs = [start(`console.log("begun"); ${endless}`), start("1")];
    await runs[0].printed("begun");
    await kernel.dispose();
    expect(await outcomesOf(runs)).toEqual(["stopped", "dropped"]);
    expect(events.map((event) => event.kind)).not.toContain("exited");
  },
);

describe("variables are published while they change", () => {
  const viewOf = (event) => event.variables?.find(({ name }) => name === "w")?.view;

  test.each([
    ["in a loop that never yields", "for (;;) w = w + 1"],
    ["in a nested loop", "for (;;) for (let i = 0; i < 1e15; i++) w = w + 1"],
    ["in a loop of calls", "function step() { w = w.add(1); } for (;;) step()"],
    ["between awaits", "await new Promise(() => setInterval(() => (w = w + 1), 5))"],
    ["in a timer, after the run", "setInterval(() => (w = w + 1), 5); 0"],
  ])("%s", async (_, source) => {
    const { start, until } = openNotebook();
    start(`let w = torch.zeros(2); ${source}`);
    let storageId = 0;
    for (let round = 0; round < 3; round++) {
      ({ storageId } = viewOf(await until((event) => viewOf(event)?.storageId > storageId)));
    }
  });

  test("and only the latest tensors are kept for the reader", async () => {
    const { start, until } = openNotebook();
    const { printed } = start(`
      const collect = (await import("node:vm")).runInNewContext("gc");
      let w, step = 0;
      while (step < 3) {
        w = torch.full([2], ++step);
        await new Promise((resolve) => setTimeout(resolve, 300));
      }
      w = null;
      collect(), console.log("collected"), Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);`);
    await printed("collected");
    const views = [];
    for (const step of ["1", "2", "3"]) {
      const isStep = ({ name, summary }) => name === "step" && summary === step;
      views.push(viewOf(await until((event) => event.variables?.some(isStep))));
    }
    expect(views.map(({ storageId }) => storageVersion(storageId) !== undefined)).toEqual([
      false,
      false,
      true,
    ]);
    expect([...(await readTile(views[2]))]).toEqual([3, 3]);
  });
});
