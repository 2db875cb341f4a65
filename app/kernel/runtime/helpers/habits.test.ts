// What people type out of habit from PyTorch, NumPy or JavaScript gives the value that they meant, or an error that names the way out.
import { describe, expect, test } from "vitest";
import { folderWith } from "../../../testing/folder.ts";
import { cells, evaluate } from "../../testing/cells.ts";
import { structuredClone } from "../structured-clone.ts";
import { setProductUndecided } from "./ambiguous-product.ts";

const plain = (value) =>
  torch.isTensor(value) ? value.tolist() : Array.isArray(value) ? value.map(plain) : value;

function table(setUp, values, errors = []) {
  test.each(values)("%s", async (code, expected) => {
    expect(plain(await evaluate(`${setUp} ${code}`))).toEqual(expected);
  });
  test.each(errors)("%s is refused", async (code, message) => {
    await expect(evaluate(`${setUp} ${code}`)).rejects.toThrow(message);
  });
}

describe("a number beside integers", () => {
  table(
    "const image = torch.ByteTensor([10, 20, 200]), mean = 128.0, one = 1, mask = image > 10;",
    [
      ["image.sub(128.0)", [-118, -108, 72]],
      ["image.sub({ other: -128. })", [138, 148, 328]],
      ["image?.sub(one ? 128.0 : 0.0)", [-118, -108, 72]],
      ["({ image }).image?.flip(0).mul(10.0)", [2000, 200, 100]],
      ["const { sub: minus } = torch; minus(image, 128.0)", [-118, -108, 72]],
      ["torch.sub(...[image], 128.0)", [-118, -108, 72]],
      ["image.sub((await image.add(0.0).mean().item()) * 0 + 0.5).add(1.0)", [10.5, 20.5, 200.5]],
      ["[image.clamp(0.0, 255.0).dtype, image.clamp({ min: 0 }).dtype]", ["float64", "uint8"]],
      ["[torch.where(mask, 1.0, 0.0).dtype, torch.where(mask, 1, 0).dtype]", ["float64", "int64"]],
      [
        "[torch.arange(3.0).dtype, torch.arange(0, 3).dtype, torch.arange(1e1).dtype]",
        ["float64", "int64", "int64"],
      ],
      [
        "[torch.zeros(2.0, 1e1).shape, image.sum(0.0), torch.tensor(2.0), image.float().mul(2.0).dtype]",
        [[2, 10], 230, 2, "float32"],
      ],
      [
        "[image - 20, image.sub(20), 5 - image, image * 2, image ** 2]",
        [
          [246, 0, 180],
          [246, 0, 180],
          [251, 241, 61],
          [20, 40, 144],
          [100, 144, 64],
        ],
      ],
      [
        "[image['sub'](20), (image - 1) * 2, (image - 1n) ** 2]",
        [
          [246, 0, 180],
          [18, 38, 142],
          [81, 105, 177],
        ],
      ],
      ["image -= one; image * 2", [18, 38, 142]],
      ["torch.LongTensor([1700000000123456789n]).remainder(1e9)", [123456789]],
      ["image - BigInt(mean)", [138, 148, 72]],
      [
        "[(image + one).dtype, image - one, image[:2] * (one + 1), image[:0] - mean]",
        ["uint8", [9, 19, 199], [20, 40], []],
      ],
      ["image[0] -= 11; image[1]--; image[2] += 56; image += 1; image", [0, 20, 1]],
      ["const top = torch.ByteTensor([255]); top[0]++; top", [0]],
      [
        "[mask == 1, mask + one, mask.eq(1n)]",
        [
          [false, true, true],
          [1, 2, 2],
          [false, true, true],
        ],
      ],
      ["try { image -= mean } catch {} image", [10, 20, 200]],
      [
        "class Own extends torch.ByteTensor { sub(n) { return typeof n } } const own = new Own(1); [own.sub(1), own.sub(1.0)]",
        ["number", "number"],
      ],
      ["const f = (...all) => all; f(1.0, { a: 2.0 }).map((item) => typeof item)", ["number", "object"]],
    ],
    [
      ["image - mean", /with 128, a result would wrap in uint8.*\.float\(\)/],
      ["(image - one) ** 2", /only because an earlier number was whole.*\.float\(\)/],
      ["(image * one + 1)[:2] - 128", /earlier number/],
      ["const d = image - one; d .* d", /earlier number/],
      ["image.sub(one).square()", /earlier number/],
      ["-(image - one)", /earlier number/],
      ["image.sub(mean)", /\.float\(\)/],
      ["torch.add(mean, image)", /would wrap/],
      ["mean - image", /would wrap/],
      ["image .* (one + 1)", /\.float\(\)/],
      ["image ** (one + 1)", /\.float\(\)/],
      ["(one + 1) ** image", /\.float\(\)/],
      ["image.add(one, { alpha: 60 })", /\.float\(\)/],
      ["image[0] -= mean", /\.float\(\)/],
      ["image[1:] += mean", /\.float\(\)/],
      ["image * (mean * 2)", /256 does not fit.*\.float\(\)/],
      ["torch.LongTensor([2 ** 62]) * (one + 1)", /would wrap in int64/],
      ["image.add_(1.0)", /float64, which cannot be stored in uint8/],
      ["image.flip(1.0, 2.0, 3.0)", /flip/],
    ],
  );
});

