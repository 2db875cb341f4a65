import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folderWith } from "../testing/folder.ts";

const launcher = join(import.meta.dirname, "kindling.js");
const OLD = { execution_count: 9, outputs: [{ output_type: "stream", name: "stdout", text: ["old"] }] };

function notebook(sources, metadata = {}) {
  const cells = sources.map((source) => ({ cell_type: "code", metadata: {}, source, ...OLD }));
  const title = { cell_type: "markdown", metadata: {}, source: "# Title" };
  return JSON.stringify({ nbformat: 4, nbformat_minor: 4, metadata, cells: [title, ...cells] });
}

function workspace(files) {
  const cwd = folderWith(files);
  const read = (name) => readFileSync(join(cwd, name), "utf8");
  const run = (...words) =>
    spawnSync(process.execPath, [launcher, "run", ...words], { cwd, encoding: "utf8" });
  const results = (name) =>
    JSON.parse(read(name))
      .cells.slice(1)
      .map((cell) => [cell.execution_count, ...cell.outputs.map((output) => output.output_type)]);
  return { cwd, read, run, results };
}

test("runs in the notebook's folder, and saves the same valid file every time", () => {
  const text = notebook([
    `import { readFileSync } from "node:fs"; console.log(readFileSync("data.txt", "utf8")); const h = display("a")`,
    "",
    "for (const i of progress(3)) h.update(i); setInterval(() => {}, 10); ({ w: torch.ones(500, 500) })",
  ]);
  const { read, run } = workspace({ "sub/in.ipynb": text, "sub/data.txt": "near" });
  expect(run("sub/in.ipynb", "--output", "one.ipynb")).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/^near\na\n.*size 500x500.*\n2\n$/),
    stderr: expect.stringMatching(/^3\/3 {2}\[100% .*\]\n$/),
  });
  expect(read("sub/in.ipynb")).toBe(text);
  expect(run("sub/in.ipynb", "--output=sub/in.ipynb").status).toBe(0);
  expect(read("sub/in.ipynb")).toBe(read("one.ipynb"));
  const shown = (text) => ({ output_type: "display_data", metadata: {}, data: { "text/plain": [text] } });
  const cell = (id, execution_count, outputs) => ({
    cell_type: "code",
    id,
    metadata: {},
    source: expect.any(Array),
    execution_count,
    outputs,
  });
  expect(JSON.parse(read("one.ipynb")).cells.slice(1)).toEqual([
    cell("cell-2", 1, [{ output_type: "stream", name: "stdout", text: ["near\n"] }, shown("2")]),
    cell("cell-3", null, []),
    cell("cell-4", 2, [
      shown("3/3"),
      {
        ...shown("{ w: [torch.DoubleTensor of size 500x500] }"),
        output_type: "execute_result",
        execution_count: 2,
      },
    ]),
  ]);
});

test.each([
  ["1;\nmissing()", "failed in cell 3, line 2"],
  ["fail()", "failed in cell 3, at line 1 of cell 2"],
  ["void Promise.reject(new Error('late'))", "failed in cell 3, line 1"],
])("stops at %j, and saves with the later cells cleared", (source, message) => {
  const sources = ["function fail() { throw new Error('no'); }", source, "console.log('after')"];
  const { run, results } = workspace({ "in.ipynb": notebook(sources) });
  const { status, stdout, stderr } = run("in.ipynb", "--output", "out.ipynb");
  expect([status, stdout, stderr.split("\n").at(-2)]).toEqual([1, "", `kindling: in.ipynb ${message}`]);
  expect(results("out.ipynb")).toEqual([[1], [2, "error"], [null]]);
});

test("a cell that exits ends the run", () => {
  const { run, results } = workspace({ "in.ipynb": notebook(["process.exit(4)", "console.log('after')"]) });
  const { status, stdout, stderr } = run("in.ipynb", "--output", "out.ipynb");
  expect([status, stdout]).toEqual([1, ""]);
  expect(stderr).toContain("in.ipynb ended early in cell 2");
  expect(results("out.ipynb")).toEqual([[1, "stream"], [null]]);
});

test("Ctrl+C saves what there is", async () => {
  const { cwd, results } = workspace({ "in.ipynb": notebook(["console.log('go'); while (true);", "1"]) });
  const child = spawn(process.execPath, [launcher, "run", "in.ipynb", "--output", "out.ipynb"], { cwd });
  await once(child.stdout, "data");
  child.kill("SIGINT");
  expect(await once(child, "exit")).toEqual([null, "SIGINT"]);
  expect(results("out.ipynb")).toEqual([[1, "stream"], [null]]);
});

test("an await that nothing can settle ends the run, and one that something can does not", () => {
  const { run, results } = workspace({
    "in.ipynb": notebook([
      "await new Promise((wake) => setTimeout(wake, 600))",
      `await (await import("node:fs/promises")).readFile("in.ipynb"); console.log("read")`,
      "await new Promise(() => {})",
      "console.log('after')",
    ]),
  });
  expect(run("in.ipynb", "--output", "out.ipynb")).toMatchObject({
    status: 13,
    stdout: "read\n",
    stderr: expect.stringMatching(/nothing is left to settle\nkindling: in.ipynb failed in cell 4\n$/),
  });
  expect(results("out.ipynb")).toEqual([[1], [2, "stream"], [3, "error"], [null]]);
});

