import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { torch } from "../../library/torch.ts";
import { folderWith } from "../../testing/folder.ts";
import { inner } from "../testing/fusion.ts";
import { addon } from "../native/addon.ts";
import { floatingAt } from "../native/small.ts";

const { nn } = torch;
const device = "cuda";
const MIXED = /expected all tensors to be on the same device, but got (cpu|cuda:\d) and (cpu|cuda:\d)/;

describe("a tensor's device", () => {
  test("is set by to, cuda, cpu and { device }, and copies only when it changes", () => {
    const x = torch.tensor([1, 2]).cuda();
    expect([torch.cuda.isAvailable(), torch.cuda.deviceCount(), torch.cuda.getDeviceName(1)]).toEqual([
      true,
      2,
      "Stand-in",
    ]);
    expect([x.device, x.isCuda, x.cpu().device, x.cpu().isCuda]).toEqual(["cuda:0", true, "cpu", false]);
    for (const same of [
      x.cuda(),
      x.to("cuda"),
      x.to("cuda:0"),
      x.to(x),
      x.to({ device }),
      x.to(0),
      x.cuda("cuda:0"),
      x.to(device, { nonBlocking: true }),
    ])
      expect(same).toBe(x);
    const others = [
      x.cuda(1),
      x.to("cuda:1", "int32"),
      torch.ones(2).to(x.cuda(1)),
      torch.ones(2).typeAs(x.cuda(1)),
      torch.zerosLike(x.cuda(1)),
    ];
    expect(others.map((other) => other.device)).toEqual(Array(5).fill("cuda:1"));
    expect(others[1].add(1).tolist()).toEqual([2, 3]);
    expect([
      torch.tensor(x).device,
      torch.tensor([x.sum(), 1]).device,
      torch.onesLike(x, { device: "cpu" }).device,
    ]).toEqual(["cuda:0", "cpu", "cpu"]);
  });

  test("that is not there is refused", () => {
    expect(() => torch.ones(1).cuda(2)).toThrow("cuda: there is no cuda:2; the last GPU is cuda:1");
    expect(() => torch.ones(1, { device: "gpu" })).toThrow('expected device to be "cpu", "cuda" or');
    expect(() => torch.cuda.synchronize("cpu")).toThrow("synchronize: expected a GPU's index");
  });

  test("shows in its class, its text and its description", () => {
    const x = torch.cuda.HalfTensor([1, 2]);
    expect([x.type(), torch.typename(x), x.constructor]).toEqual([
      "torch.cuda.HalfTensor",
      "torch.cuda.HalfTensor",
      torch.cuda.HalfTensor,
    ]);
    expect(
      [torch.cuda.HalfTensor, torch.HalfTensor, torch.Tensor].map((Class) => x instanceof Class),
    ).toEqual([true, false, true]);
    expect(["torch.cuda.HalfTensor", "torch.HalfTensor"].map((name) => torch.checkType(x, name))).toEqual([
      true,
      false,
    ]);
    expect([torch.getDevice(5, torch.ones(1), x.cuda(1), x), torch.getDevice(torch.ones(1))]).toEqual([
      1, -1,
    ]);
    expect(String(x)).toBe("1  2\n[torch.cuda.HalfTensor of size 2 on cuda:0]");
    expect(torch.Tensor({ cdata: x.cuda(1).cdata }).device).toBe("cuda:1");
    expect([
      x.type("torch.FloatTensor").type(),
      x.type("int64").type(),
      x.cpu().type(torch.cuda.BFloat16Tensor).type(),
    ]).toEqual(["torch.FloatTensor", "torch.cuda.LongTensor", "torch.cuda.BFloat16Tensor"]);
    expect(torch.cuda.LongTensor(1, 2).tolist()).toEqual([[0, 0]]);
    expect(() => torch.HalfTensor(x)).toThrow(
      "cannot view elements that are on cuda:0; move them with .cpu()",
    );
    expect(() => torch.setDefaultTensorType("torch.cuda.FloatTensor")).toThrow(
      "a CUDA class cannot be the default",
    );
  });

  test("is its storage's, through a resize", () => {
    const x = torch.tensor([1, 2], { device });
    expect([x.resize_(3).resize_(5).tolist(), x.storage().set(4, 9).tolist(), x.device]).toEqual([
      [1, 2, 0, 0, 0],
      [1, 2, 0, 0, 9],
      "cuda:0",
    ]);
  });

  test("keeps the CPU's code away from its memory", () => {
    const x = torch.ones(4, { device });
    const address = BigInt(x.dataPtr());
    const mapping = readFileSync("/proc/self/maps", "utf8")
      .split("\n")
      .map((line) => line.split(/[- ]/, 2).concat(line.split(" ")[1]))
      .find(([start, end]) => start && BigInt(`0x${start}`) <= address && address < BigInt(`0x${end}`));
    expect(mapping[2]).toBe("---p");
    expect(() => floatingAt(x, 0)).toThrow("do not suit a small call");
  });
});

