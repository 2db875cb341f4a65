import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { squiggles } from "./testing/notebook.ts";

const SETUP = "const a = torch.randn(3, 3), b = torch.eye(3), x = torch.arange(9).view(3, 3), mask = x > 4;";

describe("valid code has no squiggle", () => {
  test.each([
    "(a * b).sum(); (a .* b).t(); (2 * a).t(); (-a).t(); (~mask).any(); (x > 0).all(); (a ** 2 / 3 % 2).t()",
    "x[1:, ::2].t(); x[..., 0].sum(); x[null].t(); x[[0, 2]].t(); x[0][1].toFixed(); x?.[1:].t(); x[torch.keep(-1)]",
    "(a @ b).t(); (a @ b @ x[0] + 1).sum(); a.length + 1; Number.isNaN(a.sum()); structuredClone({ a }).a.t()",
    "x[mask] = 0; x[0] = 1; x[:, 1] += 2; x += 1; x[0, 0]++; x.T *= 2; x.real.imag; x.oneBased[2, [1, 3], []] = 1",
    "for (const row of x) row.sum(); const [first] = x; first.sum(); if (x.sum() > 0 && !mask.any()) Math.sqrt(x.sum())",
    "const [values, indices] = x.sort(); values.t(); x.max(1).indices.t(); x.sort().values.t(); x.max(b).t()",
    "const [rows] = x.shape[1:]; torch.zeros(x.shape[:-1]); x.shape[-1] * 2; [1, 2][x.argmax()]; x.view(...x.shape)",
    'x.sum({ dim: 1, keepdim: true }); x.sum(1, { keepdim: true }); x.topk({ k: 2 }); torch.zeros(2, 3, { dtype: "int8" })',
    'for (const dtype of ["float32", "int8"]) x.to(dtype); const options = { dtype: "int8" }; torch.ones(2, options)',
    "let loss = 0; loss = loss + a; loss += a; loss.sum(); (loss / 2).item(); torch.exp(loss); torch.stack([loss, a])",
    "let best = null, word = ''; best = a; word = a; best.t(); word.t()",
    "const seen = {}, list = []; seen.a = 1; seen.a + seen.b; list.push(a, 'b'); list[0].t(); [1].push('a')",
    "function f(p, q = 1) { return p * q } f(); f(a, 'b').anything; const unused = 1",
    "class Layer { constructor() { this.w = a } run(v) { return this.w * v } } new Layer().run(x)",
    "class Image extends torch.FloatTensor { mean2() { return this.mean() } } new Image(2).sum()",
    'torch.load("model.pt").layers[0].weight.t(); torch.load("m.safetensors")["a.b"].t(); torch.load("a.npy").t()',
    'import fs from "node:fs"; import { f } from "./mine.ts"; import d3 from "d3"; fs.readFileSync(f(d3)); process.pid',
    "await new Promise((resolve) => setTimeout(resolve, 1)); await new Promise((resolve) => resolve()); import.meta.dirname",
    "try { a.t() } catch (error) { error.message } const t: Tensor = a, u: torch.Tensor = b, ok: boolean = a.sum() > 0",
    "for (const step of progress(3)) display(step * 2).update(a); x.tolist()[0].map((v) => v + 1); x.nonzero().t()",
    'torch.einsum("ij,jk", a, b); torch.cat([a, b], 1); torch.linalg.svd(a).S.max(); torch.Tensor([[1]]).storage()[0]',
    'plot([1, a.sum()]); plot(a[0], { a: b[0] }, { title: "t" }); plot().push({ loss: 1 }); hist(a); imshow(a); scatter(a, b)',
    "function g(v: string | Tensor) { return typeof v == 'string' ? v.length : v.ndim } function h(v) { return-v }",
    "class Net extends torch.nn.Module { fc = new torch.nn.Linear(3, 2); #act = torch.nn.ReLU(); forward(v, m) { return this.#act(this.fc(v)) } } const net = new Net().eval(); net(a).t(); net(a, b); net.fc.weight.grad.t()",
    "const { nn } = torch; class Net extends nn.Module { constructor(n) { super(); this.fc = nn.Linear(n, n, { bias: false }); this.addModule('head', nn.Identity()); this.registerBuffer('buffer', a) } forward(v) { return this.head(this.fc(v)) + this.buffer } } new Net(3)(a).t()",
    "const seq = torch.nn.Sequential({ fc: torch.nn.Linear(3, 3) }); seq(a).t(); seq(a).logits; seq[0].weight.t(); seq.fc(a); seq.length; for (const m of seq) m(a); seq.append(torch.nn.GELU()).slice(1)(a)",
    "const m: torch.nn.Module = torch.nn.Conv2d(1, 2, [3, 3], { padding: 'same' }); m.apply((k) => k.weight && torch.nn.init.zeros_(k.weight)); for (const [name, p] of m.namedParameters()) name.length + p.t(); m.loadStateDict(torch.load('a.pt'), { strict: false }).missingKeys.join()",
    "const [y, w] = torch.nn.MultiheadAttention(3, 1)(a, a, a, { attnMask: mask }); y.t() + w.t(); torch.nn.MaxPool1d(2, { returnIndices: true })(a).indices; torch.nn.CrossEntropyLoss({ weight: a })(a, x).backward()",
    "class Wide extends torch.nn.Linear { p = new torch.nn.Parameter(a); constructor() { super(3, 3) } forward(v, k) { return { out: super.forward(v) * k } } } new Wide()(a, 2).out.t(); new Wide().registerForwardHook((m, [v], out) => out.t() + v.t()).remove()",
    "class Stack extends torch.nn.Module { all = torch.nn.ModuleList([torch.nn.Tanh()]); by = torch.nn.ModuleDict({ k: torch.nn.Tanh() }); forward(v) { for (const m of this.all) v = m(v); return [this.by.k(v), this.all[0](v)] } } new Stack()(a).map((v) => v.t()); torch.nn.recordActivations(new Stack(), a).get('k').grad.t()",
    "class Twice extends torch.autograd.Function { static forward(ctx, v, k) { ctx.saveForBackward(v); ctx.k = k; return v * k } static backward(ctx, g) { const [v] = ctx.savedTensors; return [g * ctx.k, null] } } Twice.apply(a, 2).sum().backward()",
  ])("%s", (source) => expect(squiggles(SETUP, source)).toEqual([]));

  test("names come from the nearest earlier cell, or else a later one", () => {
    expect(
      squiggles(
        "const v = 'text'; let count = 0; function early() { return late.t() } interface P { a: number }",
        "v.toUpperCase(); count += 1; count = 3; const p: P = { a: 1 }; if (p) { var hoisted = 1 }",
        "const v = torch.ones(2), late = v; export const shared = 1; globalThis.made = 2",
        "v.sum(); hoisted + shared + made; display(1)",
        "const v = v * 2; const display = 1",
      ),
    ).toEqual([]);
  });

  test.each(readdirSync("examples").filter((name) => name.endsWith(".ipynb")))("examples/%s", (name) => {
    const { cells } = JSON.parse(readFileSync(`examples/${name}`, "utf8"));
    const code = cells
      .filter((cell) => cell.cell_type === "code")
      .map((cell) => [cell.source].flat().join(""));
    expect(code.length).toBeGreaterThan(0);
    expect(squiggles(...code)).toEqual([]);
  });
});

