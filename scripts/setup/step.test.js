import { renameSync, rmSync, utimesSync } from "node:fs";
import { expect, test, vi } from "vitest";
import { temporaryFolder } from "../testing/folder.js";
import { filesUnder, fingerprint } from "./fingerprint.js";
import { ensure } from "./step.js";

vi.spyOn(console, "error").mockImplementation(() => {});

function project() {
  const { path, write } = temporaryFolder();
  write("source/deep/a.cc", "one");
  async function builds(work = () => write("output", "")) {
    const spy = vi.fn(work);
    const inputs = fingerprint("settings", filesUnder(path("source")));
    await ensure({ title: "", stamp: path("stamps/a"), fingerprint: inputs, outputs: [path("output")] }, spy);
    return spy.mock.calls.length > 0;
  }
  return { path, write, builds };
}

test("a step is done once, whatever becomes of files' times and editors' hidden files", async () => {
  const { path, write, builds } = project();
  expect(await builds()).toBe(true);
  utimesSync(path("source/deep/a.cc"), 1, 1);
  write("source/.a.cc.swp", "");
  expect(await builds()).toBe(false);
});

test.each([
  ["an input is edited", ({ write }) => write("source/deep/a.cc", "two")],
  ["an input is added", ({ write }) => write("source/b.cc", "")],
  ["an input is renamed", ({ path }) => renameSync(path("source/deep/a.cc"), path("source/deep/b.cc"))],
  ["an input is deleted", ({ path }) => rmSync(path("source/deep/a.cc"))],
  ["an output is deleted", ({ path }) => rmSync(path("output"))],
])("a step is done again when %s", async (_, change) => {
  const checkout = project();
  await checkout.builds();
  change(checkout);
  expect(await checkout.builds()).toBe(true);
});

test("a step that did not finish is done again, even once its inputs are as they were", async () => {
  const { write, builds } = project();
  await builds();
  write("source/deep/a.cc", "two");
  await expect(builds(() => Promise.reject(new Error("interrupted")))).rejects.toThrow("interrupted");
  write("source/deep/a.cc", "one");
  expect(await builds()).toBe(true);
});