test("process.exitCode is the run's, unless a cell fails", () => {
  const { run } = workspace({
    "sets.ipynb": notebook(["process.exitCode = 7;", "console.log('after')"]),
    "fails.ipynb": notebook(["process.exitCode = 0", "missing()"]),
  });
  expect(run("sets.ipynb")).toMatchObject({
    status: 7,
    stdout: expect.stringContaining("after"),
    stderr: "",
  });
  expect(run("fails.ipynb").status).toBe(1);
});

test("the output takes the place of a notebook or an empty file, and of nothing else", () => {
  const { read, run, results } = workspace({
    "in.ipynb": notebook(["console.log('ran')"]),
    "old.ipynb": notebook([]),
    empty: "",
    "script.ts": "precious",
    "data.ipynb": "{}",
  });
  for (const name of ["old.ipynb", "empty"]) {
    expect(run("in.ipynb", "--output", name).status).toBe(0);
    expect(results(name)).toEqual([[1, "stream"]]);
  }
  for (const name of ["script.ts", "data.ipynb"]) {
    const stderr = expect.stringContaining("does not open as a notebook");
    expect(run("in.ipynb", "--output", name)).toMatchObject({ status: 1, stdout: "", stderr });
  }
  expect([read("script.ts"), read("data.ipynb")]).toEqual(["precious", "{}"]);
});

test.each(["in", "other", "new"])("%s.ipynb is not overwritten once it is edited during the run", (stem) => {
  const edit = `(await import("node:fs")).writeFileSync("${stem}.ipynb", "edited")`;
  const { cwd, read, run, results } = workspace({
    "in.ipynb": notebook([edit]),
    "other.ipynb": notebook([]),
  });
  expect(run("in.ipynb", "--output", `${stem}.ipynb`)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("changed during the run"),
  });
  expect(read(`${stem}.ipynb`)).toBe("edited");
  expect(results(readdirSync(cwd).find((name) => name.startsWith(`${stem}.run-`)))).toEqual([[1]]);
});

test("refuses before it runs anything, and says why", () => {
  const { cwd, run } = workspace({
    "good.ipynb": notebook(["console.log('ran')"]),
    "python.ipynb": notebook(["print(1)"], { kernelspec: { name: "python3", display_name: "Python 3" } }),
    "cut.ipynb": '{\n"cells": [',
  });
  for (const [words, status, reason] of [
    [["python.ipynb", "--output", "out.ipynb"], 1, "“Python 3”"],
    [["cut.ipynb", "--output", "out.ipynb"], 1, "ends too early, at line 2"],
    [["good.ipynb", "--output", "nowhere/out.ipynb"], 1, "its folder does not exist"],
    [["good.ipynb", "--output", "."], 1, "not a file"],
    [["good.ipynb", "--output"], 2, "--output FILE"],
    [["good.ipynb", "--epochs", "3"], 2, "--epochs"],
  ]) {
    expect(run(...words)).toMatchObject({ status, stdout: "", stderr: expect.stringContaining(reason) });
  }
  expect(readdirSync(cwd)).toHaveLength(3);
});

test("a script prints a display's first and last forms, and may use the names itself", () => {
  const { run } = workspace({
    "shows.ts": "const h = display('a'); for (const i of progress(1e5)) h.update(i); console.log('end')",
    "own.ts":
      "const display = 1; function progress() { return 2; } var plot = 3; console.log(display + progress() + plot)",
  });
  expect(run("shows.ts")).toMatchObject({
    stdout: "a\nend\n99999\n",
    stderr: expect.stringContaining("100,000/100,000"),
  });
  expect(run("own.ts", "--output", "x")).toMatchObject({ status: 0, stdout: "6\n", stderr: "" });
});

test("everything is printed, and only what is stored is limited", () => {
  const printer = "for (let i = 0; i < 30_000; i++) console.log(String(i).padEnd(99))";
  const { cwd, read } = workspace({
    "in.ipynb": notebook([printer, "for (let i = 0; i < 1002; i++) display(i)"]),
  });
  const words = [launcher, "run", "in.ipynb", "--output", "out.ipynb"];
  const { status, stdout, stderr } = spawnSync(process.execPath, words, {
    cwd,
    encoding: "utf8",
    maxBuffer: 1e8,
  });
  const lines = Array.from({ length: 31_002 }, (_, i) =>
    i < 3e4 ? `${String(i).padEnd(99)}\n` : `${i - 3e4}\n`,
  );
  expect([status, stderr, stdout === lines.join("")]).toEqual([0, "", true]);
  const [, text, displays] = JSON.parse(read("out.ipynb")).cells.map(({ outputs }) => outputs);
  expect(text[0].text.join("").length).toBeLessThan(101_000);
  expect([displays.length, displays.at(-1).name]).toEqual([1001, "stderr"]);
});

test.each(["in.ipynb", "in.ts"])("an endless printer in %s ends when its reader leaves", async (name) => {
  const source = "for (;;) console.log('again')";
  const { cwd } = workspace({ "in.ipynb": notebook([source]), "in.ts": source });
  const child = spawn(process.execPath, [launcher, "run", name], { cwd });
  const complaints = child.stderr.toArray();
  await once(child.stdout, "data");
  child.stdout.destroy();
  expect([await once(child, "exit"), await complaints]).toEqual([[141, null], []]);
});
