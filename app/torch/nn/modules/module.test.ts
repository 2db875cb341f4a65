import { join } from "node:path";
import { inspect } from "node:util";
import { afterEach, describe, expect, test } from "vitest";
import { evaluate } from "../../../kernel/testing/cells.ts";
import { folderWith } from "../../../testing/folder.ts";
import { torch } from "../../../library/torch.ts";

const { nn } = torch;
const names = (pairs) => pairs.map(([name]) => name);
const values = (module) => Object.values(module.stateDict()).map((tensor) => tensor.tolist());

class Net extends nn.Module {
  name = "net";
  firstLayer = new nn.Linear(2, 3);
  norm = nn.BatchNorm1d(3);

  constructor() {
    super();
    this.scale = nn.Parameter(torch.ones(1));
    this.registerBuffer("scratch", torch.zeros(1), { persistent: false });
  }

  forward(x) {
    return this.norm(this.firstLayer(x)).mul(this.scale);
  }
}

describe("a module's parts", () => {
  test("come in PyTorch's order, under its keys", () => {
    const net = new Net();
    expect([net instanceof Net, net instanceof nn.Module, net.norm instanceof nn.Linear, net.name]).toEqual([
      true,
      true,
      false,
      "net",
    ]);
    const parameters = ["scale", "firstLayer.weight", "firstLayer.bias", "norm.weight", "norm.bias"];
    const statistics = ["norm.running_mean", "norm.running_var", "norm.num_batches_tracked"];
    expect(names(net.namedParameters())).toEqual(parameters);
    expect(names(net.namedParameters("net", { recurse: false }))).toEqual(["net.scale"]);
    expect(names(net.namedBuffers())).toEqual(["scratch", ...statistics]);
    expect(Object.keys(net.stateDict())).toEqual([...parameters, ...statistics]);
    expect(net.getSubmodule("first_layer")).toBe(net.firstLayer);
    expect(() => net.getSubmodule("nope")).toThrow('Net has no module "nope"');
    expect(() => net.registerBuffer("train", null)).toThrow('"train" is a member of Net already');
  });

  test("include private fields, arrays, Maps and objects, in the order of definition", async () => {
    const keys = await evaluate(`const { nn } = torch, unit = () => nn.Linear(1, 1, false)
      class Base extends nn.Module { #a = unit(); b = unit()
        #c: unknown
        #plain = torch.ones(1)
        constructor() { super(); this.#c = unit(); this.d = [unit(), [unit()], 3] }
        forward(x) { return this.#a(x) } }
      class Derived extends Base { #a = unit(); e = { f: nn.Parameter(torch.ones(1)) }; g = new Map([["h", unit()]]) }
      const model = new Derived(); model(torch.ones(1)); Object.keys(model.stateDict())`);
    expect(keys.map((key) => key.replace(".weight", ""))).toEqual([
      "e.f",
      "#a",
      "b",
      "c",
      "d.0",
      "d.1.0",
      "a",
      "g.h",
    ]);
  });

  test("count once when shared, are saved under each name, and may hold their parent", () => {
    const shared = nn.Linear(1, 1, false);
    const model = nn.Sequential(shared, shared);
    shared.parent = model;
    expect(names(model.namedParameters())).toEqual(["0.weight"]);
    expect(Object.keys(model.stateDict())).toEqual(["0.weight", "1.weight"]);
    expect(model.eval()[0].training).toBe(false);
    expect(String(model)).toContain("(parent): Sequential(...)");
    shared.weight.data.fill_(3);
    expect(model(torch.ones(1)).tolist()).toEqual([9]);
  });

  test("get no second key from a plain collection, and may be in a Set", () => {
    const unit = () => nn.Linear(1, 1, false);
    class Listed extends nn.Module {
      early = [];
      fc = unit();
      own = nn.Parameter(torch.ones(1));
      all = [...this.fc.parameters(), this.own];
      blocks = new Set([unit(), unit()]);
    }
    const model = new Listed();
    const [first, second] = model.blocks;
    model.early.push(model.fc, second.weight);
    expect(Object.keys(model.stateDict())).toEqual([
      "own",
      "fc.weight",
      "blocks.0.weight",
      "blocks.1.weight",
    ]);
    expect(names(model.namedParameters({ recurse: false }))).toEqual(["own"]);
    first.inner = Object.assign(nn.Identity(), { parent: first });
    expect(names(model.namedChildren())).toEqual(["fc", "blocks.0", "blocks.1"]);
    expect(model.getParameter("blocks.1.weight")).toBe(second.weight);
    expect(() => model.getParameter("fc")).toThrow('getParameter: Listed has no parameter "fc"');
  });

  test("cannot be dropped from a built-in layer by assigning a plain tensor", () => {
    const layer = nn.Linear(1, 1, false);
    expect(() => (layer.weight = layer.weight.mul(2))).toThrow(
      "expected weight of Linear to be a torch.nn.Parameter",
    );
    expect(() => (layer.bias = torch.ones(1))).toThrow(TypeError);
    [layer.weight, layer.bias] = [nn.Parameter(torch.ones(1, 1)), nn.Parameter(torch.ones(1))];
    expect([values(layer), layer(torch.ones(1)).item()]).toEqual([[[[1]], [1]], 2]);
    layer.bias = null;
    expect(Object.keys(layer.stateDict())).toEqual(["weight"]);
  });

  test("may not hide the mode", () => {
    class Hiding extends nn.Identity {
      training = true;
    }
    expect(() => nn.Sequential(new Hiding()).eval()).toThrow('the field "training" of Hiding hides a member');
    expect(() => new Hiding()(torch.ones(1))).toThrow('the field "training"');
    expect(() => Object.assign(nn.Identity(), { eval: nn.ReLU() })(1)).toThrow('the field "eval"');
  });

  test("are converted, frozen and cleared in place", () => {
    const net = new Net();
    const { weight } = net.firstLayer;
    net(torch.randn(4, 2)).sum().backward();
    expect(net.to("cpu").to({ dtype: "float32" })).toBe(net);
    expect([
      weight.dtype,
      weight.grad.dtype,
      net.norm.runningVar.dtype,
      net.norm.numBatchesTracked.dtype,
    ]).toEqual(["float32", "float32", "float32", "int64"]);
    expect(net.parameters()).toContain(weight);
    net.zeroGrad({ setToNone: false });
    expect(weight.grad.abs().sum().item()).toBe(0);
    net.zeroGrad();
    expect(weight.grad).toBeNull();
    expect(net.requiresGrad_(false)(torch.randn(4, 2).float()).requiresGrad).toBe(false);
    expect(net.half().parameters()).toHaveLength(5);
    expect(() => net.to("int32")).toThrow("but got int32");
    expect(() => net.cuda()).toThrow("cuda: CUDA is not available");
  });

  test("are visited children first, and a child's own train has the last word", () => {
    class Frozen extends nn.Dropout {
      train() {
        return super.train(false);
      }
    }
    const model = nn.Sequential(nn.Sequential(new Frozen()), nn.Dropout()).train();
    const seen = [];
    model.apply((module) => seen.push(`${module.constructor.name} ${module.training}`));
    expect(seen).toEqual(["Frozen false", "Sequential true", "Dropout true", "Sequential true"]);
  });
});

