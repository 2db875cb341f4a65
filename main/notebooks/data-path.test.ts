import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { dataPathFrom } from "./data-path.ts";

test.each([
  ["/project", "/project/a.npy", "a.npy"],
  ["/project", "/project/..data/a.npy", "..data/a.npy"],
  ["/project", "/project/~/a.npy", "./~/a.npy"],
  ["/project/notebooks", "/project/data/a.npy", "../data/a.npy"],
  ["/project", "/datasets/a.npy", "/datasets/a.npy"],
  [homedir(), join(homedir(), "a.npy"), "a.npy"],
  [join(homedir(), "project"), join(homedir(), "Downloads/a.npy"), join(homedir(), "Downloads/a.npy")],
])("from %s, %s is %s", (folder, path, expected) => {
  expect(dataPathFrom(folder, path)).toBe(expected);
});

test("a file that was opened through a linked folder is found from the real one", () => {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "kindling-")));
  onTestFinished(() => rmSync(root, { recursive: true }));
  mkdirSync(join(root, "real"));
  symlinkSync(join(root, "real"), join(root, "link"));
  for (const folder of ["real", "link"])
    expect(dataPathFrom(join(root, folder), join(root, "link/a.npy"))).toBe("a.npy");
});
