import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { folderWith } from "../../app/testing/folder.ts";
import { dataPathFrom, movedPaths } from "./data-path.ts";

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

test("a move changes only the paths that it breaks", () => {
  const root = folderWith({ "old/a.pt": "", "old/both.pt": "", "new/both.pt": "" });
  const source = `torch.load('a.pt', {}); torch.load("both.pt"); torch.load("none.pt"); torch.load("${root}/old/a.pt")`;
  const notebook = { cells: [{ type: "code", source }] };
  const moved = (to, isFirstSave) => movedPaths(notebook, join(root, "old"), join(root, to), isFirstSave);
  expect(moved("new", false)).toEqual([{ from: "a.pt", to: "../old/a.pt" }]);
  expect(moved("new", true).map(({ from }) => from)).toEqual(["a.pt", "both.pt"]);
  expect(moved("old", true)).toEqual([]);
});
