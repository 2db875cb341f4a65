import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { beforeEach, describe, expect, test } from "vitest";
import manifest from "../../package.json";
import { npyFile } from "../formats/testing/files.ts";
import { folderWith, writeFiles } from "../testing/folder.ts";

const launcher = join(import.meta.dirname, "kindling.js");

function kindling(words, files = {}, options = {}) {
  const cwd = folderWith(files);
  const { status, stdout, stderr } = spawnSync(process.execPath, [launcher, ...words], {
    cwd,
    encoding: "utf8",
    ...options,
  });
  return { status, stdout: stdout.replaceAll(cwd, "."), stderr: stderr.replaceAll(cwd, ".") };
}

const run = (source) => kindling(["run", "main.ts"], { "main.ts": source });

test("passes on arguments, the environment, input and the exit code, and waits for timers", () => {
  const source = `
    import { readFileSync } from "node:fs";
    console.log(process.argv.slice(1).join("|"), process.env.GREETING, readFileSync(0, "utf8"), import.meta.dirname);
    setTimeout(() => { console.log((torch.ones(2, 2) * torch.ones(2))[0]); process.exitCode = 7; }, 20);`;
  const options = { input: "typed", env: { ...process.env, GREETING: "hello" } };
  expect(kindling(["run", "sub/main.ts", "--help", "a b"], { "sub/main.ts": source }, options)).toEqual({
    status: 7,
    stdout: "./sub/main.ts|--help|a b hello typed ./sub\n2\n",
    stderr: "",
  });
});

test("points at an uncaught error through a byte order mark, a shebang and CRLF", () => {
  const files = {
    "main.ts": "\uFEFF#!/usr/bin/env -S kindling run\r\nimport { f } from './f.ts'\r\nf(1 + 1)\r\n",
    "f.ts": "\uFEFFexport function f(n: number) { throw new Error(`bad ${n}`); }\r\n",
  };
  expect(kindling(["run", "main.ts"], files)).toEqual({
    status: 1,
    stdout: "",
    stderr: [
      "Error: bad 2",
      "1 | export function f(n: number) { throw new Error(`bad ${n}`); }",
      "  |                                      ^",
      "    at f (./f.ts:1:38)",
      "    at ./main.ts:3:1\n",
    ].join("\n"),
  });
});

test.each([
  ["const c = 1 # note", 1, /SyntaxError: [^]*main\.ts:1:13/],
  ["setTimeout(() => null.x)", 1, /TypeError[^]*main\.ts:1:23/],
  ["Promise.reject(new Error('lost'))", 1, /Error: lost[^]*main\.ts:1:16/],
  ["Promise.reject('plain')", 1, /plain/],
  ["await new Promise(() => {})", 13, /top-level await/],
  ["process.on('uncaughtException', () => console.error('mine')); throw 1", 0, /^mine\n$/],
  ["process.exit(4)", 4, /^$/],
  ["", 0, /^$/],
])("%s exits with %i", (source, status, stderr) => {
  expect(run(source)).toMatchObject({ status, stderr: expect.stringMatching(stderr) });
});

test.each([
  [[], 2, /Usage/],
  [["walk"], 2, /unknown command "walk"/],
  [["absent.npy"], 2, /No file has that name/],
  [["main.ts"], 2, /kindling run main\.ts/],
  [["run"], 2, /needs a file/],
  [["run", "absent.ts"], 1, /absent\.ts: there is no such file/],
  [["run", "."], 1, /folder/],
  [["run", "--", "-a.ts"], 1, /-a\.ts: there is no such file/],
  [["inspect", "--", "--help"], 1, /cannot read \.\/--help: no such file/],
  [["inspect", "a.csv", "--decimal", ","], 2, /as in --decimal=VALUE/],
])("refuses %j", (words, status, stderr) => {
  expect(kindling(words)).toEqual({ status, stdout: "", stderr: expect.stringMatching(stderr) });
});

test("a data file goes to the window, which needs a display", () => {
  const env = { ...process.env, DISPLAY: "", WAYLAND_DISPLAY: "" };
  expect(kindling(["a.npy"], { "a.npy": "" }, { env })).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("needs a display"),
  });
});

