import { chmodSync, readdirSync, readFileSync, statSync, utimesSync } from "node:fs";
import { expect, test } from "vitest";
import { temporaryFolder } from "../../../scripts/testing/folder.js";
import { openNotebook } from "../../kernel/testing/notebook.ts";
import { writeWhole, writeWholeSync } from "./replacement.ts";

test("a save removes only Kindling's own temporary files, and only those long left alone", async () => {
  const { folder, path, write } = temporaryFolder();
  const [abandoned, foreign, live] = [
    ".a\n.pt.kindling-0123abcd.tmp",
    ".a.0123abcd.tmp",
    ".b.kindling-0123abcd.tmp",
  ];
  for (const name of [abandoned, foreign]) utimesSync(write(name, ""), 1, 1);
  write(live, "");
  await writeWhole(path("c"), "text");
  expect(readdirSync(folder).sort()).toEqual([foreign, live, "c"]);
});

test("a file with the longest name is replaced, and keeps a mode that the umask would narrow", () => {
  const path = temporaryFolder().write("数".repeat(85), "old");
  chmodSync(path, 0o666);
  writeWholeSync(path, "new", { durable: false });
  expect([readFileSync(path, "utf8"), statSync(path).mode & 0o777]).toEqual(["new", 0o666]);
});

test.each(["stop", "dispose"])(
  "a save that a forced %s cuts short leaves the old file alone",
  async (end) => {
    const { folder, write } = temporaryFolder();
    const path = write("a.csv", "old");
    const { kernel, start } = openNotebook(folder);
    // The names are read once the new file is open, and a regex hears no flag.
    const { done } =
      start(`const columns = Object.defineProperty([], 0, { get: () => /^(a+)+$/.test("a".repeat(99) + "!") });
    torch.save(torch.ones(1), "a.csv", { columns })`);
    await expect.poll(() => readdirSync(folder), { timeout: 30_000 }).toHaveLength(2);
    await kernel[end]();
    expect((await done).outcome).toBe("stopped");
    expect([readdirSync(folder), readFileSync(path, "utf8")]).toEqual([["a.csv"], "old"]);
  },
);