describe("loading", () => {
  test.each(["pt", "safetensors", "npz", "t7"])("round-trips through .%s", (extension) => {
    const [saved, loaded] = [new Net(), new Net()];
    saved(torch.randn(4, 2));
    const path = join(folderWith({}), `net.${extension}`);
    torch.save(saved.stateDict(), path);
    expect(loaded.loadStateDict(torch.load(path))).toEqual({ missingKeys: [], unexpectedKeys: [] });
    expect(values(loaded)).toEqual(values(saved));
    expect(() => torch.save(saved, path)).toThrow("save the module's stateDict()");
  });

  test("lists every fault, and changes nothing", () => {
    const net = new Net();
    const before = values(net);
    const { scale, ...state } = { ...new Net().stateDict(), extra: 1, "norm.bias": torch.ones(2) };
    expect(() => net.loadStateDict(state)).toThrow(
      'missing keys: "scale"\n  unexpected keys: "extra"\n  "norm.bias" has shape [2], but the module\'s has [3]',
    );
    expect(() => net.loadStateDict(state, false)).toThrow('"norm.bias" has shape');
    expect(() => net.loadStateDict({ model: { scale }, epoch: 3 })).toThrow('in its member "model"');
    expect(() => net.loadStateDict("net.pt")).toThrow("as torch.load(path) gives them");
    expect(values(net)).toEqual(before);
  });

  test("matches another spelling only where no other key has it", () => {
    const model = nn.ModuleDict({ myFc: nn.Linear(1, 1, false), myfc: nn.Linear(1, 1, false) });
    const one = torch.ones(1, 1);
    expect(model.loadStateDict({ "my_fc.weight": one }, false).unexpectedKeys).toEqual(["my_fc.weight"]);
    model.loadStateDict({ "my_fc.weight": one, "myfc.weight": one.mul(2) });
    expect(values(model)).toEqual([[[1]], [[2]]]);
    model.loadStateDict({ "myFc.weight": model.myfc.weight, "myfc.weight": model.myFc.weight });
    expect(values(model)).toEqual([[[2]], [[1]]]);
  });

  test("converts to the module's type, unless it assigns", () => {
    const [layer, state] = [nn.Linear(1, 1).double(), nn.Linear(1, 1).float().stateDict()];
    layer.loadStateDict(state);
    expect([layer.weight.dtype, layer.weight.item()]).toEqual(["float64", state.weight.item()]);
    layer.loadStateDict(state, { assign: true });
    expect([layer.weight.dtype, layer.weight.requiresGrad]).toEqual(["float32", true]);
  });
});

