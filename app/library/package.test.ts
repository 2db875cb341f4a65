// The package as a user gets it: packed, and installed elsewhere with no install scripts.
import { execFileSync, spawnSync } from "node:child_process";
import {
  existsSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";

const root = resolve(import.meta.dirname, "../..");
const project = realpathSync(mkdtempSync(join(tmpdir(), "kindling проект ")));
const installed = join(project, "node_modules/kindling");
// What npm passes to its scripts would point the inner npm at the checkout.
const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^npm_config_(local_)?prefix$/.test(name)),
);
let packed: string[];

function run(program: string, args: string[], extra = {}) {
  return spawnSync(program, args, { cwd: project, encoding: "utf8", env: { ...env, ...extra } });
}

function write(name: string, text: string) {
  writeFileSync(join(project, name), text);
  return name;
}

const node = (name: string, text: string, extra = {}) => run(process.execPath, [write(name, text)], extra);
const kindling = (...args: string[]) => run(join(project, "node_modules/.bin/kindling"), args);

beforeAll(() => {
  const npm = (...args: string[]) => execFileSync("npm", args, { cwd: project, encoding: "utf8", env });
  const [{ filename, files }] = JSON.parse(npm("pack", "--json", "--ignore-scripts", root));
  packed = files.map(({ path }) => path);
  write("package.json", "{}");
  npm("install", "--ignore-scripts", "--prefer-offline", "--no-audit", "--no-fund", `./${filename}`);
}, 300_000);

afterAll(() => rmSync(project, { recursive: true, force: true }));

