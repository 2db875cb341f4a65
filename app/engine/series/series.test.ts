import { appendFileSync, rmSync, utimesSync } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { temporaryFolder } from "../../../scripts/testing/folder.js";
import { safetensorsFile } from "../../formats/testing/files.ts";
import type { Run } from "../../protocol/series.ts";
import { engineStatus, readTile } from "../../torch/inspect.ts";
import { LiveFile } from "../files/live-file.ts";
import { Series } from "./series.ts";

const PATIENCE = { timeout: 30_000 };

const checkpoint = (tensors: Record<string, number[]>) =>
  safetensorsFile(
    Object.fromEntries(
      Object.entries(tensors).map(([name, values]) => [
        name,
        { dtype: "F32", shape: [values.length], data: Float32Array.from(values) },
      ]),
    ),
  );

/** Writes files that were finished long ago. */
function oldFolder() {
  const folder = temporaryFolder();
  const old = (name: string, bytes: Uint8Array) => {
    const path = folder.write(name, bytes);
    utimesSync(path, 1000, 1000);
    return path;
  };
  return { ...folder, old };
}

function open(path: string) {
  const events = [];
  let run: Run | undefined;
  const file = new LiveFile(path, (event) => events.push(event));
  const series = new Series(file, (next) => (run = next && { ...next, steps: next.steps ?? run!.steps }));
  const close = () => Promise.all([series.close(), file.close()]);
  onTestFinished(close);
  file.start();
  const idOf = (number: number) => run!.steps.find((step) => step.number === number)!.stepId;
  const readings = () => events.flatMap(({ contents }) => contents ?? []);
  const value = async () => (await readTile(JSON.parse(readings().at(-1).inventory).members[0].view))[0];
  return {
    file,
    series,
    close,
    idOf,
    readings,
    run: () => run,
    status: () => events.at(-1).status,
    expectSteps: (...numbers: number[]) =>
      expect.poll(() => run?.steps.map(({ number }) => number), PATIENCE).toEqual(numbers),
    expectValue: (expected: number) => expect.poll(value, PATIENCE).toBe(expected),
    measure: (subject, step: number, from?: number) =>
      series.measure({ subject, stepId: idOf(step), fromId: from === undefined ? from : idOf(from) }),
  };
}

test("a drag through 500 steps loads a few, and ends on the last", async () => {
  const { old } = oldFolder();
  const numbers = Array.from({ length: 500 }, (_, step) => step);
  const paths = numbers.map((step) => old(`step_${step}.safetensors`, checkpoint({ w: [step] })));
  const { series, idOf, readings, expectSteps, expectValue } = open(paths[0]);
  await expectSteps(...numbers);
  await expectValue(0);
  for (const step of numbers) series.show(idOf(step));
  await expectValue(499);
  expect(readings().map(({ path }) => path)).toEqual([paths[0], paths[499]]);
});

test("finds the same file in each step's folder, and stays put at a damaged one", async () => {
  const { old } = oldFolder();
  const inner = (step: number) => `checkpoint-${step}/global_step${step}/mp_rank_00.safetensors`;
  const path = old(inner(5), checkpoint({ w: [5] }));
  old(inner(7), checkpoint({ w: [7] }).subarray(0, -1));
  old(inner(10), checkpoint({ w: [10] }));
  old("checkpoint-8/other.safetensors", checkpoint({ w: [8] }));
  const { series, idOf, status, expectSteps, expectValue } = open(path);
  await expectSteps(5, 7, 10);
  await expectValue(5);
  series.show(idOf(7));
  await expect
    .poll(status, PATIENCE)
    .toEqual({ phase: "failed", reason: expect.stringMatching(/cut short/) });
  await expectValue(5);
  series.show(idOf(10));
  await expectValue(10);
});