describe("nothing crosses unasked:", () => {
  const pairs = [
    ["cuda:0", "cpu"],
    ["cpu", "cuda:0"],
    ["cuda:0", "cuda:1"],
  ];
  test.each([
    ["add", (a, b) => a.add(b)],
    ["add_", (a, b) => a.add_(b)],
    ["out", (a, b) => torch.add(a, a, { out: b })],
    ["a reduction's out", (a, b) => torch.sum(a, 0, { out: b.get(0) })],
    ["a fused expression", (a, b) => inner(a.repeat(20, 20), "exp").add(b.repeat(20, 20))],
    ["matmul", (a, b) => a.matmul(b)],
    ["cat", (a, b) => torch.cat([a, b])],
    ["gather", (a, b) => a.gather(0, b.long())],
    ["where", (a, b) => torch.where(a.bool(), b, 0)],
    ["linear", (a, b) => nn.functional.linear(a, a, b.get(0))],
    ["a module", (a, b) => nn.LayerNorm(2, { device: a.device })(b)],
    ["meshgrid", (a, b) => torch.meshgrid(a.get(0), b.get(0))],
    ["set_", (a, b) => a.set_(b)],
    ["a hook's gradient", (a, b) => (a.requiresGrad_().registerHook(() => b), a.sum().backward())],
    ["a gradient", (a, b) => a.requiresGrad_().exp().backward(b)],
  ])("%s", (_, combine) => {
    for (const names of pairs)
      expect(() => combine(...names.map((name) => torch.ones(2, 2, { device: name })))).toThrow(MIXED);
  });

  test("but for numbers, indices, and a copy that is asked for", () => {
    const x = torch.tensor([1, 2, 3], { device });
    expect(torch.tensor(2).mul(x).tolist()).toEqual([2, 4, 6]);
    expect([
      x.get(torch.LongTensor([2, 0])).tolist(),
      x.get(torch.tensor([true, false, true])).tolist(),
    ]).toEqual([
      [3, 1],
      [1, 3],
    ]);
    expect(() => x.cpu().get(x.gt(1))).toThrow(MIXED);
    expect(torch.zeros(3).copy_(x).tolist()).toEqual([1, 2, 3]);
    expect(
      x
        .set([torch.slice(0, 2)], torch.tensor([7, 8]))
        .set([[2]], torch.tensor([9]))
        .tolist(),
    ).toEqual([7, 8, 9]);
  });

  test("an operation with no kernel says so", () => {
    expect(() => torch.linalg.inv(torch.eye(2, { device }))).toThrow(
      "linalg.inv: it does not run on a GPU, which has no luFactor kernel; move its tensors with .cpu() first",
    );
  });
});

test("a bad index, label or probability is the CPU's error, and the device goes on working", () => {
  const F = nn.functional;
  const attempts = [
    (x, index) => x.gather(1, index.view(2, 1)),
    (x, index) => x.scatter(1, index.view(2, 1), 0),
    (x, index) => F.embedding(index, x),
    (x, index) => F.embedding(index, x.narrow(1, 0, 0)),
    (x, index) => F.embedding(index, x.narrow(0, 0, 0)),
    (x, index) => F.nllLoss(x, index),
    (x) => F.binaryCrossEntropy(x.add(1), x),
  ];
  const messagesOn = (name) =>
    attempts.map((attempt) => {
      try {
        return attempt(torch.ones(2, 3, { device: name }), torch.LongTensor([1, 7]).to(name));
      } catch (error) {
        return String(error);
      }
    });
  expect(messagesOn(device)).toEqual(messagesOn("cpu"));
  expect(F.embedding(torch.LongTensor([1]).cuda(), torch.eye(2, { device })).tolist()).toEqual([[0, 1]]);
});

test("a write that threads would race for is refused", () => {
  const x = torch.zeros(6, { device });
  expect(() => x.unfold(0, 3, 1).add_(1)).toThrow(
    "cannot write on a GPU to a view whose elements may share memory",
  );
  expect(x.unfold(0, 2, 3).add_(1).tolist()).toEqual([
    [1, 1],
    [1, 1],
  ]);
});

test("gradients are clipped across two cards", () => {
  const parameters = [3, 4].map((slope, index) =>
    Object.assign(torch.zeros(1, { device: index }), { grad: torch.tensor([slope], { device: index }) }),
  );
  expect(nn.utils.clipGradNorm_(parameters, 1).item()).toBe(5);
  expect(parameters[1].grad.item()).toBeCloseTo(0.8);
});

test("a gradient goes back to its input's device", () => {
  const [x, scale] = [torch.tensor([1, 2]).requiresGrad_(), torch.tensor(3).requiresGrad_()];
  x.cuda().mul(scale).cuda(1).square().sum().cpu().backward();
  expect([x.grad.device, x.grad.tolist(), scale.grad.device, scale.grad.item()]).toEqual([
    "cpu",
    [18, 36],
    "cpu",
    30,
  ]);
});

