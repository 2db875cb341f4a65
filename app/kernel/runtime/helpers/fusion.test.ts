import fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import { addon } from "../../../torch/native/addon.ts";
import { collectGarbage } from "../../../torch/native/collector.ts";
import { Memory } from "../../../torch/native/memory.ts";
import { cells, evaluate } from "../../testing/cells.ts";

const OPERANDS = {
  a: "torch.randn(70, 130).float()",
  b: "torch.randn(70, 130).float().log()",
  wide: "torch.randn(70, 130)",
  turned: "torch.randn(130, 70).float().t()",
  gaps: "torch.randn(70, 260).float()[::-1, ::2]",
  row: "torch.randn(130).float()",
  column: "torch.randn(70, 1).float()",
  half: "torch.randn(70, 130).half()",
  whole: "torch.randint(-3, 3, [70, 130])",
  flags: "torch.randn(70, 130) > 0",
  point: "torch.tensor(0.1)",
  batch: "torch.randn(2, 1, 130).float()",
};
const SET_UP = Object.entries(OPERANDS).map(([name, code]) => `const ${name} = ${code};`);

/** An expression as it is written, and with a call round each result, which keeps the operators apart. */
const { expression } = fc.letrec((tie) => ({
  leaf: fc
    .constantFrom(...Object.keys(OPERANDS), "a", "b", "a", "b", "2", "0.5", "3.0", "0.1")
    .map((name) => [name, name]),
  binary: fc
    .tuple(
      tie("expression"),
      fc.constantFrom("+", "-", ".*", "/", "*", "**", "+", ".*", "%", "<"),
      tie("expression"),
    )
    .map(([left, operator, right]) => [
      `(${left[0]} ${operator} ${right[0]})`,
      `same(${left[1]} ${operator} ${right[1]})`,
    ]),
  negated: tie("expression").map(([fused, apart]) => [`(-(${fused} + a))`, `same(-same(${apart} + a))`]),
  method: fc
    .tuple(
      tie("expression"),
      fc.constantFrom(
        "exp()",
        "abs()",
        "half()",
        "long()",
        "t()",
        "float()",
        "clamp(0, 1)",
        "sum(-1, true)",
        "mean(0)",
        "amax()",
        "relu_()",
        "split(70)[0]",
      ),
    )
    .map(([[fused, apart], method]) => [`(a + ${fused}).${method}`, `same(same(a + ${apart}).${method})`]),
  called: fc
    .tuple(tie("expression"), tie("expression"))
    .map(([left, right]) => [
      `torch.where(a > ${left[0]}, torch.tanh(b - ${left[0]}), ${right[0]})`,
      `same(torch.where(same(a > ${left[1]}), same(torch.tanh(same(b - ${left[1]}))), ${right[1]}))`,
    ]),
  expression: fc.oneof(
    { maxDepth: 5, depthSize: "large" },
    tie("leaf"),
    { arbitrary: tie("binary"), weight: 4 },
    tie("negated"),
    { arbitrary: tie("method"), weight: 2 },
    tie("called"),
  ),
}));

test("a fused expression has the type, the bits and the errors of its operators run one by one", async () => {
  const run = cells();
  await run(`torch.manualSeed(1); ${SET_UP.join("")} const same = (value) => value`);
  let tensors = 0;
  const outcome = (code) =>
    run(code).then(
      (value) => {
        if (!torch.isTensor(value)) return value;
        tensors++;
        // Which NaN a processor passes on depends on the order in which the compiler put two operands.
        const plain = value.dtype.startsWith("float") ? value.where(value.eq(value), 7) : value;
        return [value.dtype, value.shape, Buffer.from(plain.toTypedArray().buffer).toString("base64")];
      },
      (error) => error.message,
    );
  await fc.assert(
    fc.asyncProperty(
      expression,
      fc.constantFrom("", "t +", "t -", "t /", "t[:, ::-1] ", "t[:] +"),
      async ([fused, apart], update) => {
        const [first, second] = [fused, apart].map((code) =>
          update ? `{ const t = a.clone(); ${update}= ${code}; globalThis.updated = t } updated` : code,
        );
        expect(await outcome(first)).toEqual(await outcome(second));
      },
    ),
    { numRuns: 300, seed: 2 },
  );
  // Two errors agree too easily, so a good part of the 600 runs must have given a result.
  expect(tensors).toBeGreaterThan(150);
});

