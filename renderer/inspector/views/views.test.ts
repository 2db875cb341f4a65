import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, relative, resolve, sep } from "node:path";
import { expect, test } from "vitest";
import { VIEWS } from "./views.ts";

const here = import.meta.dirname;
const folders = readdirSync(here, { withFileTypes: true })
  .filter((entry) => entry.isDirectory())
  .map(({ name }) => name);

test("each view has a folder, which only the table imports from", () => {
  expect(folders).toHaveLength(VIEWS.length);
  const renderer = join(here, "../..");
  const folderOf = (path: string) => relative(here, path).split(sep)[0];
  const importers = readdirSync(renderer, { recursive: true, encoding: "utf8" })
    .filter((name) => /(?<!\.test)\.tsx?$/.test(name))
    .map((name) => join(renderer, name))
    .filter((file) =>
      [...readFileSync(file, "utf8").matchAll(/"(\.\.?\/[^"]+)"/g)]
        .map(([, path]) => folderOf(resolve(dirname(file), path)))
        .some((folder) => folders.includes(folder) && folder !== folderOf(file)),
    );
  expect(importers).toEqual([join(here, "views.ts")]);
});