describe("a tensor in JavaScript", () => {
  table(
    "const names = ['a', 'b', 'a'], x = torch.tensor([1, 5, 2]), best = x.argmax(), loss = torch.tensor([NaN]).mean();",
    [
      [
        "[Number.isNaN(loss), Number.isFinite(loss), Number.isFinite(best), Number.isInteger(best), Number.isInteger(x)]",
        [true, false, true, true, false],
      ],
      ["[[best, loss].some(Number.isNaN), [best, '1'].map(Number.isFinite)]", [true, [true, false]]],
      ["let got; switch (best) { case 0: got = 'a'; break; case 1: got = 'b' } got", "b"],
      ["let got; switch (1) { case best: got = 'b' } got", "b"],
      [
        "[[0, 1].includes(best), [0, 1, 1].lastIndexOf(best), new Int32Array([1]).indexOf(best), [2].includes(best)]",
        [true, 2, 0, false],
      ],
      [
        "[[loss, best].indexOf(1), [best].includes(best), [loss].includes(NaN), [loss].indexOf(NaN)]",
        [1, true, true, -1],
      ],
      [
        "[new Map([[1, 'b']]).get(best), new Set([1]).has(best), new Set([best]).has(1), new Set([1]).delete(best)]",
        ["b", true, true, true],
      ],
      [
        "const m = new Map(); m.set(best, 'b'); [m.get(1), m.get(best), m.get(2), [...m.keys()][0] === best]",
        ["b", "b", undefined, true],
      ],
      ["const m = new Map([[1, 0]]); m?.set(best, m.get(best) + 1); [...m]", [[1, 1]]],
      [
        "const [a, b] = [0, 0].map((n) => torch.nn.Parameter(torch.tensor(n))); [new Set([a]).add(b).size, [a].includes(b)]",
        [2, false],
      ],
      [
        "const seen = new Set([x]); [seen.has(x), seen.has(x.clone()), new WeakSet([best]).has(best)]",
        [true, false, true],
      ],
      ["const twice = (t) => (t.mul_(2), t.set([0], 0), t.sum()); twice(x)", 14],
      ["let got; switch(1){case(best):got = 1;case-x[0]:got++} got", 2],
      ["[[0.5, loss, 0.1].includes(NaN), [9, best, 1].indexOf(1), new Set([1, best]).size]", [true, 1, 1]],
      [
        "const norms = torch.nn.Sequential(...[1, 2].map(() => torch.nn.BatchNorm1d(2))); new Set(norms.buffers()).size",
        6,
      ],
      ["const q = [x, x]; (() => (q.pop(), q.length))()", 1],
      [
        "const where = (flag) => flag; [where(names == 'a,b,a'), (names == 'a,b,a') & 1, (x.sum() > 0) & (x > 1)]",
        [true, 1, [false, true, true]],
      ],
      [
        "const { proxy, revoke } = Proxy.revocable({}, {}); revoke(); switch (proxy) { default: } new Set().add(proxy).size",
        1,
      ],
      ["[x.length, torch.zeros(4, 2).length]", [3, 4]],
      [
        "[x.shape == x.clone().shape, x.shape === [3], [3] != x.shape, x.shape !== x[1:].shape, [3] == [3]]",
        [true, true, false, true, false],
      ],
      ["[[[2], [3]].indexOf(x.shape), [[3]].includes(x[1:].shape)]", [1, false]],
      ["[x[(1 < x) & (x < 4)], 3 > 2 > 1, x > 1 == x > 4]", [[2], false, [true, true, false]]],
      ["x[names.map((name) => name == 'a')]", [1, 2]],
    ],
    [
      ["Number.isNaN(x)", /isnan\(\)\.any\(\)/],
      ["new Set([best]).add(x.argmax())", /\.item\(\)/],
      ["new Set([best, x.argmax()])", /\.item\(\)/],
      ["[best].includes(x.argmax())", /\.item\(\)/],
      ["x.max(0) - x.min(0)", /\[values, indices\]; pick one, as in \.values/],
      ["torch.Tensor(x.shape)", /torch\.zeros\(shape\)/],
      ["function both() { return x, x + 1 } both()", /no tuples.*Write \[x, x \+ 1\]/],
      ["const pair = (x.mean(), x.std())", /no tuples/],
      ["x[(names == 'a') & (x > 0)]", /whole array; use names\.map/],
      ["const ages = [1, 2, 3]; x .* (ages > 2)", /whole array/],
      ["torch.where(names == 'a', x, 0)", /whole array/],
      ["x.maskedFill(names != 'a', 0)", /whole array/],
      ["const f = (t) => t; (() => { return f(x), x })()", /no tuples/],
      ["best.length", /0-d tensor has no length/],
      ["x[1 < x < 4]", /\(a < x\) & \(x < b\)/],
      ["0 < best < 1", /&&/],
      ["1 < 2 < x", /do not chain/],
      ["x == x == x", /do not chain/],
      ["x[names == 'a']", /names\.map/],
      ["const mask = ['a'] === 'a'; x[mask] = 0", /single boolean false/],
      ["x == [1, 5, 2]", /torch\.tensor/],
    ],
  );

  test("structuredClone copies tensors, and keeps what they were in", () => {
    const x = torch.tensor([1, 2]).requiresGrad_();
    const original = { x, again: [x], map: new Map([["y", torch.IntTensor([3])]]), when: new Date(0) };
    original.self = original;
    const copy = structuredClone(original);
    x.data.zero_();
    expect([copy.x.tolist(), copy.map.get("y").dtype, copy.when]).toEqual([[1, 2], "int32", new Date(0)]);
    expect([copy.again[0] === copy.x, copy.self === copy]).toEqual([true, true]);
    expect(() => structuredClone({ x, f() {} })).toThrow(/could not be cloned/);
  });

  test("structuredClone keeps what a checkpoint is saved with", () => {
    const path = `${folderWith()}/weights.safetensors`;
    torch.save({ w: torch.ones(1) }, path, { metadata: { note: "kept" } });
    expect(structuredClone(torch.load(path)).__metadata__).toEqual({ note: "kept" });
  });

  test("a tensor is not posted as an empty object", () => {
    const { port1 } = new MessageChannel();
    expect(() => port1.postMessage({ x: torch.ones(1) })).toThrow(/toTypedArray/);
    expect(() => port1.postMessage(torch.ones(1).storage())).toThrow(/toTypedArray/);
    port1.close();
  });
});

