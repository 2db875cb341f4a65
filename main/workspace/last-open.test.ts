import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { temporaryFolder } from "../../scripts/testing/folder.js";
import { readLastOpen, writeLastOpen } from "./last-open.ts";

test("a list from before data files had tabs still opens", async () => {
  const { folder, write, path } = temporaryFolder();
  const notebook = write("a.ipynb", "");
  write("workspace.json", JSON.stringify({ version: 1, notebooks: [notebook, path("deleted.ipynb")] }));
  expect(await readLastOpen(folder)).toEqual({ tabs: [notebook] });
});

test("tabs come back in order with their options, and an earlier release finds the notebooks alone", async () => {
  const { folder, write, path } = temporaryFolder();
  const tabs = ["a.csv", "b.ipynb", "c.pt"].map((name) => write(name, ""));
  const options = { [tabs[0]]: { skipRows: 2 } };
  await writeLastOpen(folder, { tabs: tabs.map((path, id) => ({ id, path, options: options[path] })) });
  expect(await readLastOpen(folder)).toEqual({ tabs, options });
  expect(JSON.parse(readFileSync(path("workspace.json"), "utf8"))).toMatchObject({
    version: 1,
    notebooks: [tabs[1]],
  });
});
