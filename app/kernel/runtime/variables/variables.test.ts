import { expect, test } from "vitest";
import { columnsOf } from "../../../protocol/labels.ts";
import { pathCode } from "../../../protocol/variable-path.ts";
import { readTile } from "../../../torch/inspect.ts";
import { openNotebook } from "../../testing/notebook.ts";

async function notebookWith(source) {
  const notebook = openNotebook();
  expect((await notebook.run(`${source}; undefined`)).error).toBeUndefined();
  const variable = (name) =>
    notebook.events.findLast((e) => e.variables).variables.find((v) => v.name === name);
  async function open(paths, { count = 100, filter = "", inspected } = {}) {
    await notebook.kernel.watch({ opened: paths.map((path) => ({ path, count })), filter, inspected });
    return variable(paths[0]?.[0] ?? inspected[0]);
  }
  return { ...notebook, variable, open };
}

const keysOf = ({ members }) => members.shown.map(({ key }) => key);

test("each member's code gives that very member", async () => {
  const { open, run } = await notebookWith(String.raw`
    let next = 0;
    const made = () => torch.tensor([next++]);
    class Model { plain = made(); "a.b" = made(); '"]; throw 1; //\n\u2028\u202e' = made(); "" = made(); 7 = made(); }
    const all = {
      model: new Model(),
      list: [made()],
      map: new Map([["k", made()], [-2, made()], [{}, made()]]),
      set: new Set([made()]),
      sorted: torch.tensor([50, 40]).sort(),
    }`);
  const { members } = await open([
    ["all"],
    ...["model", "list", "map", "set", "sorted"].map((key) => ["all", key]),
  ]);
  expect(members.shown.map(({ summary }) => summary)).toEqual([
    "Model",
    "Array(1)",
    "Map(3)",
    "Set(1)",
    "Array(2)",
  ]);
  expect(keysOf(members.shown[4])).toEqual(["values", "indices"]);
  const found = members.shown.flatMap((outer) => outer.members.shown.map((inner) => [outer.key, inner]));
  expect(found).toHaveLength(12);
  for (const [outerKey, { key, view }] of found) {
    const code = pathCode(["all", outerKey, key]);
    expect(code).toMatch(/^[ -~]+$/);
    expect((await run(code)).outputs[0].view).toEqual(view);
  }
});

test("no getter, trap or iterator runs", async () => {
  const { open, run } = await notebookWith(`
    let calls = 0;
    const trapped = new Proxy({}, new Proxy({}, { get: () => void calls++ }));
    class Sly extends Map { get size() { return calls++; } entries() { calls++; } static get name() { calls++; } }
    const o = { get a() { return calls++; }, trapped, heir: Object.create(trapped), sly: new Sly([[1, 2]]) }`);
  const { members } = await open([["o"], ["o", "trapped"], ["o", "heir"], ["o", "sly"]], {
    inspected: ["o", "a", "b"],
  });
  expect(members.shown.map(({ summary }) => summary)).toEqual(["getter", "Proxy", "Proxy", "Object(1)"]);
  expect(keysOf(members.shown[3])).toEqual([{ key: 1 }]);
  expect((await run("calls")).value).toBe("0");
});

test("large and cyclic values are listed a page at a time, and filtered", async () => {
  const { open, variable, run } = await notebookWith(`
    const list = Array(1e6).fill(0);
    const ring = {}; ring.self = ring;
    const weights = Object.fromEntries(Array.from({ length: 1e4 }, (_, i) => ["Layer." + i, torch.full([1], i)]));
    const map = new Map(Object.entries(weights))`);
  expect(variable("weights").nested).toHaveLength(64);
  expect((await open([["list"]], { count: 2 })).members).toMatchObject({
    shown: [{ key: 0 }, { key: 1 }],
    total: 1e6,
  });
  expect(keysOf(await open([["list"]], { filter: "999998" }))).toEqual([999_998, 999_999]);
  expect((await open([["ring"], ["ring", "self"]])).members.shown[0].members.shown).toEqual([
    { key: "self", summary: "Object", opens: true },
  ]);
  expect(keysOf(await open([["map"]], { filter: "layer.9999" }))).toEqual([{ key: "Layer.9999" }]);
  expect(keysOf(await open([["ring"], ["ring", "self"]], { filter: "other" }))).toEqual(["self"]);
  expect((await open([["weights"]], { filter: "layer.999" })).members.total).toBe(11);
  await run(`weights["layer.999b"] = 1`);
  expect(variable("weights").members.total).toBe(12);
  const { nested } = await open([], { inspected: ["weights", "Layer.5000"] });
  expect([...(await readTile(nested.at(-1).view))]).toEqual([5000]);
});

test("a value is opened, and followed, while a cell never yields", async () => {
  const { open, start, until } = await notebookWith(
    "const net = { a: { b: { c: { d: { w: torch.zeros(1) } } } } }",
  );
  await start(`console.log("go"); const { d } = net.a.b.c; for (;;) d.w = d.w + 1`).printed("go");
  const { members, nested } = await open([["net"]], { inspected: ["net", "a", "b", "c", "d", "w"] });
  expect(members.shown[0].key).toBe("a");
  await until((event) => event.variables?.[0].nested?.[0].view.storageId > nested[0].view.storageId);
});

test("a table's column names come with it while they fit its shape", async () => {
  const { variable, run } = await notebookWith(
    `const t = Object.assign(torch.zeros(3, 2), { columns: ["a", "b"] })`,
  );
  expect(columnsOf(variable("t").labels)).toEqual(["a", "b"]);
  expect(columnsOf((await run("t")).outputs[0].labels)).toEqual(["a", "b"]);
  expect((await run("t.resize_(2, 3)")).outputs[0].labels).toBeUndefined();
});

test("a cell is stopped although its variables take long to list", async () => {
  const { kernel, start, until, open } = await notebookWith("const many = {}");
  await open([["many"]]);
  const { printed, done } = start(
    `for (let i = 0; i < 1e6; i++) many["k" + i] = i; console.log("go"); for (;;);`,
  );
  await printed("go");
  kernel.stop();
  expect((await done).outcome).toBe("stopped");
  await until(({ variables }) => variables?.[0].members?.total === 1e6);
});

test.each([[[]], [["throw 1", "0"]]])(
  "a long queue lists its variables seldom, and at its end: %j",
  async (rest) => {
    const { kernel, events, until } = openNotebook();
    const sources = Array.from({ length: 200 }, (_, at) => `const x${at} = torch.ones(1)`);
    [...sources, ...rest].forEach((source, runId) => kernel.run({ runId, cellId: `${runId}`, source }));
    await until(({ variables }) => variables?.length === 200);
    expect(events.filter(({ variables }) => variables).length).toBeLessThan(150);
  },
);
