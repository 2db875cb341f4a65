import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folderWith } from "../../testing/folder.ts";
import { engineStatus, readTile, storageVersion } from "../../torch/inspect.ts";
import { openNotebook } from "../testing/notebook.ts";

const span = (start, count, step = 1) => ({ start, count, step });

async function editing(source, directory) {
  const notebook = openNotebook(directory);
  const { outputs, error } = await notebook.run(`${source}; x`);
  expect(error).toBeUndefined();
  const { view } = outputs.at(-1);
  const edit = (change) => notebook.kernel.edit({ view, path: ["x"] }, change);
  return {
    ...notebook,
    view,
    write: (picks, ...values) => edit({ kind: "write", picks, values: Float64Array.from(values) }),
    undo: () => edit({ kind: "undo" }),
    redo: () => edit({ kind: "redo" }),
    values: async () => [...(await readTile(view))],
  };
}

test("edits reach every view, and are undone and redone in order", async () => {
  const { write, undo, redo, values, view, run } = await editing(
    "const base = torch.zeros(3, 2), x = base.t()",
  );
  const version = storageVersion(view.storageId);
  expect(await write([1, span(2, 2, -1)], NaN, -0)).toBe(2);
  expect(storageVersion(view.storageId)).toBeGreaterThan(version);
  expect((await run("base[2, 1]")).value).toBe("NaN");
  expect(await write([span(0, 2), 0], 7)).toBe(2);
  expect(await values()).toEqual([7, 0, 0, 7, -0, NaN]);
  await undo();
  await undo();
  expect(await values()).toEqual([0, 0, 0, 0, 0, 0]);
  await expect(undo()).rejects.toThrow("nothing to undo");
  await redo();
  expect(await values()).toEqual([0, 0, 0, 0, -0, NaN]);
  await write([0, 0], 1);
  await expect(redo()).rejects.toThrow("nothing to redo");
});

test("undo and redo leave alone what code has written since", async () => {
  const { write, undo, redo, values, run } = await editing("const x = torch.ones(3)");
  await write([0], 5);
  await write([1], 0);
  await run("x[1] = -0; x[2] = 9");
  await expect(undo()).rejects.toThrow("Code has changed those elements");
  await undo();
  expect(await values()).toEqual([1, -0, 9]);
  await run("x[0] = 2");
  await expect(redo()).rejects.toThrow("Code has changed those elements");
  expect(await values()).toEqual([2, -0, 9]);
});

test.each([
  ["arithmetic that calls nothing", "for (let i = 0; x[0] == 0; i++) for (let j = 0; j < 1e6; j++);"],
  ["a loop that moves it to new storage", "while (x[0] == 0) x = x * 1"],
  ["a wait", "while (x[0] == 0) await new Promise((resolve) => setTimeout(resolve, 5))"],
])("an edit is made during %s", async (_, loop) => {
  const { write, start } = await editing("let x = torch.zeros(2)");
  const { printed, done } = start(`console.log("go"); ${loop}; x[0]`);
  await printed("go");
  await write([0], 3);
  expect((await done).value).toBe("3");
});

test("an edit that waits is made when the cell is stopped, and refused when the kernel ends", async () => {
  const { write, start, kernel, values } = await editing("const x = torch.zeros(1)");
  const block = `console.log("go"); Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0)`;
  await start(block).printed("go");
  const written = write([0], 3);
  kernel.stop();
  await written;
  expect(await values()).toEqual([3]);
  await start(block).printed("go");
  const refused = expect(write([0], 4)).rejects.toThrow("kernel has ended");
  await kernel.dispose();
  await refused;
});

test.each([
  ["torch.zeros(1).expand(3)", [0], [1], "share memory"],
  ["torch.zeros(4).unfold(0, 2, 1)", [0, 0], [1], "share memory"],
  ["torch.zeros(6)[0:3]", [span(2, 2)], [1], "outside the tensor"],
  ["torch.zeros(3)", [span(0, 3)], [1, 2], "Expected 1 or 3"],
  ["torch.zeros(3).long()", [0], [1], "of int64"],
  ["torch.empty(2 ** 24 + 1)", [span(0, 2 ** 24 + 1)], [1], "at most 128 MiB"],
])("an edit of %s at %j is refused whole", async (tensor, picks, values, message) => {
  const { write, view } = await editing(`const x = ${tensor}`);
  const version = storageVersion(view.storageId);
  await expect(write(picks, ...values)).rejects.toThrow(message);
  expect(storageVersion(view.storageId)).toBe(version);
});

test("a name that has grown is edited, and one that has shrunk or changed its rank is not", async () => {
  const { write, run } = await editing("let x = torch.zeros(2)");
  await run("x = torch.zeros(3)");
  await expect(write([0], 1)).resolves.toBe(1);
  await run("x = torch.zeros(1)");
  await expect(write([0], 1)).rejects.toThrow("no longer holds a tensor");
  await run("x = torch.zeros(2, 2)");
  await expect(write([0], 1)).rejects.toThrow("no longer holds a tensor of that shape");
});

test("the history is bounded, and goes with its tensor", async () => {
  const { write, undo, run, kernel } = await editing("let x = torch.zeros(2 ** 23)");
  for (const value of [1, 2, 3]) await write([span(0, 2 ** 23)], value);
  await undo();
  await undo();
  await expect(undo()).rejects.toThrow("nothing to undo");
  kernel.releaseOutputs("cell-1");
  await run("x = null");
  await expect.poll(() => engineStatus().tensorBytes, { timeout: 30_000 }).toBeLessThan(2 ** 20);
});

test("an edit of a mapped tensor leaves its file as it was", async () => {
  const folder = folderWith({});
  const { write, run } = await editing(
    `const fs = await import("node:fs");
    fs.writeFileSync(${JSON.stringify(join(folder, "raw.bin"))}, new Float64Array(2));
    const x = torch.Tensor(torch.DoubleStorage("raw.bin", false))`,
    folder,
  );
  await write([1], 4);
  expect((await run("x[1]")).value).toBe("4");
  expect(readFileSync(join(folder, "raw.bin"))).toEqual(Buffer.alloc(16));
});

test("a run does not overtake an edit that was sent before it", async () => {
  const { write, run } = await editing("const x = torch.zeros(1)");
  for (let value = 1; value <= 20; value++) {
    // A timer holds the worker, so that both are waiting when it next looks.
    await run("setTimeout(() => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 20), 2); 0");
    await new Promise((resolve) => setTimeout(resolve, 8));
    const [, result] = await Promise.all([write([0], value), run("x[0]")]);
    expect(result.value).toBe(String(value));
  }
});
