import { Linter } from "eslint";
import { resolve } from "node:path";
import tseslint from "typescript-eslint";
import { expect, test } from "vitest";
import config from "../../eslint.config.js";

const root = resolve(import.meta.dirname, "../..");

/** Lints with the project's own configuration, less the rules that need the file to be on disk. */
function layerErrors(file, code) {
  return new Linter({ cwd: root })
    .verify(code, [...config, tseslint.configs.disableTypeChecked], resolve(root, file))
    .filter((message) => message.fatal || message.ruleId === "kindling/layers")
    .map((message) => message.message);
}

test.each([
  ["app/torch/a.ts", 'import "electron"', /without Electron/],
  ["app/torch/a.ts", 'import "electron/main"', /without Electron/],
  ["app/torch/a.ts", 'import "react"', /or a DOM/],
  ["app/torch/a.test.ts", 'import "../../main/window.ts"', /without Electron/],
  ["app/cli/a.js", 'import "../../renderer/a.ts"', /or a DOM/],
  ["main/a.ts", 'export * from "../renderer/a.ts"', /through IPC/],
  ["main/a.ts", 'import "../app/torch/a.ts"', /only through the engine/],
  ["main/a.ts", 'import "../app/kernel/a.ts"', /only through the engine/],
  ["renderer/a.tsx", 'export { a } from "../main/a.ts"', /through IPC/],
  ["renderer/a.tsx", 'import type { App } from "electron"', /through IPC/],
  ["renderer/a.tsx", 'import "fs"', /no Node modules/],
  ["renderer/shell/a.ts", 'await import("../../app/torch/a.ts")', /may use only/],
  ["renderer/a.ts", 'type A = import("../app/kernel/a.ts").A', /may use only/],
  ["renderer/a.ts", 'import "../app/protocol/../torch/a.ts"', /may use only/],
  ["renderer/a.ts", 'import "../app/protocol-extras/a.ts"', /may use only/],
  ["renderer/ui/a.ts", 'import "../state/store.ts"', /lies below renderer\/state/],
  ["renderer/inspector/grid/a.ts", 'import type { A } from "../../notebook/a.ts"', /lies below/],
  ["app/torch/a.ts", 'import "../formats/a.ts"', /lies below app\/formats/],
  ["app/plots/calls/a.ts", 'import "../../kernel/a.ts"', /lies below app\/kernel/],
  ["renderer/new/a.ts", 'import "../ui/button.tsx"', /its place/],
  ["app/language/a.ts", 'import "node:path"', /no Node modules/],
  ["app/notebook/deep/a.ts", 'import "../../formats/a.ts"', /may use only/],
  ["app/kernel/a.ts", 'require("#addon")', /loads the addon/],
  ["main/a.ts", 'createRequire(import.meta.url)("#addon")', /loads the addon/],
  ["main/a.ts", 'require("../dist/addon/kindling.node")', /loads the addon/],
])("%s may not %s", (file, code, reason) => {
  expect(layerErrors(file, code)).toEqual([expect.stringMatching(reason)]);
});

test.each([
  ["app/torch/native/addon.ts", 'createRequire(import.meta.url)("#addon")'],
  ["app/torch/a.ts", 'import "node:fs"; import "../protocol/view.ts"'],
  ["app/cli/a.ts", 'import "./main.ts"'],
  ["app/notebook/a.ts", 'import "zod"; import "../protocol/kernel.ts"'],
  ["app/language/a.test.ts", 'import "node:vm"; import "../torch/a.ts"'],
  ["app/language/testing/a.ts", 'import "node:vm"'],
  ["main/a.ts", 'import "electron"; import "../app/engine/engine.ts"'],
  ["renderer/shell/a.tsx", 'import "react"; import "../../app/language/a.ts"; import "../ui/a.tsx"'],
  ["renderer/a.tsx", 'import "./main.tsx"'],
])("%s may %s", (file, code) => {
  expect(layerErrors(file, code)).toEqual([]);
});
