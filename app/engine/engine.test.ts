// Every route and every event, of an engine in this process and of one behind a byte stream.
import { EventEmitter, once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { bundleForNode } from "../../scripts/setup/node-bundle.js";
import { inBuild } from "../../scripts/setup/paths.js";
import { temporaryFolder } from "../../scripts/testing/folder.js";
import { npyFile } from "../formats/testing/files.ts";
import { ENGINE_ROUTES } from "../protocol/engine.ts";
import { createEngine } from "./engine.ts";
import { spawnEngine } from "./testing/stdio.ts";

async function inChildProcess() {
  await bundleForNode({ child: "app/engine/testing/child.ts" }, inBuild("engine-child"));
  return spawnEngine(inBuild("engine-child", "child.js"), 7);
}

const npy = (...values) => npyFile({ descr: "<f4", shape: [values.length], data: Float32Array.from(values) });
const failsWith = (promise, code, message = /./) =>
  expect(promise).rejects.toMatchObject({ code, message: expect.stringMatching(message) });

describe.each([
  ["in this process", createEngine],
  ["in a child process, on stdio", inChildProcess],
])("an engine %s", (_where, start) => {
  const [asked, events, arrivals] = [new Set(), [], new EventEmitter()];
  const kernelId = 1;
  let engine;
  let lastId = 0;

  const ask = (name, payload = {}) => {
    asked.add(name);
    const isNamed = "engineId" in ENGINE_ROUTES[name].schema.shape;
    return engine.request(name, isNamed ? { engineId: engine.id, ...payload } : payload);
  };

  async function until(matches) {
    while (!events.some(matches)) await once(arrivals, "event");
    return events.find(matches).event ?? events.find(matches);
  }

  async function startRun(source) {
    const runId = ++lastId;
    await ask("kernel/run", { kernelId, runId, cellId: `cell-${runId}`, source });
    return runId;
  }

  async function outcomeOf(runId) {
    const { outcome } = await until(({ event }) => event?.kind === "finished" && event.runId === runId);
    const outputs = events.flatMap(({ event }) =>
      event?.kind === "output" && event.runId === runId ? event.output : [],
    );
    return { outcome, outputs, cellId: `cell-${runId}` };
  }

  const run = async (source) => outcomeOf(await startRun(source));
  const viewOf = async (source) => (await run(source)).outputs[0].view;
  const tile = async (view) => [...(await ask("tensor/tile", { view }))];

  beforeAll(async () => {
    engine = await start();
    engine.listen((event) => (events.push(event), arrivals.emit("event")));
    await ask("kernel/start", { kernelId, directory: process.cwd() });
  });

  afterAll(() => engine.close());

  test("runs cells in the folder that it is given, and stops them", async () => {
    const { folder, write } = temporaryFolder();
    write("a.npy", npy(1, 2));
    await ask("kernel/set-directory", { kernelId, directory: folder });
    expect(await tile(await viewOf('torch.load("a.npy") * 2'))).toEqual([2, 4]);
    const runId = await startRun("console.log('begun'); for (;;);");
    await until(({ event }) => event?.output?.text === "begun\n");
    await ask("kernel/stop", { kernelId });
    expect((await outcomeOf(runId)).outcome).toBe("stopped");
    expect((await run("null.x")).outputs).toMatchObject([{ kind: "error", name: "TypeError" }]);
  });

  test("gives each element exactly, in a tile of any size", async () => {
    expect(await tile(await viewOf("torch.tensor([-0, NaN, -Infinity])"))).toEqual([-0, NaN, -Infinity]);
    expect(await tile(await viewOf("torch.tensor([2n ** 62n + 1n])"))).toEqual([2n ** 62n + 1n]);
    const values = await ask("tensor/tile", { view: await viewOf("torch.arange(2 ** 20).double()") });
    expect(values.every((value, index) => value === index) && values.length).toBe(2 ** 20);
  });

  test("shows a variable, and edits it from text", async () => {
    const view = await viewOf("const kept = { x: torch.zeros(2) }; kept.x");
    const [path, { storageId, dtype }] = [["kept", "x"], view];
    await ask("kernel/watch", { kernelId, watch: { opened: [{ path: ["kept"], count: 9 }], filter: "" } });
    expect(await ask("kernel/value-info", { kernelId, path })).toMatchObject({ shape: [2] });
    const [before] = await ask("tensor/versions", { storageIds: [storageId] });
    const { values } = await ask("values/read-pasted", { text: "1.5\t-2", dtype, rows: 1, columns: 2 });
    const edit = { kind: "write", picks: [{ start: 0, count: 2, step: 1 }], values };
    expect(await ask("kernel/edit", { kernelId, target: { view, path }, edit })).toBe(2);
    expect(await ask("values/text", { operand: view })).toBe("1.5\t-2");
    expect((await ask("tensor/versions", { storageIds: [storageId] }))[0]).toBeGreaterThan(before);
    expect(await ask("tensor/storage-bytes", { storageId })).toBe(16);
    await failsWith(ask("values/read-typed", { text: "one", dtype }), "FAILED", /"one"/);
  });

  test("scans", async () => {
    const operand = await viewOf("torch.tensor([1, NaN, 3, 5])");
    const scan = (name, rest) => ask(`tensor/${name}`, { scanId: ++lastId, operand, ...rest });
    expect(await scan("statistics")).toMatchObject({ mean: 3, nanCount: 1, max: { value: 5, index: [3] } });
    expect(await scan("histogram", { edges: [0, 2, 4] })).toEqual({ counts: [1, 1], below: 0, above: 1 });
    expect(await scan("percentiles", { fractions: [0.5] })).toEqual([3]);
    expect(await scan("overview", { binShape: [2] })).toMatchObject({
      shape: [2],
      max: Float64Array.of(1, 5),
    });
    expect(await scan("find-non-finite", { after: null })).toEqual([1]);
    const minus = await viewOf("torch.tensor([1, NaN, 7, 5])");
    const tolerance = { absolute: 0, relative: 0 };
    expect(await scan("difference", { operand: { ...operand, minus }, tolerance })).toMatchObject({
      count: 1,
      worst: [2],
    });
  });

  test.each(["tensor/cancel-scan", "tensor/cancel-all-scans"])("%s frees a reduction", async (name) => {
    const [scanId, operand] = [++lastId, await viewOf("torch.arange(2 ** 21).reshape(2, -1)")];
    const { views } = await ask("tensor/reduce", { scanId, operand, dims: [0], reductions: ["min", "max"] });
    const tiles = await Promise.all(
      views.map((view) => ask("tensor/tile", { view: { ...view, shape: [1, 2] } })),
    );
    expect(tiles.map((tile) => [...tile])).toEqual([
      [0, 1],
      [2 ** 20, 2 ** 20 + 1],
    ]);
    await ask(name, name.includes("all") ? {} : { scanId });
    await expect.poll(() => ask("tensor/versions", { storageIds: [views[0].storageId] })).toEqual([null]);
  });

  test.each(["tensor/cancel-scan", "tensor/cancel-all-scans"])("%s ends a scan", async (name) => {
    const view = await viewOf("torch.ones(2 ** 21)");
    const [scanId, operand] = [++lastId, { ...view, shape: [2 ** 20, 2 ** 20], strides: [1, 1] }];
    const failed = failsWith(ask("tensor/statistics", { scanId, operand }), "STOPPED");
    expect(await ask("tensor/scan-progress", { scanId })).toBeLessThan(1);
    await ask(name, name.includes("all") ? {} : { scanId });
    await failed;
  });

  test("samples and draws plots", async () => {
    const [{ figure: chart }, { figure: image }] = (await run("plot([3, 1, 2]); void imshow([[0, 1]])"))
      .outputs;
    const size = { width: 100, height: 100 };
    expect([...(await ask("plot/sample", { chart, ...size })).series[0].y]).toEqual([3, 1, 2]);
    expect(await ask("plot/raster", { image, ...size })).toMatchObject({ width: 2, height: 1 });
    expect(atob(await ask("plot/picture", { figure: chart, zoom: 1 }))).toMatch(/^\x89PNG/);
  });

  test("follows a data file, and frees it", async () => {
    const { write } = temporaryFolder();
    const fileId = ++lastId;
    await ask("file/follow", { fileId, path: write("a.npy", npy(1, 2)) });
    const { contents } = await until((message) => message.fileId === fileId && message.event?.contents);
    const [{ view }] = JSON.parse(contents.inventory).members;
    expect(await tile(view)).toEqual([1, 2]);
    const { tensorBytes } = await ask("engine/status");
    await ask("file/close", { fileId });
    await failsWith(tile(view), "STORAGE_GONE");
    await failsWith(ask("tensor/statistics", { scanId: ++lastId, operand: view }), "STORAGE_GONE");
    expect((await ask("engine/status")).tensorBytes).toBeLessThanOrEqual(tensorBytes);
  });

  async function follow(path) {
    const fileId = ++lastId;
    await ask("file/follow", { fileId, path });
    await until((message) => message.fileId === fileId && message.event?.contents);
    return fileId;
  }

  test("finds singular values", async () => {
    const operand = await viewOf("torch.tensor([[0, 3], [4, 0]])");
    const { values } = await ask("tensor/singular-values", { scanId: ++lastId, operand, extent: "all" });
    expect([...values]).toEqual([expect.closeTo(4, 12), expect.closeTo(3, 12)]);
  });

  test("gives a table's rows and lines", async () => {
    const table = { fileId: ++lastId, path: temporaryFolder().write("a.csv", "x,y\na,2\n"), options: {} };
    const all = { start: 0, count: 9 };
    const { columns } = await ask("table/rows", { ...table, rows: all, columns: all });
    expect(columns.map(({ cells }) => cells)).toEqual([["a"], ["2"]]);
    expect((await ask("table/lines", table)).map(({ text }) => text)).toEqual(["x,y", "a,2"]);
    await ask("file/close", { fileId: table.fileId });
  });

  test("measures a run, and moves along it", async () => {
    const { write } = temporaryFolder();
    const paths = [write("step_1.npy", npy(1, 2)), write("step_2.npy", npy(4, 6))];
    const fileId = await follow(paths[0]);
    const { run } = await until((message) => message.fileId === fileId && message.run?.steps?.length === 2);
    const [fromId, stepId] = run.steps.map((step) => step.stepId);
    const drift = await ask("series/measure", {
      fileId,
      scanId: ++lastId,
      stepId,
      fromId,
      subject: { group: "" },
    });
    expect(drift).toMatchObject({ distance: 5 });
    await ask("series/show", { fileId, stepId });
    await until((message) => message.fileId === fileId && message.event?.contents?.path === paths[1]);
    await ask("file/close", { fileId });
  });

  test("edits a file, makes the edits again, and saves it under a name", async () => {
    const { folder, write } = temporaryFolder();
    const path = write("a.npy", npy(1, 2));
    const [fileId, accessor] = [await follow(path), ""];
    const edit = { kind: "write", picks: [1], values: Float64Array.of(7) };
    expect(await ask("file/edit", { fileId, accessor, edit, isAgreed: false })).toEqual({ result: 1 });
    await failsWith(ask("file/value-text", { fileId, accessor }), "FAILED");
    const edits = await ask("file/edits", { fileId });
    await ask("file/reload", { fileId, keepsEdits: false });
    expect(await ask("file/edits", { fileId })).toEqual([]);
    await ask("file/close", { fileId });

    const again = { fileId: ++lastId };
    await Promise.all([
      ask("file/follow", { ...again, path }),
      ask("file/restore-edits", { ...again, edits }),
    ]);
    await until((message) => message.fileId === again.fileId && message.event?.contents);
    await ask("file/cancel-save", again);
    expect((await ask("file/plan-save", again)).extensions[0]).toBe(".npy");
    await ask("file/save", { ...again, path: join(folder, "b.npy"), isAgreed: false });
    expect([path, join(folder, "b.npy")].map((each) => readFileSync(each))).toEqual([npy(1, 2), npy(1, 7)]);
    await ask("file/close", again);
  });

  test("inspects, converts and compares files", async () => {
    const { folder, write } = temporaryFolder();
    const job = { jobId: ++lastId, options: {} };
    const [input, output] = [write("a.csv", "x,y\n1,2\n3,4\n"), join(folder, "a.npy")];
    const { tensors } = await ask("file/inspect", { ...job, path: input });
    expect(tensors).toMatchObject([{ shape: [2, 2], min: 1, max: 4, columns: ["x", "y"] }]);
    await ask("file/convert", { ...job, input, output });
    expect((await until(({ jobId, event }) => jobId === job.jobId && event.warning)).warning).toMatch(
      /column/,
    );
    const rows = await ask("file/diff", {
      ...job,
      paths: [write("b.npy", npy(1, 2)), write("c.npy", npy(1, 5))],
    });
    expect(rows).toMatchObject([{ verdicts: ["different"], finding: { value: { largest: 3 } } }]);
    await failsWith(
      ask("file/inspect", { ...job, path: output, options: { header: true } }),
      "UNKNOWN_OPTION",
    );
    await failsWith(
      ask("file/inspect", { ...job, path: join(folder, "none.npy") }),
      "FAILED",
      /no such file/,
    );
  });

  test("exports values that their cell has let go of, and leaves nothing of an export that is cancelled", async () => {
    const { folder } = temporaryFolder();
    const { outputs, cellId } = await run("torch.tensor([1, 2])");
    const [exportId, endless, other, operand] = [++lastId, ++lastId, ++lastId, outputs[0].view];
    await ask("export/open", { exportId, operand, format: "csv" });
    for (const id of [endless, other])
      await ask("export/open", {
        exportId: id,
        operand: { ...operand, shape: [2 ** 30], strides: [0] },
        format: "csv",
      });
    await ask("kernel/release-outputs", { kernelId, cellId });
    await run("void 0");
    expect(await ask("export/write", { exportId, path: join(folder, "a.csv") })).toEqual([]);
    expect(readFileSync(join(folder, "a.csv"), "utf8")).toMatch(/^1(\.0)?\n2(\.0)?\n$/);
    await failsWith(
      ask("export/write", { exportId, path: join(folder, "none/a.csv") }),
      "FAILED",
      /^Could not save a.csv. No such/,
    );
    const [failed, closed] = [endless, other].map((id) =>
      failsWith(ask("export/write", { exportId: id, path: join(folder, `${id}.csv`) }), "STOPPED"),
    );
    await expect.poll(() => readdirSync(folder).length, { timeout: 60_000 }).toBe(3);
    await ask("export/cancel", { exportId: other });
    await closed;
    expect(readdirSync(folder).sort()).toEqual([expect.stringContaining(`.${endless}.csv`), "a.csv"]);
    await ask("export/close", { exportId: endless });
    await failed;
    expect(readdirSync(folder)).toEqual(["a.csv"]);
    await ask("export/close", { exportId });
    await failsWith(ask("export/write", { exportId, path: join(folder, "a.csv") }), "NOT_OPEN");
  });

  test("refuses what it cannot serve, with a code", async () => {
    if (start === inChildProcess) {
      await failsWith(engine.request("toString", {}), "MALFORMED", /unknown route/);
      await failsWith(ask("kernel/stop", { kernelId: "1" }), "MALFORMED", /kernelId/);
    }
    await failsWith(ask("kernel/start", { kernelId, directory: "." }), "MALFORMED", /already open/);
    const view = await viewOf("torch.ones(2)");
    expect(view.engineId).toBe(engine.id);
    await failsWith(tile({ ...view, minus: { ...view, engineId: 99 } }), "WRONG_ENGINE");
    await failsWith(ask("engine/status", { engineId: 99 }), "WRONG_ENGINE");
    await ask("kernel/end", { kernelId });
    await failsWith(ask("kernel/stop", { kernelId }), "NOT_OPEN");
    await failsWith(tile(view), "STORAGE_GONE");
  });

  test("has had every route tried", () => {
    expect([...asked].sort()).toEqual(Object.keys(ENGINE_ROUTES).sort());
  });
});
