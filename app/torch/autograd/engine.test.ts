import { describe, expect, test } from "vitest";
import { evaluate } from "../../kernel/testing/cells.ts";
import { torch } from "../../library/torch.ts";
import { addon } from "../native/addon.ts";
import { collectGarbage } from "../native/collector.ts";
import { doubles } from "../testing/tensors.ts";

const leaf = (...rows) => doubles(...rows).requiresGrad_();

describe("backward", () => {
  test("adds up every path, and every pass", () => {
    const x = leaf([3]);
    for (const total of [7, 14]) {
      x.mul(x).add(x).backward();
      expect(x.grad.tolist()).toEqual([total]);
    }
  });

  test("gives each leaf a gradient of its own, in its own shape and type", () => {
    const [a, b, c] = [leaf([1, 2]), leaf([1, 2]), torch.ones(1, { dtype: "float32", requiresGrad: true })];
    const seed = doubles([5, 6]);
    a.add(b).add(c).backward(seed);
    a.grad.zero_();
    expect([b.grad, seed, c.grad].map((each) => each.tolist())).toEqual([[5, 6], [5, 6], [11]]);
    expect(c.grad.dtype).toBe("float32");
  });

  test("never writes to a gradient that two paths share", () => {
    const x = leaf([1, 2]);
    const [a, b] = [x.mul(2), x.mul(3)];
    const [early, late] = [a.get(0), b.get(1)];
    a.add(b).mul(10).sum().add(early).add(late).backward();
    expect(x.grad.tolist()).toEqual([52, 53]);
  });

  test.each([
    [() => doubles([1]).backward(), /^backward: the result, float64 \[1\], is not tracked/],
    [() => leaf([1, 2]).exp().backward(), /one element, but got float64 \[2\]; reduce it/],
    [() => leaf([1, 2]).backward(doubles([1])), /a gradient of shape \[2\], but got float64 \[1\]/],
    [() => torch.arange(2).requiresGrad_(), /have gradients, but got int64/],
    [() => leaf([1]).exp().requiresGrad_(false), /only a leaf/],
    [() => (leaf([1]).grad = doubles([1, 2])), /^grad: expected null or float64 \[1\]/],
    [() => doubles([1]).add(1, { alpha: leaf(2) }), /^add: a tracked tensor cannot stand for this number/],
    [
      () =>
        leaf([1])
          .clone()
          .apply_((value) => value),
      /no derivative/,
    ],
    [() => leaf([1]).resize_(5), /cannot change the storage or size/],
    [() => torch.noGrad(async () => 1), /may not be async/],
    [() => doubles([1]).cuda(), /^cuda: CUDA is not available/],
    [() => torch.ones(1, { device: "cuda:0" }), /^ones: CUDA is not available/],
  ])("refuses %s", (act, message) => expect(act).toThrow(message));

  test("frees what was saved, unless asked to retain it", () => {
    const x = leaf([0]);
    const y = x.exp();
    y.backward({ retainGraph: true });
    y.backward();
    expect(() => y.backward()).toThrow(/freed at exp .* retainGraph/);
    expect(() => torch.autograd.grad(y, x)).toThrow(/freed at exp/);
    expect(x.grad.tolist()).toEqual([2]);
  });

  test("can use a view in one round after another", () => {
    const w = leaf([1, 2]);
    const first = w.narrow(0, 0, 1);
    for (let round = 0; round < 2; round++) {
      first.square().backward();
      torch.noGrad(() => w.add_(1));
    }
    expect(w.grad.tolist()).toEqual([2 + 4, 0]);
  });

  test("works on a graph 100,000 steps deep, and frees it", async () => {
    const x = torch.full([200], 1, { requiresGrad: true });
    const factor = torch.full([200], 1 + 1e-5);
    collectGarbage();
    const [bytes, heap] = [addon.liveBytes(), process.memoryUsage().heapUsed];
    let y = x;
    for (let step = 0; step < 100_000; step++) y = step % 2 ? y.mul(factor) : y.abs();
    y = y.sum();
    y.backward();
    expect(x.grad.get(0)).toBeCloseTo((1 + 1e-5) ** 50_000, 9);
    // V8's compiler may hold on to the pass's list of steps until a job on another thread has ended.
    const heapGrowth = () => (collectGarbage(), process.memoryUsage().heapUsed - heap);
    await expect.poll(heapGrowth, { timeout: 20_000 }).toBeLessThan(5e6);
    expect(addon.liveBytes() - bytes).toBeLessThan(100_000);
    expect(y.requiresGrad).toBe(true);
  });

  test("shows hooks the whole gradient, and retains one on request", () => {
    const x = leaf([1]);
    const y = x.mul(2).retainGrad();
    const seen = [];
    y.registerHook((gradient) => seen.push(gradient.item()));
    y.registerHook((gradient) => gradient.mul(10));
    y.registerHook((gradient) => gradient.neg()).remove();
    y.add(y.mul(2)).backward();
    expect([seen, y.grad.item(), x.grad.item()]).toEqual([[3], 30, 60]);
  });

  test("names the derivative that makes a NaN", () => {
    const y = leaf([0]).sqrt();
    torch.detectNonFinite(true);
    try {
      expect(() => y.backward()).toThrow(/^backward: in the derivative of sqrt: .* is Infinity/);
    } finally {
      torch.detectNonFinite(false);
    }
  });
});

