import { expect, test } from "vitest";
import { appendOutput } from "../../../notebook/append-output.ts";
import { storageVersion } from "../../../torch/inspect.ts";
import { openNotebook } from "../../testing/notebook.ts";

const finalOutputs = (outputs) => outputs.reduce(appendOutput, []);
const texts = ({ outputs }) => finalOutputs(outputs).flatMap(({ text }) => text ?? []);

test("a million updates send few, and the last arrives while the cell stays busy", async () => {
  const { start, kernel } = openNotebook();
  const run = start("const h = display(0); for (let i = 1; i <= 1e6; i++) h.update({ i }); while (true);");
  await run.printed("{ i: 1000000 }");
  kernel.stop();
  const result = await run.done;
  expect(result.outputs.length).toBeLessThan(10_000);
  expect(texts(result)).toEqual(["{ i: 1000000 }"]);
});

test("an update from a later cell goes to the first run, until its cell runs again", async () => {
  const { run, events } = openNotebook();
  expect(texts(await run("const h = display('a'); console.log('between'); display('b')", "first"))).toEqual([
    "a",
    "between\n",
    "b",
  ]);
  expect((await run("h.update('c')")).outputs).toEqual([]);
  expect(events.findLast(({ kind }) => kind === "output")).toMatchObject({ runId: 1, output: { text: "c" } });
  await run("", "first");
  await run("h.update('d')");
  expect(events.some(({ output }) => output?.text === "d")).toBe(false);
});

test("a tensor lives while it is shown, alone or in a tree, and no longer", async () => {
  const { run, kernel } = openNotebook();
  const { outputs } = await run(
    "const h = display(torch.ones(1e4)); display({ t: torch.ones(1e4) })",
    "cell",
  );
  const ids = [outputs[0].view.storageId, outputs[1].root.members.shown[0].view.storageId];
  const alive = () => ids.map((id) => storageVersion(id) !== undefined);
  await run("h.update(1)");
  await expect.poll(alive, { timeout: 20_000 }).toEqual([false, true]);
  kernel.releaseOutputs("cell");
  await expect.poll(alive, { timeout: 20_000 }).toEqual([false, false]);
});

test("displays past the limit are counted out, and a user's own names win", async () => {
  const { run } = openNotebook();
  const { outputs, text } = await run("for (let i = 0; i < 1e5; i++) display(i).update(i)");
  expect(finalOutputs(outputs)).toHaveLength(1001);
  expect(text).toContain("first 1000 displays");
  expect((await run("const display = 2; function progress() { return 3; } display * progress()")).value).toBe(
    "6",
  );
});

test("a bar counts the turns that finished, however its loop ends", async () => {
  const { run, start, kernel } = openNotebook();
  const cases = {
    "for (const i of progress(0));": "0/0",
    "for (const row of progress(torch.ones(3, 2), { label: 'rows' }));": "rows  3/3",
    "for (const i of progress(new Set([1, 2, 3]))) if (i === 3) break;": "2/3, ended early",
    "for (const i of progress(9)) if (i === 4) throw 1;": "4/9, ended early",
    "for (const i of progress((function* () { yield 1; throw 1; })()));": "1, ended early",
    "for await (const i of progress((async function* () { yield 1; yield 2; })(), { total: 5 }));": "2/5",
    "const p = progress(2); for (const i of p) p.note = { loss: torch.tensor(0.5), i };":
      "2/2  loss 0.5, i 1",
  };
  for (const [source, text] of Object.entries(cases)) expect(texts(await run(source))[0], source).toBe(text);

  const stuck = start(
    "for (const i of progress(9)) if (i === 2) { console.log('in'); /(a+)+b/.test('a'.repeat(99)); }",
  );
  await stuck.printed("in");
  kernel.stop();
  expect(texts(await stuck.done)[0]).toBe("2/9, ended early");
});

test("inner bars share a place, and an abandoned one holds no later cell's", async () => {
  const { run } = openNotebook();
  const nested = "for (const a of progress(50)) for (const b of progress(3)) for (const c of progress(2));";
  await run("progress(5)[Symbol.iterator]().next()");
  const { outputs } = await run(nested);
  expect(finalOutputs(outputs).map(({ text, depth }) => [text, depth])).toEqual([
    ["50/50", 0],
    ["3/3", 1],
    ["2/2", 2],
  ]);
});

test("progress names what is wrong with its arguments", async () => {
  const { run } = openNotebook();
  for (const [source, message] of [
    ["progress(2.5)", "whole number from 0 up, or something to iterate over, got 2.5"],
    ["progress(3, 'epochs')", "expected options"],
    ["progress(3, { desc: 'a' })", 'unknown option "desc"'],
    ["progress([], { total: -1 })", "total must be"],
  ]) {
    expect((await run(source)).error.message).toContain(message);
  }
});

test("a tensor that is waiting to be drawn when Stop comes is still shown", async () => {
  const { start, kernel, events, run } = openNotebook();
  const flood = start(`const h = display(0);
    for (let i = 1; i <= 50; i++) h.update(torch.full([300, 300], i));
    console.log("in"); /(a+)+b/.test("a".repeat(99));`);
  await flood.printed("in");
  kernel.stop();
  await run("");
  expect(events.findLast(({ output }) => output?.displayId).output).toMatchObject({
    kind: "tensor",
    text: expect.stringMatching(/^ *50 +50/),
  });
});
