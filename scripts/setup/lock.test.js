import { spawnSync } from "node:child_process";
import { readdirSync, rmSync, symlinkSync } from "node:fs";
import { expect, test, vi } from "vitest";
import { temporaryFolder } from "../testing/folder.js";
import { withLock } from "./lock.js";

const announced = vi.spyOn(console, "error").mockImplementation(() => {});

test("work waits for a live owner", async () => {
  const { path } = temporaryFolder();
  symlinkSync(String(process.ppid), path("lock"));
  const work = vi.fn(() => "done");
  const result = withLock(path("lock"), work);
  expect(announced).toHaveBeenCalledWith(expect.stringContaining(`Waiting for process ${process.ppid}`));
  expect(work).not.toHaveBeenCalled();
  rmSync(path("lock"));
  expect(await result).toBe("done");
});

test("a dead owner's lock is taken over, and freed after a failure", async () => {
  const { folder, path } = temporaryFolder();
  symlinkSync(String(spawnSync("true").pid), path("lock"));
  await expect(withLock(path("lock"), () => Promise.reject(new Error("ran")))).rejects.toThrow("ran");
  expect(readdirSync(folder)).toEqual([]);
});