test("gives help and its version", () => {
  for (const line of ["--help", "inspect a.pt --help", "run a.ipynb -h"])
    expect(kindling(line.split(" "))).toMatchObject({
      status: 0,
      stdout: expect.stringContaining("kindling run FILE.ts"),
    });
  expect(kindling(["--version"]).stdout).toBe(`${manifest.version}\n`);
});

test("a list that the heap cannot hold is an error, and not the end", () => {
  const folder = folderWith({
    "list.ts": `for (const shape of [[3e6, 2], [3e7], [1e5, 2], [1e6]])
      try { console.log(String(torch.ones(1).expand(shape).tolist().length)); } catch (error) { console.log(error.message); }`,
  });
  const words = ["--max-old-space-size=128", launcher, "run", join(folder, "list.ts")];
  const tooLong = expect.stringContaining("would not fit in the JavaScript heap");
  expect(String(spawnSync(process.execPath, words).stdout).split("\n")).toEqual([
    tooLong,
    tooLong,
    "100000",
    "1000000",
    "",
  ]);
});

test("output that cannot be written is a failure, unless its reader has left", ({ skip }) => {
  skip(!existsSync("/dev/full"), "This system has no /dev/full.");
  const shell = (line: string) =>
    spawnSync("sh", ["-c", line, process.execPath, launcher], { encoding: "utf8" });
  expect(shell('"$0" "$1" --help > /dev/full')).toMatchObject({
    status: 1,
    stderr: "kindling: cannot write the output: no space left on device\n",
  });
  expect(shell('"$0" "$1" --help | true').stderr).toBe("");
});

test.each(["SIGINT", "SIGTERM"])("%s during convert leaves no file", async (signal) => {
  const header = npyFile({ descr: "<f4", shape: [2 ** 28], data: new Float32Array() });
  const cwd = folderWith({ "a.npy": header });
  truncateSync(join(cwd, "a.npy"), header.length + 2 ** 30);
  const child = spawn(process.execPath, [launcher, "convert", "a.npy", "b.csv"], { cwd });
  await expect.poll(() => readdirSync(cwd), { timeout: 60_000 }).toHaveLength(2);
  child.kill(signal);
  expect([await once(child, "exit"), readdirSync(cwd)]).toEqual([[null, signal], ["a.npy"]]);
});