test("it holds no test and no window, and brings no Electron", () => {
  expect(packed).toEqual(expect.arrayContaining(["dist/addon/kindling.node", "dist/library.d.ts"]));
  expect(
    packed.filter((path) => /\.test\.|\/testing\/|^(main|renderer|build|dist\/renderer)\//.test(path)),
  ).toEqual([]);
  expect(existsSync(join(project, "node_modules/electron"))).toBe(false);
});

test("import computes, with the libraries that came in the package", () => {
  const { stdout, stderr } = node(
    "use.mjs",
    `import { readFileSync, existsSync } from "node:fs";
    import * as kindling from "kindling";
    const { torch } = kindling;
    const x = torch.tensor([[2, 0], [0, 4]]).requiresGrad_();
    torch.linalg.inv(x).sum().backward();
    const maps = existsSync("/proc/self/maps") ? readFileSync("/proc/self/maps", "utf8") : "";
    const libraries = [...new Set(maps.match(/\\/.*lib(openblas|hwy|gfortran|g?omp).*/g))];
    console.log(JSON.stringify([Object.keys(kindling), "torch" in globalThis, x.grad.tolist(), libraries]));`,
  );
  expect(stderr).toBe("");
  const [names, isGlobal, gradient, libraries] = JSON.parse(stdout);
  expect([names, isGlobal]).toEqual([["torch"], false]);
  expect(gradient).toEqual([
    [-0.25, -0.125],
    [-0.125, -0.0625],
  ]);
  expect(libraries.filter((path) => !path.startsWith(join(installed, "dist/addon")))).toEqual([]);
  if (process.platform === "linux") expect(libraries.join()).toContain("libopenblas");
});

test("require works too, and paths start at the working folder", () => {
  const { stdout, stderr } = node(
    "use.cjs",
    `const { torch } = require("kindling");
    torch.save({ w: torch.arange(6).reshape(2, 3) }, "w.safetensors");
    console.log(torch.load("w.safetensors").w.get(1, torch.slice(0, 2)).tolist());`,
  );
  expect([stdout, stderr]).toEqual(["[ 3, 4 ]\n", ""]);
});

test("in plain Node, what only a cell could do gives the right value or says what to write", () => {
  const { stdout, stderr } = node(
    "plain.mjs",
    `import { torch } from "kindling";
    const [v, m] = [torch.zeros(2), torch.zeros(2, 2)];
    v[0] = 5; v[-1] += 2; v.storage()[1]++;
    class Net extends torch.nn.Module { #fc = new torch.nn.Linear(1, 1); }
    const attempts = [() => v[2], () => m[0, 1], () => { m[0] = 1 }, () => v[v.gt(0)], () => v[[0, 1]], () => structuredClone(v), () => new Net()];
    console.log(JSON.stringify([v[0], v.tolist(), ...attempts.map((attempt) => { try { attempt() } catch (error) { return error.message } })]));`,
  );
  expect(stderr).toBe("");
  const messages = ["out of range", ...Array(4).fill("x.get(i, j)"), "clone()", "#fc"];
  expect(JSON.parse(stdout)).toEqual([5, [5, 3], ...messages.map((text) => expect.stringContaining(text))]);
});

test("the command runs a script, in which the import is the global", () => {
  const script = `import { torch as imported } from "kindling";
    const x: Tensor = imported.ones(2, 3);
    console.log(imported === torch, (x * x.t())[:, 0].tolist());
    torch.save(x, "x.npy");`;
  expect(kindling("run", write("script.ts", script))).toMatchObject({ stdout: "true [ 3, 3 ]\n", status: 0 });
  expect(kindling("inspect", "x.npy").stdout).toContain("float64");
  expect(kindling("x.npy")).toMatchObject({ status: 1, stderr: expect.stringContaining("has no window") });
});

test("strict TypeScript takes what is right and refuses what is wrong", () => {
  write(
    "typed.mts",
    `import { torch, type DType, type Tensor } from "kindling";
    const dtype: DType = "float32";
    const x: Tensor = torch.randn(4, 3, { dtype });
    const element: number = x.get(0, 0);
    const row: torch.Tensor = x.get(null, 1, torch.slice(null, 2));
    const { values } = x.sort(1);
    const [sorted, order]: Iterable<Tensor> = x.sort(1);
    class Net extends torch.nn.Module {
      layer = new torch.nn.Linear(3, 2);
      override forward(input: Tensor) { return this.layer(input).relu(); }
    }
    const net: torch.nn.Module = new Net();
    const optimizer = new torch.optim.Adam(net.parameters(), { lr: 0.1 });
    net(values.add(element)).sum().backward();
    optimizer.step();
    x.grad = null;
    row.grad?.zero_();
    // @ts-expect-error A gradient may be null.
    row.grad.zero_();
    // @ts-expect-error Operators belong to cells.
    x * 2;
    // @ts-expect-error There is no such type.
    torch.zeros(2, { dtype: "float128" });
    // @ts-expect-error Only cells have these.
    plot(x);`,
  );
  const options = ["--strict", "--noEmit", "--module", "nodenext", "--lib", "es2022", "typed.mts"];
  expect(run(join(root, "node_modules/.bin/tsc"), options)).toMatchObject({ stdout: "", status: 0 });
});

const USE = 'import { torch } from "kindling"; console.log(torch.ones(3).sum().item());';

test("what is not built is built on first use, apart from the program's output", () => {
  rmSync(join(installed, "dist/node"), { recursive: true });
  expect(node("first.mjs", USE)).toMatchObject({
    stdout: "3\n",
    stderr: expect.stringContaining("Building"),
  });
  expect(node("first.mjs", USE)).toMatchObject({ stdout: "3\n", stderr: "" });
});

test("an addon for another system, with no compiler at hand, says what is needed", () => {
  const addon = join(installed, "dist/addon/kindling.node");
  renameSync(addon, `${addon}.kept`);
  onTestFinished(() => renameSync(`${addon}.kept`, addon));
  // The header's field for the processor.
  writeFileSync(addon, readFileSync(`${addon}.kept`).fill(0xff, 4, 20));
  const { status, stderr } = node("first.mjs", USE, { PATH: project, CXX: "" });
  expect(status).toBe(1);
  expect(stderr).toContain("does not fit this system");
  expect(stderr).toContain("needs a C++ compiler");
});
