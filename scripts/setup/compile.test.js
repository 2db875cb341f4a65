import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { expect, test } from "vitest";
import { temporaryFolder } from "../testing/folder.js";
import { inRoot } from "./paths.js";
import { findCompiler } from "./toolchain.js";

const clean = "int f() { return 1; }";
const warns = "int f() { int unused; return 1; }";

test.each([
  { source: clean, allow: "1", status: 0, marked: false },
  { source: warns, allow: "1", status: 0, marked: true },
  { source: "int f(", allow: "1", status: 1, marked: false },
  { source: clean, allow: "", status: 0, marked: false },
  { source: warns, allow: "", status: 1, marked: false },
])("the launcher gives %j", ({ source, allow, status, marked }) => {
  const { path, write } = temporaryFolder();
  const compile = [findCompiler(), "-Wall", "-Werror", "-o", path("a.o"), "-c", write("a.cc", source)];
  const result = spawnSync(process.execPath, [inRoot("scripts/setup/compile.js"), ...compile], {
    env: { ...process.env, KINDLING_ALLOW_WARNINGS: allow },
  });
  expect([result.status, existsSync(path("a.o.warned"))]).toEqual([status, marked]);
  expect(result.stderr.length > 0, "the compiler's messages are passed on").toBe(source !== clean);
});