describe("products", () => {
  table(
    "const m = torch.tensor([[1, 2], [3, 4]]), v = m[0], wide = torch.ones(2, 3);",
    [
      [
        "m * m",
        [
          [7, 10],
          [15, 22],
        ],
      ],
      [
        "m @ m.T + 1",
        [
          [6, 12],
          [12, 26],
        ],
      ],
      ["[2 * v @ m, v @ v, -m @ v ** 2]", [[14, 20], 5, [-9, -19]]],
      ["(m.expand(3, 2, 2)\n  @ m\n  @v).shape", [3, 2]],
      ["[(m @ m) * 2 * wide, (m @ m) .* m][0].shape", [2, 3]],
      ["let a = m; for (let i = 0; i < 2; i++) a = a @ m; a[0]", [37, 54]],
    ],
    [
      ["(m @ m) * m", /float64 \[2, 2\] \* float64 \[2, 2\] is ambiguous in code that also uses @.*\.\*/],
      ["m @ v; v * v", /ambiguous/],
      ["m @ v; wide.T * v", /ambiguous/],
      ["m @ v; v[:, null] * v[null]", /ambiguous/],
      ["m @ v; let a = m; a *= m", /ambiguous/],
      ["m @ v; m[:] *= m", /ambiguous/],
      ["const big = torch.ones(30, 30); (big + 1) * (big - 1) + big @ big", /ambiguous/],
      ["2 @ 3", /To scale by a number/],
      ["m @ 2", /To scale by a number/],
      ["wide @ m", /matmul.*\[2, 3\].*\[2, 2\]/],
    ],
  );

  test("a notebook's choice holds for its cells, old and new, and for no file", async () => {
    const run = cells(folderWith({ "old.ts": "export const square = (m) => m * m;" }));
    setProductUndecided(true);
    try {
      await run("import { square } from './old.ts'; const m = torch.eye(2) * 3, own = () => m * m;");
      await expect(run("own()")).rejects.toThrow(/\[2, 2\] is ambiguous\. Write \.\*/);
      expect(plain(await run("[square(m)[0, 0], (m * torch.ones(2, 3)).shape]"))).toEqual([9, [2, 3]]);
    } finally {
      setProductUndecided(false);
    }
    expect(await run("m @ m; own()[0, 0]")).toBe(9);
  });
});