test.each([
  ["a call that writes an operand", "a * 2 + (a.fill_(5), 0)", 2],
  ["a call that reshapes one", "a * 2 + (a.unsqueeze_(0).t_(), a.t()[0] * 0)", 2],
  ["a resize", "a * 2 + (a.storage().resize_(0), 0)", 2],
  ["an await", "a * 2 + (await Promise.resolve().then(() => a.zero_()))", 2],
  ["a getter", "a * 2 + { get b() { a += 1; return a } }.b", 4],
  ["an update that overlaps", "a[1:] += a[:-1] * 2; a", 3],
  ["an update of itself", "a += a * 2 + a; a", 4],
  ["a number that is updated", "let n = 1; n += a * 2; n", 3],
  [
    "more operands than one pass takes",
    Array.from({ length: 50 }, (_, n) => `a.clone() * ${n}`).join(" + "),
    1225,
  ],
  ["an assignment that overlaps", "a[1:] = a[:-1] * 2 + 1; a[1:] = (a[:-1] + a[1:]).abs(); a", 6],
  ["an assignment whose value is used", "const b = (a[:] = a * 2); a[:] = a * 2; b", 2],
  ["an assignment that ends the cell", "a[:] = a * 2", 2],
  ["a write to a temporary", "(a * 2).add_(a.exp().floor()).addcmul_(a * 2, a + 1)", 8],
  ["a tensor that takes a temporary's storage", "const b = a.clone(); b.set_(a * 2); (b + 1).exp(); b", 2],
  ["views of a temporary", "const [b] = (a * 2).split(5000); (b + 1).t().exp(); b", 2],
  ["more steps than one pass takes", Array(80).fill("a").join(" + "), 80],
])("the order of evaluation holds across %s", async (_, code, last) => {
  const result = await evaluate(`const a = torch.ones(5000); ${code}`);
  expect([result.shape, result.get(-1)]).toEqual([[5000], last]);
});

test("an inner result is a tensor to whatever is no tensor", async () => {
  const code = `const a = torch.ones(5000); let why; try { a * 2 + {} } catch (error) { why = error.message } ["" + a * 2 === String(a.mul(2)), why]`;
  expect(await evaluate(code)).toEqual([true, "add: expected a tensor or a number, but got an object"]);
});

test.each([
  ["a function", "const add = take; add(a * 2, 0)"],
  ["an object's method", "({ add: take }).add(a * 2)"],
  ["a result of an object's method", "kept = a * 2; ({ abs: () => kept }).abs() + 1"],
  ["a method that replaces the library's", "const b = a.clone(); b.add = take; b.add(a * 2)"],
  [
    "an iterable that an operation reads",
    "const b = a.repeat(2).requiresGrad_(); torch.tensor((function* () { kept = b * 1; yield 1 })())",
  ],
  ["a callback", "(a * 2).apply_(() => void (kept ??= a * 2))"],
  [
    "a hook",
    "const w = a.clone().requiresGrad_(), y = w + 0; y.registerHook((g) => void take(g)); torch.noGrad(() => y.backward(a * 2))",
  ],
])("what the user's code gets is its own to keep: %s", async (_, code) => {
  const before = "const a = torch.ones(5000); let kept; const take = (value) => ((kept = value) + 1).exp()";
  expect(await evaluate(`${before}; ${code}; a.zero_(); (a + 5).t().exp(); kept.sum().item()`)).toBe(10000);
});

test.each(["sum(2)", "sum(1)", "mean(0)", "var([0, 1])", "sum([0, 2])", "sum()", "argmax(2)", "norm()"])(
  "a closing %s has the bits that it has alone",
  async (reduction) => {
    const run = cells();
    for (const shape of ["700, 9, 3", "300, 20, 16", "3, 300, 1100", "2, 3, 70000", "1100, 70, 1"]) {
      await run(`const [a, b] = [torch.randn(${shape}).float()[:, :1], torch.randn(${shape}).float()[0]]`);
      expect(
        await run(`const whole = (a - b) ** 2; ((a - b) ** 2).${reduction}.equal(whole.${reduction})`),
      ).toBe(true);
    }
  },
);

test("gradients and the search for NaN see each operator", async () => {
  const run = cells();
  await run("const a = torch.ones(5000), w = torch.ones(5000).requiresGrad_()");
  expect(await run("((a * 2 + a) .* w - w).sum().backward(); w.grad[0]")).toBe(2);
  await expect(
    run("torch.detectNonFinite(true); try { a / 0 + a } finally { torch.detectNonFinite(false) }"),
  ).rejects.toThrow(/^div: /);
});

test("a fused expression allocates only its result", async () => {
  const run = cells();
  await run("const a = torch.ones(1e5), b = torch.ones(1e5)");
  collectGarbage();
  const before = addon.liveBytes();
  await run("const c = a .* b + -a * 2 - (b - 1) ** 2 / 3; c -= a * 2");
  expect(addon.liveBytes() - before).toBe(8e5);
});