describe("a call", () => {
  afterEach(() => torch.detectNonFinite(false));

  test("runs hooks in order until they are removed, and ignores what they give by accident", () => {
    const [module, seen] = [nn.Identity(), []];
    const handles = [
      module.registerForwardPreHook((_, [x]) => x.add(1)),
      module.registerForwardHook((_, inputs, output) => seen.push(inputs[0].item(), output.item())),
      module.registerForwardHook((_, __, output) => output.mul(10), { prepend: true }),
    ];
    expect([module(torch.ones(1)).item(), seen]).toEqual([20, [2, 20]]);
    for (const handle of handles) handle.remove();
    expect(module(torch.ones(1)).item()).toBe(1);
  });

  test("names the layer in which the library refused", () => {
    const model = nn.Sequential({ body: nn.Sequential(nn.Linear(2, 3), nn.Linear(3, 1)) });
    expect(() => model(torch.ones(5))).toThrow(/^linear: .* \(in layer "body.0", Linear\)$/);
    model.body[0].weight.data.fill_(1e308);
    torch.detectNonFinite(true);
    expect(() => model(torch.ones(2))).toThrow(/Infinity.*in layer "body.0"/);
    expect(() => nn.Module()()).toThrow("Module has no forward method");
    expect(() => nn.Linear(2, -1)).toThrow("Linear: expected outFeatures to be a whole number from 0 up");
    expect(() => nn.Linear(2, 1, { baias: true })).toThrow('unknown option "baias"');
  });
});

describe("containers", () => {
  test("are indexed, walked and grown", () => {
    const [a, b, c] = [nn.ReLU(), nn.Tanh(), nn.Sigmoid()];
    const named = nn.Sequential({ a, b }).append(c);
    expect(names(named.namedChildren())).toEqual(["a", "b", "2"]);
    expect([named[0] === a, named[-1] === c, named.b === b, named.length]).toEqual([true, true, true, 3]);
    named[1] = c;
    expect(named.b).toBe(c);
    expect([...nn.ModuleList([a]).extend([b]).insert(0, c)]).toEqual([c, a, b]);
    expect([...nn.ModuleDict({ a }).update({ b, a: c })]).toEqual(["a", "b"]);
    expect(() => named.append(nn.ReLU)).toThrow("make an instance");
    expect(() => nn.Sequential({ eval: a })).toThrow('"eval" is a member of Sequential already');
    expect(named.length).toBe(3);
  });

  test("of parameters make one of each tensor", () => {
    const first = nn.Parameter(torch.ones(1));
    const list = nn.ParameterList([first, torch.ones(2)]).append(torch.ones(3));
    list[-2] = torch.zeros(1);
    expect([list.length, list[0] === first, list[-1] === list.at(2), list[1].requiresGrad]).toEqual([
      3,
      true,
      true,
      true,
    ]);
    expect([names(list.namedParameters()), values(list)]).toEqual([
      ["0", "1", "2"],
      [[1], [0], [1, 1, 1]],
    ]);
    expect(() => list.extend([first, 2])).toThrow("extend: expected a tensor, but got 2");
    expect([...list]).toHaveLength(3);
  });

  test("print as PyTorch's do", () => {
    expect(inspect(nn.ModuleList([nn.ReLU(), nn.ReLU(), nn.Dropout()]))).toBe(
      "ModuleList(\n  (0-1): 2 x ReLU()\n  (2): Dropout(p=0.5, inplace=False)\n)",
    );
  });
});