test("a step joins once it is whole, and following outlasts the deletion of all before it", async () => {
  const { old, write } = oldFolder();
  const first = old("step_1.safetensors", checkpoint({ w: [1] }));
  const { series, run, expectSteps, expectValue } = open(first);
  const bytes = checkpoint({ w: [2] });
  const second = write("step_2.safetensors", bytes.subarray(0, -2));
  await expect
    .poll(() => run()?.awaited, PATIENCE)
    .toEqual({ number: 2, reason: expect.stringMatching(/cut short/) });
  await expectSteps(1);
  appendFileSync(second, bytes.subarray(-2));
  await expectSteps(1, 2);
  await expectValue(1);

  series.show("latest");
  await expectValue(2);
  for (const path of [first, second]) rmSync(path);
  await expect.poll(() => run().steps, PATIENCE).toMatchObject([{ number: 2, isGone: true }]);
  write("step_3.safetensors", checkpoint({ w: [3] }));
  await expectValue(3);
});

test("unsaved edits keep the file on its step, and a save elsewhere takes it out of the run", async () => {
  const { old, path } = oldFolder();
  const [first] = [1, 2].map((step) => old(`step_${step}.safetensors`, checkpoint({ w: [step] })));
  const { file, series, idOf, run, expectSteps, expectValue } = open(first);
  await expectSteps(1, 2);
  await expectValue(1);
  await file.edits.edit({
    accessor: '["w"]',
    edit: { kind: "write", picks: [0], values: Float64Array.of(7) },
    isAgreed: true,
  });
  expect(() => series.show(idOf(2))).toThrow(/unsaved edits/);
  await expectValue(7);
  await file.edits.save(path("patched.safetensors"), false);
  expect(run()).toBeUndefined();
});

test("a folder waits for the files that the one before it has", async () => {
  const { old, write, path } = oldFolder();
  for (const name of ["a", "b"]) old(`iter_1/${name}.safetensors`, checkpoint({ w: [1] }));
  const { run, expectSteps } = open(path("iter_1"));
  write("iter_2/a.safetensors", checkpoint({ w: [2] }));
  await expect.poll(() => run()?.awaited?.reason, PATIENCE).toMatch(/lacks files/);
  write("iter_2/b.safetensors", checkpoint({ w: [2] }));
  await expectSteps(1, 2);
});

test("measures tensors and groups, gives each gap its reason, remembers, and frees it all", async () => {
  const { old, write } = oldFolder();
  const bytesBefore = engineStatus().tensorBytes;
  const path = old("step_1.safetensors", checkpoint({ "m.a": [3, 0], "m.b": [4], mx: [9] }));
  old("step_2.safetensors", checkpoint({ "m.a": [3, 12], "m.b": [4], mx: [NaN] }));
  old("step_3.safetensors", checkpoint({ "m.a": [1, 2, 3], "m.b": [4] }));
  old("step_4.safetensors", Buffer.from("damaged"));
  const { measure, expectSteps, close } = open(path);
  await expectSteps(1, 2, 3, 4);
  const [group, near] = [{ group: "m" }, (value: number) => expect.closeTo(value, 12)];

  const first = await measure(group, 1).result;
  expect(first).toMatchObject({
    min: 0,
    max: 4,
    mean: near(7 / 3),
    std: near(Math.sqrt(13 / 3)),
    norm: near(5),
    zeros: 1,
  });
  expect(await measure({ group: "" }, 2).result).toMatchObject({ norm: near(13), nan: 1 });
  expect(await measure(group, 2, 1).result).toMatchObject({
    distance: 12,
    relative: near(2.4),
    cosine: near(5 / 13),
  });
  expect(await measure(group, 3, 1).result).toEqual({ gap: "m.a is 3, and was 2" });
  expect(await measure({ accessor: '["mx"]' }, 3).result).toEqual({ gap: "it lacks this member" });
  expect(await measure(group, 4).result).toEqual({ gap: expect.stringMatching(/cut short/) });

  expect(await measure(group, 1).result).toBe(first);
  write("step_1.safetensors", checkpoint({ "m.a": [6, 0], "m.b": [8] }));
  expect(await measure(group, 1).result).toMatchObject({ norm: near(10) });

  const cancelled = measure(group, 2);
  cancelled.cancel();
  await expect(cancelled.result).rejects.toMatchObject({ code: "STOPPED" });
  expect(await measure(group, 2).result).toMatchObject({ max: 12 });
  await close();
  expect(engineStatus().tensorBytes).toBe(bytesBefore);
});