describe("on files", () => {
  const files = {
    "make.ts": `torch.save({ "w\\x1b": torch.FloatTensor([[0.1, NaN, -Infinity]]), ids: [torch.LongTensor([2n ** 60n])], note: "hi" }, "a.pt")`,
  };
  let cwd;
  const there = (...words) => kindling(words, {}, { cwd });
  beforeEach(() => {
    cwd = folderWith(files);
    there("run", "make.ts");
  });

  test("inspect lists each tensor, as a table or as JSON", () => {
    expect(
      there("inspect", "a.pt")
        .stdout.split("\n")
        .map((line) => line.split(/ {2,}/)),
    ).toEqual([
      ["Name", "Shape", "Type", "Min", "Max", "NaN", "+Inf", "-Inf"],
      ["w\\u{1b}", "[1, 3]", "float32", "0.1", "0.1", "1", "0", "1"],
      ["ids.0", "[1]", "int64", "1152921504606846976", "1152921504606846976", "0", "0", "0"],
      [""],
      ["2 tensors of 4 elements, and 1 other value"],
      [""],
    ]);
    const large = "1152921504606846976";
    expect(JSON.parse(there("inspect", "--json", "a.pt").stdout).tensors[1]).toEqual({
      name: "ids.0",
      shape: [1],
      dtype: "int64",
      min: large,
      max: large,
      nan: 0,
      infinite: 0,
      positiveInfinite: 0,
      negativeInfinite: 0,
    });
  });

  test("inspect --no-stats reads no element", () => {
    expect(there("inspect", "a.pt", "--no-stats").stdout).toMatch(/^Name +Shape +Type\n.*float32\n.*int64\n/);
    expect(JSON.parse(there("inspect", "a.pt", "--no-stats", "--json").stdout).tensors[1]).toEqual({
      name: "ids.0",
      shape: [1],
      dtype: "int64",
    });
  });

  test("convert keeps what is not a tensor as metadata, which inspect shows and diff finds", () => {
    expect(there("convert", "a.pt", "b.safetensors")).toMatchObject({ status: 0, stderr: "" });
    expect(JSON.parse(there("inspect", "b.safetensors", "--json").stdout)).toEqual({
      ...JSON.parse(there("inspect", "a.pt", "--json").stdout),
      metadata: { format: "pt", note: "hi" },
    });
    expect(there("inspect", "b.safetensors").stdout).toMatch(/^Metadata +Value\nformat +'pt'\nnote +'hi'$/m);
    expect(there("diff", "a.pt", "b.safetensors").status).toBe(0);
  });

  test("read options reach the reader, and a table keeps its text in another table", () => {
    writeFiles(cwd, { "a.csv": "name;size\nx;1,234\n" });
    expect(there("convert", "a.csv", "b.tsv", "--decimal=,", "--skipRows=0").status).toBe(0);
    expect(readFileSync(join(cwd, "b.tsv"), "utf8").split(/\s+/)).toEqual(["name", "size", "x", "1.234", ""]);
    expect(there("convert", "a.pt", "./a.pt").stderr).toContain("into itself");
  });

  test("each file gets the options that it takes, and advice spells them as the command does", () => {
    writeFiles(cwd, {
      "a.txt": "0,1,2\n5,6,7\n8,9,4\n",
      "b.csv": "a,b,c\n1.5,2,3\n2.5,it's,x\n3.5,4,5\n4.5,6,7\n",
    });
    expect(there("convert", "a.txt", "a.npy").stderr).toContain("pass --header=true or --header=false");
    expect(there("convert", "a.txt", "a.npy", "--header=false").status).toBe(0);
    expect(there("diff", "a.npy", "a.txt", "--header=false").status).toBe(0);
    expect(there("diff", "a.txt", "a.npy", "--raw=true")).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('unknown option "--raw"'),
    });
    const { stderr } = there("inspect", "b.csv");
    expect(stderr).toContain(`--missing='it'\\''s'`);
    expect(stderr).toContain("--textColumns=b --textColumns=c");
    expect(there("inspect", "b.csv", "--textColumns=b", "--textColumns=c").status).toBe(0);
    expect(there("convert", "a.pt", "a.npy").stderr).toContain(
      'torch.save(torch.load("a.pt")["NAME"], "a.npy")',
    );
  });

  test("diff ranks what differs, and exits 1 if anything does", () => {
    writeFiles(cwd, { "a.csv": `3,4\n${"0,0\n".repeat(999)}`, "b.csv": `3,3\n${"0,0\n".repeat(999)}` });
    const { status, stdout } = there("diff", "a.csv", "b.csv");
    expect([status, stdout.split("\n")[1].split(/ {2,}/)]).toEqual([
      1,
      ["-", "[1000, 2]", "0.2", "1", "[0, 1]", "1 of 2,000", "0.98995"],
    ]);
    expect(there("diff", "a.pt", "a.pt")).toMatchObject({
      status: 0,
      stdout: "0 members different, 3 the same\n",
    });
    expect(there("diff", "a.pt", "a.csv").stdout).toMatch(/^note +present +missing$/m);
    writeFiles(cwd, { "c.csv": "loss,acc\n1,2\n", "d.csv": "acc,loss\n1,2\n" });
    expect(there("diff", "c.csv", "d.csv")).toMatchObject({
      status: 1,
      stdout: expect.stringMatching(/with columns loss, acc .* with columns acc, loss/),
    });
    writeFiles(cwd, { "e.ts": `torch.save({ epoch: 42 }, "e.pt"); torch.save({ epoch: 43 }, "e.npz")` });
    there("run", "e.ts");
    expect(there("diff", "e.pt", "e.npz").stdout).toMatch(/^epoch +42 +43 as \w+ \[\]$/m);
    expect(there("run", "e.pt")).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("kindling inspect"),
    });
    expect(there("diff", "a.pt", "absent.pt").status).toBe(2);
  });

  test("diff takes a tolerance and a prefix, tells names from values, and prints JSON", () => {
    writeFiles(cwd, {
      "tune.ts": `const of = (x, y) => ({ z: { w: torch.tensor([3, x]), b: torch.tensor([y]) }, a: torch.ones(1) });
        torch.save(of(4, 0), "base.pt"); torch.save(of(4.5, 0), "near.pt"); torch.save({ module: of(4, 0) }, "ddp.pt");
        torch.save({ student: of(4.5, NaN), teacher: of(5, 0) }, "twins.pt")`,
    });
    there("run", "tune.ts");
    const diff = (words) => there("diff", "base.pt", ...words.split(" "));
    const codes = {
      "near.pt --atol 0.5": 0,
      "near.pt --rtol=0.11": 1,
      "near.pt --atol=-1": 2,
      "ddp.pt --values-only": 0,
      "twins.pt --prefix ema": 2,
    };
    for (const [words, code] of Object.entries(codes))
      expect([words, diff(words).status]).toEqual([words, code]);
    expect(diff("ddp.pt")).toMatchObject({
      status: 1,
      stdout: expect.stringMatching(/without "module." in B[^]*0 members different, 3 only renamed/),
    });
    const { status, stdout } = diff("twins.pt --prefix student --in-order --json");
    const { members, ...report } = JSON.parse(stdout);
    expect([status, report]).toMatchObject([
      1,
      {
        version: 1,
        exitCode: 1,
        firstDifferent: "z.w",
        groups: [{ name: "z", tensors: 2, relative: "Infinity" }],
      },
    ]);
    expect(members.slice(0, 2)).toMatchObject([
      {
        b: { name: "student.z.w", shape: [2] },
        verdicts: ["different", "renamed"],
        matchedBy: "prefix",
        difference: { relative: 0.1, distance: 0.5, normA: 5, worst: [1], differing: 1 },
      },
      { difference: { largest: "Infinity", cosine: null } },
    ]);
  });

  test("diff exits 2 for what it could not compare, unless the files are identical", () => {
    const filtered = gunzipSync(
      readFileSync(join(import.meta.dirname, "../formats/hdf5/testing/fixture.h5.gz")),
    );
    const index = JSON.stringify({ weight_map: { w: "absent.safetensors" } });
    writeFiles(cwd, {
      "a.h5": filtered,
      "copy.h5": filtered,
      "b.h5": Buffer.concat([filtered, Buffer.of(0)]),
    });
    writeFiles(cwd, { "a.npy": "damaged", "copy.npy": "damaged", "b.npy": "DAMAGED", "a.json": index });
    expect(there("diff", "a.h5", "b.h5")).toMatchObject({
      status: 2,
      stdout: expect.stringMatching(/^Not compared +Why$[^]*ragged lists[^]*\d+ not compared$/m),
    });
    const pairs = ["a.h5 copy.h5", "a.npy copy.npy", "a.npy b.npy", "a.json a.json"];
    expect(pairs.map((pair) => there("diff", ...pair.split(" ")).status)).toEqual([0, 0, 2, 2]);
  });

  test("no name from a file, nor a file's own, can steer the terminal", () => {
    const name = "\u001b]0;a\u0007\u009b2J\u202e\u2028";
    writeFiles(cwd, {
      [`${name}.csv`]: `"${name}","t${name}"\n1.5,x${name}\n2.5,y\n`,
      "b.csv": "b\n1.5\n2.5\n",
      "a.safetensors.index.json": JSON.stringify({ weight_map: { [name]: `../${name}` } }),
    });
    const commands = [
      ["inspect", `${name}.csv`],
      ["inspect", `${name}.csv`, "--json"],
      ["inspect", `${name}.npy`],
      ["inspect", "a.safetensors.index.json"],
      ["diff", `${name}.csv`, "b.csv"],
      ["convert", `${name}.csv`, `${name}.csv`],
    ];
    for (const words of commands) {
      const { stdout, stderr } = there(...words);
      expect(stdout + stderr).toContain("202e");
      expect(stdout + stderr).not.toMatch(/(?!\n)[\p{Cc}\p{Cf}\p{Zl}]/u);
    }
  });

  test("a bad file exits 1, and a bad command 2", () => {
    expect(there("inspect", "absent.npy")).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/^kindling: cannot read .*absent.npy: no such file/),
    });
    expect([
      there("convert", "a.pt", "b.xyz").status,
      there("convert", "a.pt").status,
      there("inspect", "a.pt", "--jsn").status,
    ]).toEqual([1, 2, 2]);
  });
});
