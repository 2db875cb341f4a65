import { appendFileSync, renameSync, rmSync } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { temporaryFolder } from "../../../scripts/testing/folder.js";
import { npyFile, safetensorsFile } from "../../formats/testing/files.ts";
import type { DataFileEvent, TensorMember } from "../../protocol/data-file.ts";
import { engineStatus, readTile, storageVersion } from "../../torch/inspect.ts";
import { LiveFile } from "./live-file.ts";

const PATIENCE = { timeout: 30_000 };

const npy = (value: number) => npyFile({ descr: "<f4", shape: [1], data: Float32Array.of(value) });

function follow(path: string) {
  const events: DataFileEvent[] = [];
  const file = new LiveFile(path, (event) => events.push(event));
  onTestFinished(() => file.close());
  file.start();
  const members = (): TensorMember[] =>
    JSON.parse(events.findLast(({ contents }) => contents)?.contents!.inventory ?? "{}").members ?? [];
  const values = () => Promise.all(members().map(async ({ view }) => (await readTile(view))[0]));
  return {
    file,
    members,
    values,
    expectValues: (...expected: number[]) => expect.poll(values, PATIENCE).toEqual(expected),
    expectFailure: (reason: RegExp) =>
      expect
        .poll(() => events.at(-1)!.status, PATIENCE)
        .toEqual({ phase: "failed", reason: expect.stringMatching(reason) }),
  };
}

test("follows a file that is half written, rewritten, replaced, deleted and made again, and frees it all", async () => {
  const { write } = temporaryFolder();
  const bytesBefore = engineStatus().tensorBytes;
  const path = write("a.npy", npy(1).subarray(0, -2));
  const { file, members, values, expectValues, expectFailure } = follow(path);
  await expectFailure(/^it is cut short/);
  appendFileSync(path, npy(1).subarray(-2));
  await expectValues(1);
  const [{ view: first }] = members();
  write("a.npy", npy(2));
  await expectValues(2);
  await expect.poll(() => storageVersion(first.storageId), PATIENCE).toBeUndefined();
  renameSync(write("next.npy", npy(3)), path);
  await expectValues(3);
  rmSync(path);
  await expectFailure(/^no such file/);
  expect(await values()).toEqual([3]);
  write("a.npy", npy(4));
  await expectValues(4);
  await file.close();
  expect(engineStatus().tensorBytes).toBe(bytesBefore);
});

test("follows each shard, even one that is missing at first", async () => {
  const { write } = temporaryFolder();
  const shard = (name: string, value: number) =>
    write(
      `${name}.safetensors`,
      safetensorsFile({ [name]: { dtype: "F32", shape: [1], data: Float32Array.of(value) } }),
    );
  shard("a", 1);
  const index = JSON.stringify({ weight_map: { a: "a.safetensors", b: "b.safetensors" } });
  const { expectValues, expectFailure } = follow(write("index.json", index));
  await expectFailure(/1 of its 2 shards are missing/);
  shard("b", 2);
  await expectValues(1, 2);
  shard("a", 3);
  await expectValues(3, 2);
});