describe("a mistake has one squiggle, in its place", () => {
  test.each([
    ["(a * b).summ()", "summ", "Did you mean 'sum'?"],
    ["x[1:, ::2].nope()", "nope", "on type 'Tensor'"],
    ["torch.zeroes(2)", "zeroes", "Did you mean 'zeros'?"],
    ["a * b + missing[1:]", "missing", "Cannot find name"],
    ["x[1:stopp]", "stopp", "Cannot find name"],
    ["(2 * 3).sum()", "sum", "on type 'number'"],
    ["x.sum({ axis: 1 })", "axis", "Unknown option 'axis'"],
    ["torch.max(x, 1, { keepdims: true })", "keepdims", "keepdim"],
    ['torch.zeros(2, { dtype: "flaot32" })', '"flaot32"', "DType"],
    ['plot(a, { titel: "t" })', "titel", "Unknown option 'titel'. Expected one of title, "],
    ['plot(a, b, { yscale: "logg" })', '"logg"', 'Expected yscale to be "linear" | "log"'],
    ['plot(a, { yscale: "log", title: 3 })', "3", "Expected title to be string"],
    ["scatter(a, b, { size: 3 })", "size", "Unknown option 'size'"],
    ['imshow(a, { cmap: "jet" })', '"jet"', '"viridis"'],
    ["hist(a, { bin: 3 })", "bin", "bins"],
    ["plot(a).update(b, { lable: 3 })", "lable", "Unknown option 'lable'"],
    ["new torch.nn.Linear(2, 2, { baias: false })", "baias", "Unknown option 'baias'"],
    ["torch.nn.Linear(2, 2)(a).summ()", "summ", "Did you mean 'sum'?"],
    ["torch.nn.BatchNorm1d(2).running_mean", "running_mean", "Did you mean 'runningMean'?"],
    ["print(a)", "print", "write console.log"],
    ["x.sum(0, True)", "True", "write true"],
    ["const best = None", "None", "write null"],
    ["rate = 0.1", "rate", "let rate = "],
    ['x.sum("rows")', '"rows"', "dim?: number"],
    ["torch.matmul(a)", "a", "other: Tensor"],
    ["torch.cat(a, b)", "a", "tensors: Tensor[]"],
    ["x.shape()", "shape", "not callable"],
    ["x.sum * 2", "x.sum", "function"],
    ["[1, 2] * a", "[1, 2]", "array"],
    ["const list = [1, 2]; list[1:]", "list", "Only a tensor or a shape"],
    ["a = b", "a", "constant"],
    ["const n = 1; n += 1", "n", "constant"],
    ["const s: string = a * b", "s", "not assignable"],
    ["const config = { epochs: 1 }; config.epoch", "epoch", "Did you mean"],
    ["Math.sqroot(2)", "sqroot", "does not exist"],
    ['import { readFil } from "node:fs"', "readFil", "readFile"],
    ["a @ b @ missing", "missing", "Cannot find name"],
    ["a @= b; missing", "@", "There is no @= operator"],
    ["x.sum(0, keepdim=true)", "keepdim", "{ keepdim: true }"],
    ["x.sum() # total", "#", "starts with //"],
    ["const size = (4, 5)", "4", "no tuples"],
    ["torch.sum(x[1:, ", ",", "ends before"],
    ["const = 2", "=", "Unexpected token"],
  ])("%s", (source, text, message) => {
    const found = squiggles(SETUP, source);
    expect(found).toEqual([[text, expect.stringContaining(message)]]);
    expect(found[0][1]).not.toMatch(/\$|TensorMembers|Options/);
  });

  test("a broken cell keeps its names and their types", () => {
    const found = squiggles(
      "const p = torch.ones(2)\np.\nconst q = p[1:] * (2 +\nconst r = 1",
      "p.t(); q.t(); r.toFixed(); q.tt()",
    );
    expect(found.map(([text]) => text)).toEqual(["q", "tt"]);
  });
});
