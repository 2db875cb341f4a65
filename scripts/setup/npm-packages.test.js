import { expect, test } from "vitest";
import { temporaryFolder } from "../testing/folder.js";
import { hasNpmPackages } from "./npm-packages.js";

const installed = { "node_modules/a": { version: "1.0.0" } };

test.each([
  ["what the lock file asks for", {}, true],
  ["all but another platform's package", { "node_modules/b": { version: "1.0.0", optional: true } }, true],
  ["too few packages", { "node_modules/b": { version: "1.0.0" } }, false],
  ["another version", { "node_modules/a": { version: "2.0.0" } }, false],
])("node_modules with %s", (_, change, expected) => {
  const { folder, write } = temporaryFolder();
  write("package-lock.json", JSON.stringify({ packages: { "": {}, ...installed, ...change } }));
  write("node_modules/a/index.js", "");
  expect(hasNpmPackages(folder), "before npm has written its record").toBe(false);
  write("node_modules/.package-lock.json", JSON.stringify({ packages: installed }));
  expect(hasNpmPackages(folder)).toBe(expected);
});