describe("a saved tensor that has changed", () => {
  test.each([
    ["in place", (factor) => factor.add_(1)],
    ["through a view", (factor) => factor.narrow(0, 1, 1).zero_()],
    ["by index", (factor) => factor.set([0], 9)],
    ["through out", (factor) => torch.neg(factor, { out: factor })],
    ["through data", (factor) => factor.data.fill_(0)],
    ["through its storage", (factor) => factor.storage().set(0, 9)],
    ["by a resize", (factor) => factor.storage().resize_(9)],
    [
      "through its description, as another thread would",
      (factor) => torch.Tensor({ cdata: factor.cdata }).zero_(),
    ],
  ])("%s is an error, and no gradient changes", (_, change) => {
    const [x, other, factor] = [leaf([1, 2]), leaf([1]), doubles([3, 4])];
    const loss = x.mul(factor).sum().add(other.exp());
    change(factor);
    expect(() => loss.backward()).toThrow(
      /derivative of mul needs a tensor, float64 \[2\], that has been changed/,
    );
    expect([x.grad, other.grad]).toEqual([null, null]);
  });

  test("includes indices", () => {
    const indices = torch.arange(1);
    const picked = leaf([1, 2]).get(indices);
    indices.add_(1);
    expect(() => picked.backward()).toThrow("changed in place");
  });

  test("is not mistaken for one that no derivative reads, or for a neighbour in memory", () => {
    const x = leaf([1]);
    const [hidden, neighbour] = [x.add(1), doubles([0])];
    const loss = hidden.mul(2).add(x.exp().log());
    hidden.add_(1);
    neighbour.add_(1);
    loss.backward();
    expect(x.grad.item()).toBeCloseTo(3);
  });
});

