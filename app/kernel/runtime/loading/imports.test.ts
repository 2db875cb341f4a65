import { expect, test } from "vitest";
import { folderWith, writeFiles } from "../../../testing/folder.ts";
import { openNotebook } from "../../testing/notebook.ts";

async function valueOf(files, source) {
  const { value, error } = await openNotebook(folderWith(files)).run(source);
  return value ?? error;
}

test("reaches Node's modules, packages and JSON from the notebook's folder", async () => {
  const files = {
    "node_modules/modern/package.json": `{ "type": "module", "exports": { "import": "./main.js" } }`,
    "node_modules/modern/main.js": "export const one = 1;",
    "node_modules/classic/index.js": "module.exports = () => 2;",
    "three.json": "3",
  };
  const source = `
    import { one } from "modern"; import two from "classic"; import * as path from "path";
    import three from "./three.json" with { type: "json" };
    [one, two(), three, path.basename("a/b"), (await import("modern")).one]`;
  expect(await valueOf(files, source)).toBe("[ 1, 2, 3, 'b', 1 ]");
});

test("files have live bindings, re-exports and defaults, and run once", async () => {
  const files = {
    "lib/counter.ts": `export let count = 0; export function step() { count += 1; } export default class {}
      export interface Shape {} type Hidden = 1; export { Hidden }; export const here = import.meta.dirname;`,
    "index.ts": `export * from "./lib/counter.ts"; export * as all from "./lib/counter.ts"; export { sep } from "node:path";
      export { default as Thing, Shape } from "./lib/counter.ts"; import { step } from "./lib/counter.ts"; export { step as "a b" };`,
  };
  const source = `
    import { count, step, all, Thing, Shape, here, sep, "a b" as again } from "./index.ts";
    step(); again();
    [count, all.count, (await import("./lib/counter.ts")).count, Thing.name, here === import.meta.dirname + sep + "lib"]`;
  expect(await valueOf(files, source)).toBe("[ 2, 2, 2, 'default', true ]");
});

test("a cycle can call hoisted functions before their module has run", async () => {
  const files = {
    "a.ts": `import { early } from "./b.ts"; import { basename } from "node:path"; import { c } from "./c.ts";
      export default function () { return basename("x/y") + c(); } export const result = early;`,
    "b.ts": `import a from "./a.ts"; export const early = await a();`,
    "c.ts": `export function c() { return "z"; }`,
  };
  expect(await valueOf(files, `import { result } from "./a.ts"; result`)).toBe("'yz'");
});

test("an edit, however deep, reaches the next import, and other files keep their state", async () => {
  const folder = folderWith({
    "top.ts": `export { n } from "./deep.ts"; export { state } from "./state.ts";`,
    "deep.ts": "export const n = 1;",
    "state.ts": "export const state = [];",
  });
  const { run } = openNotebook(folder);
  const source = `import { n, state } from "./top.ts"; state.push(n); state`;
  await run(source);
  writeFiles(folder, { "deep.ts": "export const n = ;" });
  expect((await run(source)).error.location).toEqual({ file: `${folder}/deep.ts`, line: 1, column: 18 });
  writeFiles(folder, { "deep.ts": "export const n = 2;" });
  expect((await run(source)).value).toBe("[ 1, 2 ]");
});

test("setDirectory moves where imports start", async () => {
  const { kernel, run } = openNotebook(folderWith());
  kernel.setDirectory(folderWith({ "a.ts": "export default 5" }));
  expect((await run(`import a from "./a.ts"; a`)).value).toBe("5");
});

test("a failed import names the cause, at the place", async () => {
  const { run } = openNotebook(folderWith({ "a.ts": "export const a = 1;" }));
  const failure = async (source) => {
    const { message, location } = (await run(source)).error;
    return [message, location.column];
  };
  expect(await failure(`import { a } from "./a"`)).toEqual([
    expect.stringContaining(`Did you mean "./a.ts"`),
    19,
  ]);
  expect(await failure(`import x from "absent"`)).toEqual([expect.stringContaining(`package "absent"`), 15]);
  expect(await failure(`import { a, b } from "./a.ts"; b`)).toEqual([`"./a.ts" has no export named b`, 13]);
  expect(await failure(`await import("./b.ts")`)).toEqual([expect.stringContaining(`"./b.ts"`), 7]);
  await run(`import { c } from "./a.ts"`);
  expect(await failure("c")).toEqual([expect.stringContaining("no value named c"), 1]);
});

test("the user's own JavaScript can index a tensor, and cells still can", async () => {
  const tools = "export function double(v) { for (let i = 0; i < v.length; i++) v[i] *= 2; }";
  const { run, events } = openNotebook(folderWith({ "tools.mjs": tools }));
  const { value, error } = await run(`import { double } from "./tools.mjs"; const m = torch.eye(2);
    double(m[1]); JSON.stringify(structuredClone({ m }))`);
  expect([error, value]).toEqual([undefined, expect.stringContaining('{"m":[[1,0],[0,2]]}')]);
  expect(events.findLast(({ kind }) => kind === "variables").variables).toContainEqual(
    expect.objectContaining({ name: "m", view: expect.anything() }),
  );
});