describe("recordActivations", () => {
  test("keeps each call's values and gradients, from before any write in place", () => {
    const [fc, relu] = [nn.Linear(2, 2, false), nn.ReLU(true)];
    fc.weight.data.copy_(
      torch.tensor([
        [1, 2],
        [-3, 1],
      ]),
    );
    const model = nn.Sequential({
      first: nn.Identity(),
      fc,
      flat: nn.Flatten(0),
      relu,
      again: fc,
      last: relu,
    });
    const input = torch.ones(1, 2).requiresGrad_();
    const recorded = nn.recordActivations(model, input);
    recorded.get("output").sum().backward();
    expect([...recorded].map(([name, x]) => [name, x.flatten().tolist(), x.grad.flatten().tolist()])).toEqual(
      [
        ["first", [1, 1], [1, 2]],
        ["fc", [3, -2], [1, 0]],
        ["flat", [3, -2], [1, 0]],
        ["relu", [3, 0], [1, 2]],
        ["fc#2", [3, -9], [1, 0]],
        ["relu#2", [3, 0], [1, 1]],
        ["output", [3, 0], [1, 1]],
      ],
    );
    expect(input.grad.tolist()).toEqual([[1, 2]]);
  });

  test("gives copies that autograd.grad can reach, without touching a grad", () => {
    const model = nn.Sequential(nn.Linear(2, 2), nn.Identity(), nn.Linear(2, 1));
    const recorded = nn.recordActivations(model, torch.ones(2));
    const [output, ...inner] = ["output", "0", "1"].map((name) => recorded.get(name));
    const slopes = Array(2).fill(model[2].weight.tolist()[0]);
    const found = torch.autograd.grad(output, inner, { retainGraph: true });
    expect(found.map((each) => each.tolist())).toEqual(slopes);
    expect(inner.map(({ grad }) => grad)).toEqual([null, null]);
    output.backward();
    expect(inner.map(({ grad }) => grad.tolist())).toEqual(slopes);
    inner[0].grad.zero_();
    expect(inner[1].grad.tolist()).toEqual(slopes[1]);
  });

  test("shares a gradient with retainGrad, and reaches a leaf inside an array", () => {
    class Pair extends nn.Module {
      forward = (x) => [x, (this.early = x.mul(2).retainGrad()), x.mul(3)];
    }
    class Outer extends nn.Module {
      pair = new Pair();
      forward(x) {
        const [a, b, c] = this.pair(x);
        this.late = c.retainGrad();
        return a.mul(5).add(b.mul(7)).add(c.mul(11));
      }
    }
    const [model, x] = [new Outer(), torch.ones(1).requiresGrad_()];
    const recorded = nn.recordActivations(model, x);
    recorded.get("output").backward();
    const all = [...recorded.get("pair"), model.pair.early, model.late, x];
    expect(all.map(({ grad }) => grad.item())).toEqual([5, 7, 11, 7, 11, 52]);
  });

  test("keeps array results, works under noGrad, and leaves nothing behind after an error", () => {
    const [attention, x] = [nn.MultiheadAttention(4, 2), torch.randn(3, 4)];
    const recorded = torch.noGrad(() => nn.recordActivations(attention, x, x, x));
    expect(recorded.get("output").map((y) => y.tolist())).toEqual(attention(x, x, x).map((y) => y.tolist()));
    expect([...recorded.keys()]).toEqual(["out_proj", "output"]);
    expect(() => nn.recordActivations(attention, x)).toThrow("expected key to be a tensor");
    const leaf = torch.ones(1).requiresGrad_();
    expect(nn.Identity()(leaf)).toBe(leaf);
  });
});

test("attention bars later keys when causal, and refuses what does not fit", () => {
  const [attention, x] = [nn.MultiheadAttention(4, 2), torch.randn(3, 2, 4)];
  const [output, weights] = attention(x, x, x, { isCausal: true });
  expect(weights.triu(1).sum().item()).toBe(0);
  expect(output.allclose(attention(x, x.clone(), x, { attnMask: torch.ones(3, 3).triu(1).bool() })[0])).toBe(
    true,
  );
  expect(() => attention(x, x, x, torch.ones(3, 2).bool())).toThrow(
    "keyPaddingMask to be a bool or floating [2, 3]",
  );
  expect(() => attention(x, x, torch.ones(3, 2, 5))).toThrow("value [S, N, 4]");
  expect(() => nn.MultiheadAttention(5, 2)).toThrow("embedDim to be a multiple of numHeads");
});