describe("a module", () => {
  const devicesOf = (module) => [
    ...new Set(Object.values(module.stateDict()).map((tensor) => tensor.device)),
  ];
  const stepWith = (model, optimizer) => {
    optimizer.zeroGrad();
    model(torch.eye(2, { device: model.weight.device }))
      .square()
      .sum()
      .backward();
    optimizer.step();
  };

  test("moves its parameters, buffers and gradients in place", () => {
    const model = nn.Sequential(nn.Linear(2, 2), nn.BatchNorm1d(2));
    const [weight] = model.parameters();
    model(torch.eye(2)).sum().backward();
    expect([devicesOf(model.cuda("cuda:0")), weight.device, weight.grad.device, weight.isLeaf]).toEqual([
      ["cuda:0"],
      "cuda:0",
      "cuda:0",
      true,
    ]);
    expect([
      devicesOf(model.to("cuda:1", "float32")),
      weight.dtype,
      model.stateDict()["1.num_batches_tracked"].dtype,
    ]).toEqual([["cuda:1"], "float32", "int64"]);
    expect([devicesOf(model.to({ dtype: "float64" })), devicesOf(model.cpu())]).toEqual([
      ["cuda:1"],
      ["cpu"],
    ]);
  });

  test("trains on as it would have, after it has moved or been loaded elsewhere", () => {
    const [stayed, moved] = [0, 1].map(() => {
      torch.manualSeed(0);
      const model = nn.Linear(2, 2);
      const optimizer = new torch.optim.Adam(model.parameters(), { lr: 0.1 });
      stepWith(model, optimizer);
      return { model, optimizer };
    });
    const path = join(folderWith(), "run.pt");
    stepWith(moved.model.cuda(), moved.optimizer);
    torch.save({ model: moved.model.stateDict(), optimizer: moved.optimizer.stateDict() }, path);
    const model = nn.Linear(2, 2, { device: "cuda:1" });
    const optimizer = new torch.optim.Adam(model.parameters());
    model.loadStateDict(torch.load(path).model);
    optimizer.loadStateDict(torch.load(path).optimizer);
    stepWith(model, optimizer);
    for (let step = 0; step < 2; step++) stepWith(stayed.model, stayed.optimizer);
    expect([model.weight.device, model.weight.cpu().allclose(stayed.model.weight, 1e-12)]).toEqual([
      "cuda:1",
      true,
    ]);
  });
});

test.each(["npy", "npz", "safetensors", "pt", "t7", "csv", "png"])(
  "a .%s file is the same from either device",
  (ending) => {
    const folder = folderWith();
    const [fromCpu, fromGpu] = ["cpu", device].map((name) => {
      const x = torch.arange(12, { device: name, dtype: "uint8" }).view(3, 4).t();
      const path = join(folder, `x.${ending}`);
      torch.save(/npz|safetensors|pt|t7/.test(ending) ? { x, part: x.get(1) } : x, path);
      return readFileSync(path);
    });
    expect(fromGpu).toEqual(fromCpu);
  },
);

describe("a device's memory", () => {
  const MEBIBYTE = 2 ** 20;
  const block = (mebibytes) => torch.zeros(mebibytes * MEBIBYTE, { device, dtype: "uint8" });

  test("is freed with no help, and takes none of the host's", () => {
    const [before, onHost] = [torch.cuda.memoryAllocated(), addon.liveBytes()];
    let most = 0;
    for (let turn = 0; turn < 300; turn++) {
      block(8);
      most = Math.max(most, addon.cuda.liveBytes(0));
    }
    expect(most - before).toBeLessThan(100 * MEBIBYTE);
    expect(addon.liveBytes()).toBeLessThanOrEqual(onHost);
    expect(torch.cuda.memoryAllocated()).toBe(before);
  });

  test("when it is full, any view can still be read", () => {
    const x = torch.arange(2 ** 12, { device }).view(64, 64);
    const kept = [];
    for (let bytes = 2 ** 30; bytes >= 256;) {
      try {
        kept.push(torch.zeros(bytes, { device, dtype: "uint8" }));
      } catch {
        bytes /= 4;
      }
    }
    expect(() => x.clone()).toThrow(
      /^clone: CUDA out of memory: 1 MiB is needed, but cuda:0 has no such block free/,
    );
    expect(x.t().cpu().equal(x.cpu().t())).toBe(true);
    expect(kept.splice(0).length).toBeGreaterThan(1);
  });

  test("when it runs out is an error that says how much, after which nothing is lost", () => {
    const model = nn.Sequential(nn.Linear(2, 2), nn.Linear(2 ** 13, 2 ** 12));
    let kept = block(900);
    expect(() => block(200)).toThrow(
      /^zeros: CUDA out of memory: 200 MiB is needed, but cuda:0 has 10\d MiB free, of 1.00 GiB; Kindling's tensors hold 90\d MiB$/,
    );
    expect(() => model.cuda()).toThrow("cuda: CUDA out of memory");
    expect([...model.parameters()].map((parameter) => parameter.device)).toEqual(Array(4).fill("cpu"));
    expect(kept.get(-1)).toBe(0);
    kept = block(1);
    expect([block(800).numel(), kept.numel()]).toEqual([800 * MEBIBYTE, MEBIBYTE]);
  });
});