test("a closing reduction and an assignment make no temporary", async () => {
  const run = cells();
  await run("const a = torch.ones(1e5)");
  collectGarbage();
  const before = addon.liveBytes();
  await run(
    "a[1:] = torch.where(a[1:] > 0, (a[1:] * 0).exp() + 1, 5); const total = ((a[:, null] - a[:2]) ** 2).sum(0)",
  );
  expect(addon.liveBytes() - before).toBeLessThan(1e4);
  expect(await run("total.tolist()")).toEqual([99999, 1]);
});

test("an operation that works in pieces does not hold them all", async () => {
  const run = cells();
  await run("const a = torch.rand([2e7], { dtype: 'float32' })");
  collectGarbage();
  const before = addon.liveBytes();
  let most = 0;
  const { allocate } = Memory;
  const spy = vi.spyOn(Memory, "allocate").mockImplementation((...request) => {
    most = Math.max(most, addon.liveBytes() - before);
    return allocate(...request);
  });
  onTestFinished(() => spy.mockRestore());
  expect(await run("a.histc(100).sum().item()")).toBe(2e7);
  expect(most).toBeGreaterThan(0);
  expect(most).toBeLessThan(8e7);
});

test.each([
  ["const xs = [1, 2], n = 1; xs.mean() - n", "xs.mean"],
  ["const o = { p: {} }, n = 1; o.p.sum(n + n)", "o.p.sum"],
  ["const add = 3, n = 1; add(n + n)", "add"],
  ["const s = 'a b'; s.split(' ').sum()", "s.split(...).sum"],
])("a mistake keeps the user's names: %s", async (code, callee) => {
  await expect(
    evaluate(`try { ${code} } catch (error) { globalThis.why = error.message } why`),
  ).resolves.toBe(`${callee} is not a function`);
});

test("a temporary lends its bytes to the next result", async () => {
  const run = cells();
  await run("const a = torch.ones(300, 300)");
  collectGarbage();
  const before = addon.liveBytes();
  await run("const b = ((a @ a).relu() @ a + 1).cumsum(0).sqrt()");
  expect(addon.liveBytes() - before).toBe(72e4);
  expect(await run("b[0, 0]")).toBe(Math.sqrt(90001));
});

test("a failure comes before the code that follows it, and names an operation", async () => {
  const run = cells();
  await run(
    "const a = torch.ones(2000), b = torch.ones(2000), small = torch.ones(4); a.storage().resize_(4); small.storage().resize_(1)",
  );
  await expect(run("a * 2 + b.fill_(9)")).rejects.toThrow(/^mul: the view reaches outside/);
  expect(await run("b[0]")).toBe(1);
  await expect(run("a * 2 + b")).rejects.toThrow(/^add: the view reaches outside/);
  await expect(run("small + 1")).rejects.toThrow(/^add: the view reaches outside/);
  await expect(run("const w = torch.ones(2000).requiresGrad_(); w -= 0.1 * b")).rejects.toThrow(
    /^sub_: cannot change a leaf/,
  );
  await expect(run("const y = (w .* b).sum(); b += b * 2; y.backward()")).rejects.toThrow("changed in place");
});

test.each(["float32", "float64", "float16", "int8", "uint8", "int64"])(
  "updating one %s element gives what updating all does",
  async (dtype) => {
    const run = cells();
    const outcome = (code) => run(code).catch((error) => error.message.replace(/^index: | \[2?\]$/g, ""));
    for (const update of [
      "+= 1",
      "-= 101",
      "+= 100",
      "+= 300",
      "+= 0.1",
      "+= 1.0",
      "*= 3",
      "*= 0.1",
      "/= 3",
      "%= 7",
    ]) {
      await run(`const [x, all] = [0, 1].map(() => torch.full([2], 100, "${dtype}"))`);
      const expected = await outcome(`all ${update}; [all[0], all[0]]`);
      if (update === "+= 1") expect(expected).toEqual([101, 101]);
      expect(await outcome(`[x[0] ${update}, x[0]]`)).toEqual(expected);
    }
  },
);

test.each([
  [2, 2],
  [5, 3],
  [3, 40],
])("distances to %i centres in %i dimensions are those of the steps run one by one", async (count, width) => {
  const agreements = await evaluate(`
    const same = (value) => value;
    const [points, centres] = [torch.randn(2, 1501, ${width}).float(), torch.randn(${count}, ${width})];
    const apart = same(same(points[..., null, :] - centres) ** 2);
    [3, 2, 1, [1, 2], null].map((dim) => ((points[..., null, :] - centres) ** 2).sum(dim).equal(apart.sum(dim)))`);
  expect(agreements).toEqual(Array(5).fill(true));
});