describe("autograd.grad", () => {
  test("gives gradients of leaves and of results, and touches no grad", () => {
    const x = leaf([2]);
    const y = x.mul(3);
    const found = torch.autograd.grad(y.square(), [x, y]);
    expect([...found.map((each) => each.item()), x.grad]).toEqual([36, 12, null]);
  });

  test("runs only the steps that lead to the inputs", () => {
    const [x, other] = [leaf([2]), leaf([[1]])];
    const loss = x.square().add(other.geqrf().tau);
    expect(torch.autograd.grad(loss, x)[0].item()).toBe(4);
  });

  test("says what to do about an unused input", () => {
    const [x, unused] = [leaf([2]), leaf([1])];
    expect(() => torch.autograd.grad(x.neg(), [x, unused])).toThrow(/input 1; pass \{ allowUnused/);
    expect(torch.autograd.grad(x.neg(), unused, { allowUnused: true })).toEqual([null]);
    expect(torch.autograd.grad(x.neg(), unused, { materializeGrads: true })[0].tolist()).toEqual([0]);
  });
});

test.each([
  ["an element", "const x = torch.tensor([1, 2]).requiresGrad_(); (x[0] * x[-1]).backward(); x.grad", [2, 1]],
  ["a dot product", "const x = torch.tensor([1, 2]).requiresGrad_(); (x * x).backward(); x.grad", [2, 4]],
  [
    "a walk",
    "const x = torch.ones(2).requiresGrad_(); let s = 0; for (const v of x) s += v * 3; s.backward(); x.grad",
    [3, 3],
  ],
  [
    "an updated element",
    "const x = torch.ones(1).requiresGrad_(); const y = torch.zeros(2); y[1] += x[0] * 4; y[1] *= 2; y.sum().backward(); x.grad",
    [8],
  ],
  [
    "an updated slice",
    "const x = torch.ones(3).requiresGrad_(); const y = x + 0; y[1:] *= 5; y[y < 2] -= x[2]; y.sum().backward(); x.grad",
    [1, 5, 4],
  ],
  [
    "oneBased",
    "const x = torch.ones(3).requiresGrad_(); x.oneBased[[2, 3]].sum().backward(); x.grad",
    [0, 1, 1],
  ],
  [
    "a step by hand",
    "let w = torch.ones(1).requiresGrad_(); (w * 3).backward(); torch.noGrad(() => { w -= w.grad; w[0] += 1 }); w.data -= 1; w.isLeaf && w.requiresGrad && w",
    [-2],
  ],
])("in a cell, gradients pass through %s", async (_, code, expected) => {
  expect((await evaluate(code)).tolist()).toEqual(expected);
});

test("an element is a number where no gradient would be lost", async () => {
  const code =
    "const x = torch.ones(2).requiresGrad_(); [torch.noGrad(() => [x[0], x * x]), x.detach()[0], x[0] > 0]";
  expect(await evaluate(code)).toEqual([[1, 2], 1, true]);
});

test.each([
  ["a running sum", "let s = h[0]; s += h[1]; s += h[2]; const y = s + h.sum()", [2, 2, 2]],
  ["a swap", "[h[0], h[1]] = [h[1], h[0]]; const y = h * torch.tensor([1, 10, 100])", [10, 1, 100]],
  ["a recurrence", "for (let i = 0; i < 2; i++) h[i + 1] = h[i] * w[i]; const y = h[2]", [4, 1, 0]],
  ["a class's view", "const y = torch.DoubleTensor(h).sum() + h.view('float64').sum()", [2, 2, 2]],
  [
    "a view of a base that is then detached",
    "const v = h[:1]; h.detach_(); const y = v.mul_(2).sum()",
    [2, 0, 0],
  ],
])("%s has the gradient that its numbers would", async (_, code, expected) => {
  const grad = await evaluate(
    `const w = torch.tensor([1, 2, 3]).requiresGrad_(), h = w * 1; ${code}; y.backward(); w.grad`,
  );
  expect(grad.tolist()).toEqual(expected);
});

test("a leaf keeps its graphs and hooks across freezing, and its hooks across a conversion", () => {
  const w = leaf([1]);
  w.registerHook((gradient) => gradient.mul(10));
  const early = w.mul(2);
  w.requiresGrad_(false).requiresGrad_(true);
  const stale = w.mul(1);
  early.add(w).backward();
  expect(w.grad.item()).toBe(30);
  w.data = w.float();
  w.mul(3).backward();
  expect([w.grad.dtype, w.grad.item()]).toEqual(["float32", 30]);
  expect(() => stale.backward()).toThrow("a leaf was float64 [1], and is now float32 [1]");
});

test("a program may keep values of its own under the names that gradients use", () => {
  class Labelled extends torch.DoubleTensor {
    constructor() {
      super(2);
      Object.assign(this, { data: torch.ones(5), device: "mine", grad: 0, isLeaf: 3 });
    }
  }
  const { shape, data, device, grad, isLeaf } = new Labelled();
  expect([shape, data.shape, device, grad, isLeaf]).toEqual([[2], [5], "mine", 0, 3]);
});