describe("a module", () => {
  table(
    `const { nn } = torch, types = (m) => [...m.parameters(), ...m.buffers()].map((t) => t.dtype);
    const load = (m, dtype = "float32") => (m.loadStateDict(Object.fromEntries(Object.entries(m.stateDict()).map(([k, t]) => [k, torch.onesLike(t, t.dtype == "int64" ? null : dtype)]))), types(m));
    class Net extends nn.Module {
      scale = nn.Parameter(torch.ones(2)); #gain = nn.Parameter(torch.ones(2));
      constructor() { super(); this.shift = nn.Parameter(torch.ones(2)); this.registerBuffer("table", torch.ones(2), false) }
      spoil() { this.#gain = this.#gain * 2; return this }
      forward(x) { return x }
    }
    const net = new Net();`,
    [
      [
        "net.registerBuffer('start', torch.tensor([1700000001.5]), false); load(net); net.start",
        [1700000001.5],
      ],
      [
        "const l = nn.Linear(1, 1, false); load(l); l.loadStateDict({ weight: torch.tensor([[0.1]]) }); l.weight",
        [[0.1]],
      ],
      [
        "const l = nn.Linear(1, 1); l.loadStateDict({ weight: torch.tensor([[0.1]]), bias: torch.ones(1) }); l.loadStateDict({ bias: torch.ones(1).float() }, false); l.weight",
        [[0.1]],
      ],
      [
        "const m = nn.Sequential(nn.RMSNorm(2, { elementwiseAffine: false }), nn.Linear(2, 2)); load(m); m[0](torch.tensor([1e-4, 2e-4]))[0].toFixed(3)",
        "0.263",
      ],
      [
        "let kept; net.registerForwardHook((/* module */ m, i, o) => kept = o.detach() * 0); net(torch.ones(1))",
        [1],
      ],
      ["load(net)", Array(4).fill("float32")],
      ["load(nn.BatchNorm1d(2), 'bfloat16')", [...Array(4).fill("float32"), "int64"]],
      ["load(nn.Linear(2, 2), 'float64')", ["float64", "float64"]],
      [
        "[nn.Linear(2, 2).double(), nn.Linear(2, 2, { dtype: 'float64' })].map((m) => load(m)[0])",
        ["float64", "float64"],
      ],
      [
        "load(nn.ParameterList([torch.ones(1).double(), torch.ones(1, 'float64'), torch.DoubleTensor(1), torch.ones(1)]))",
        ["float64", "float64", "float64", "float32"],
      ],
      [
        "const l = nn.Linear(1, 1); l.loadStateDict({ weight: torch.ones(1, 1).float(), bias: torch.tensor([0.1]) }); [types(l), l.bias]",
        [["float32", "float64"], [0.1]],
      ],
      ["try { net.loadStateDict({ scale: torch.ones(2).float() }) } catch {} types(net)[0]", "float64"],
      [
        "const sgd = torch.optim.SGD(net.parameters(), { lr: 1, momentum: 0.5 }), step = () => { sgd.zeroGrad(); net.scale.sum().backward(); sgd.step() }; step(); load(net); step(); net.scale",
        [-0.5, -0.5],
      ],
      [
        "const norm = nn.RMSNorm(4), x = torch.tensor([1e-4, -2e-4, 3e-4, 1e-4]); load(norm); [x, x.float()].map((each) => norm(each)[0].toFixed(3))",
        ["0.253", "0.253"],
      ],
      [
        "net.scale = nn.Parameter(net.scale * 2); net.shift = null; Object.keys(net.stateDict())",
        ["scale", "gain"],
      ],
      [
        "const seen = {}, keep = (name) => (m, inputs, output) => (seen[name] = output.sum()); net.registerForwardHook(keep('a')); [net(torch.ones(2)), seen.a]",
        [[1, 1], 2],
      ],
      ["net.registerForwardHook((m, inputs, output) => output = output * 2); net(torch.ones(1))", [2]],
      [
        "let size; net.scale.registerHook(g => size = g.abs()); (-net.scale).sum().backward(); [net.scale.grad, size]",
        [
          [-1, -1],
          [1, 1],
        ],
      ],
      ["delete net.scale; net.scale = torch.ones(1); Object.keys(net.stateDict()).sort()", ["gain", "shift"]],
    ],
    [
      ["net.scale = net.scale * 2", /expected scale of Net to be a torch.nn.Parameter.*scale.data.copy_/],
      ["net.shift = null; net.shift = torch.ones(2)", /shift of Net/],
      ["net.late = nn.Parameter(torch.ones(1)); Object.assign(net, { late: 1 })", /late of Net/],
      ["new (class extends Net { scale = torch.ones(2) })()", /scale of/],
      [
        "net.all = [nn.Parameter(torch.ones(1))]; net.all[0] = net.all[0] * 2; net.parameters()",
        /all\["0"\] of Net/,
      ],
      ["net.fc = nn.ReLU(); net.fc = torch.ones(1)", /fc of Net to be a module/],
      [
        "const keep = (t) => t.mean(); net.registerForwardHook((m, i, o) => keep(o)); net(torch.ones(2))",
        /put braces/,
      ],
      ["net.spoil().stateDict()", /#gain of Net/],
      ["net.spoil().parameters()", /#gain of Net/],
      ["net.spoil()(torch.ones(1))", /#gain of Net/],
    ],
  );
});

describe("narrow floats", () => {
  table("const huge = torch.full([3000], 2e38, { dtype: 'float32' });", [
    [
      "[huge.mean(), huge[:5].mean(), huge.view(2, -1).mean(0)[0], huge.bfloat16().mean()].map((m) => Math.round(m / 1e37))",
      [20, 20, 20, 20],
    ],
    ["huge[1] = NaN; [Math.round(huge.nanmean() / 1e37), huge.mean()]", [20, NaN]],
    ["huge[1500:] *= -1; [huge.sum(), huge.nansum(), huge[:9].sum()]", [0, 0, Infinity]],
    ["torch.tensor([1e4, -Infinity, 465, NaN]).to('float8_e4m3fn').float()", [448, -448, 448, NaN]],
    ["torch.tensor([1e9, NaN]).to('float8_e5m2').float()", [Infinity, NaN]],
  ]);
});
