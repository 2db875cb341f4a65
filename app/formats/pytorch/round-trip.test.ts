import { describe, expect, test, vi } from "vitest";
import { torch } from "../../library/torch.ts";
import { noteDeepCopy } from "../copies.ts";
import { unread, withHidden } from "../members.ts";
import { storedTypeOf } from "../stored-types.ts";
import { fixture, loaded, saved } from "../testing/folder.ts";
import { membersInPython } from "../testing/pickles.ts";

const warnings = vi.spyOn(console, "warn").mockImplementation(() => {});

const load = (name = "training.pt") => loaded(name, fixture(name));
const pickle = (text) => loaded("a.bin", Buffer.from(text, "latin1"));
const inPython = (value) => membersInPython(saved("out.pt", value));
const original = membersInPython(fixture("training.pt"));

/** The members that Python would find different from those of training.pt. */
const changesIn = (value) =>
  Object.fromEntries(Object.entries(inPython(value)).filter(([key, text]) => text !== original[key]));

test.each(["training.pt", "subclasses.pt"])("%s is saved as PyTorch wrote it", (name) => {
  expect(Object.entries(inPython(load(name)))).toEqual(Object.entries(membersInPython(fixture(name))));
});

test.each(["protocol-5.pt", "legacy.pt"])("%s keeps its types and its device", (name) => {
  const [given, expected] = [name, "zip.pt"].map((each) => {
    const { odd, base, plain, keys, arguments: namespace, module } = load(each);
    return inPython({
      odd,
      base,
      keys,
      namespace,
      weight: module._parameters.weight,
      plain: plain.toSpliced(1, 1),
    });
  });
  expect(given).toEqual(expected);
  expect(given.weight).toMatch(/_rebuild_parameter\(.*"cuda:0"/);
});

test("loaded values are plain, with nothing added to them", () => {
  const { scheduler, order, size, arguments: namespace, parameter } = load();
  expect([scheduler.milestones, order, size, namespace]).toStrictEqual([
    { 3: 2, 5: 1 },
    { 1: "b", 3: 1, 5: "a", z: 0 },
    [2, 3],
    { __class__: "argparse.Namespace", rate: 1, betas: [0.5, 1] },
  ]);
  expect([Reflect.ownKeys(scheduler.milestones), parameter.requiresGrad]).toEqual([["3", "5"], false]);
});

describe("only what was edited differs", () => {
  test("one element", () => {
    const checkpoint = load();
    checkpoint.views[0].set(0, 0);
    expect(changesIn(checkpoint)).toEqual({
      views: original.views.replace("0000803f00000040", "0000803f00000000"),
    });
  });

  test("in a copy made by spreading", () => {
    const { optimizer, ...others } = load();
    const groups = optimizer.param_groups.map((group) => ({ ...group, lr: 2 }));
    expect(
      changesIn({
        ...others,
        optimizer: { ...optimizer, state: { ...optimizer.state }, param_groups: groups },
        model: { ...others.model },
        epoch: 4,
        hyperparameters: { ...others.hyperparameters, rate: 3 },
        arguments: { ...others.arguments, rate: 2, name: "b" },
        order: { ...others.order, 0: "new" },
      }),
    ).toEqual({
      optimizer: original.optimizer.replace('"lr": 1.0', '"lr": 2.0'),
      epoch: "4",
      hyperparameters: '{"rate": 3.0, "layers": 2}',
      arguments: 'new argparse.Namespace() with {"rate": 2.0, "betas": (5e-1, 1.0), "name": "b"}',
      order: '{5: "a", 1: "b", "z": 0, "3": 1.0, 0: "new"}',
    });
  });

  test.each([
    ["losses", (list) => list.push(1), "[2.0, 1.5e+0, 1.0]"],
    ["losses", (list) => list.fill(7), "[7.0, 7.0]"],
    ["mixed", (list) => list.shift(), "[2.0, 3]"],
    ["mixed", (list) => list.unshift(0), "[0, 1, 2.0, 3]"],
    ["mixed", (list) => list.sort((a, b) => (a % 2) - (b % 2)), "[2.0, 1, 3]"],
    ["mixed", (list) => (list[0] = 2), "[2, 2.0, 3]"],
    ["size", (list) => list.push(4), "torch.Size((2, 3, 4))"],
  ])("in a list (%#)", (key, edit, text) => {
    const checkpoint = load();
    edit(checkpoint[key]);
    expect(changesIn(checkpoint)).toEqual({ [key]: text });
  });

  test("a value takes the type of the one that it replaces, if it can have it", () => {
    const checkpoint = load();
    const { parameter, arrays, scalars, scheduler } = checkpoint;
    Object.assign(checkpoint, {
      parameter: parameter.clone(),
      dtype: "torch.int8",
      device: "cpu",
      epoch: 3.5,
    });
    checkpoint.arrays = arrays.with(0, arrays[0].clone()).with(1, arrays[1].clone()).with(2, ["é", "ab"]);
    scheduler.milestones = { 9: 1 };
    scalars.splice(0, 2, 0.1, 4);
    expect(changesIn(checkpoint)).toEqual({
      dtype: "torch.int8",
      device: 'torch.device("cpu")',
      epoch: "3.5e+0",
      scheduler: original.scheduler.replace("{5: 1, 3: 2}", "{9: 1}"),
      scalars: original.scalars.replace(/^\[.*?b'00000040'\)/, "[1e-1").replace("b'03", "b'04"),
    });
  });

  test("an array of text grows to hold a longer one", () => {
    const checkpoint = load();
    checkpoint.arrays[2][0] = "three";
    const { arrays } = loaded("out.pt", saved("out.pt", checkpoint));
    expect([arrays[2], storedTypeOf(arrays, 2)]).toEqual([["three", "ab"], "numpy.ndarray of <U5"]);
  });

  test("members that move to another checkpoint keep their types", () => {
    const { scheduler, parameter, containers, unread: bits } = load();
    expect(
      inPython({ a: scheduler, b: parameter, containers, c: bits, d: { ...scheduler }.milestones, e: 1 }),
    ).toEqual({
      a: original.scheduler,
      b: original.parameter,
      containers: original.containers,
      c: original.unread,
      d: "<as in a>",
      e: "1",
    });
  });

  test("a copy that shares nothing with its original can be given its types", () => {
    const { arguments: namespace } = load();
    const copy = { ...namespace, betas: [...namespace.betas] };
    noteDeepCopy(copy, namespace);
    expect(inPython({ copy })).toEqual({ copy: original.arguments });
  });

  test("a tensor that is saved without the others of its storage takes only its own bytes", () => {
    expect(inPython({ part: load().views[2] }).part).toContain('"cpu", 2 0000104100003041, 0, (2), (1)');
  });
});

describe("no call of a function is written", () => {
  test.each([
    ["a call", "cos\nsystem\n(Vtrue\ntR"],
    ["an old instance", "(Vtrue\nios\nsystem\n"],
    ["a new instance", "cos\nsystem\n(Vtrue\nt\x81"],
    [
      "a call for a tensor",
      "ctorch._tensor\n_rebuild_from_type_v2\n(cos\nsystem\nctorch\nTensor\n(Vtrue\nt}tR",
    ],
    ["a base class", "ccopy_reg\n_reconstructor\n(cargparse\nNamespace\ncsubprocess\nPopen\nVtrue\ntR"],
    ["a lazy call", "cbuiltins\nmap\n(cos\nsystem\n(Vtrue\nlt\x81"],
    ["a name in another module", "Vargparse\nV_os.system\n\x93(Vtrue\nt\x81"],
    ["a factory", "ccollections\ndefaultdict\n(cos\nabort\ntR"],
    ["a factory that is a call", "ccollections\ndefaultdict\n(cfunctools\npartial\n(cos\nsystem\ntRtR"],
    ["a call of a result", "cargparse\nNamespace\n)\x81)R"],
  ])("%s is refused by its member's name", (_, text) => {
    const checkpoint = pickle(`\x80\x02}Vouter\n}Vinner\n${text}ss.`);
    expect(() => saved("out.pt", checkpoint)).toThrow(/"outer.inner" holds a pickled call/);
    delete checkpoint.outer.inner;
    expect(inPython(checkpoint)).toEqual({ outer: "{}" });
  });

  test("text never becomes a class or a function", () => {
    const checkpoint = load();
    const forged = { __class__: "os.system", __args__: ["true"] };
    const text = '{"__class__": "os.system", "__args__": ["true"]}';
    expect(
      changesIn({ ...checkpoint, arguments: forged, activation: "os.system", dtype: "os.system" }),
    ).toEqual({
      arguments: text,
      activation: '"os.system"',
      dtype: '"os.system"',
    });
    expect(inPython(loaded("out.pt", saved("out.pt", { forged })))).toEqual({ forged: text });
    Object.assign(checkpoint.arguments, forged);
    expect(() => saved("out.pt", checkpoint)).toThrow('"arguments" has another __class__');
  });

  test("a line's end in a name stays in the name", () => {
    const name = "b\n)Rcos\nsystem";
    const value = pickle(`\x80\x04}Vkey\nVa\n\x8c${String.fromCharCode(name.length)}${name}\x93s.`);
    expect(inPython(value)).toEqual({ key: `a.${name}` });
  });
});

test("what Python could not load is refused", () => {
  const { containers } = load();
  containers[4].x = 5;
  expect(() => saved("out.pt", { containers })).toThrow('"containers.4" cannot have the field "x"');
  expect(() => saved("out.pt", { keys: new Set([{}]) })).toThrow("a dictionary as a key or in a set");
  expect(() => saved("out.pt", load("frozen.pt"))).toThrow("the value is a TorchScript object");
});

test("an unread tensor of another format is saved by its bytes, if PyTorch has its type", () => {
  const stored = (type) =>
    unread("of its type", {}, { type, shape: [1, 2], bytes: torch.ByteTensor([1, 2]) });
  expect(inPython({ a: stored("float8_e5m2fnuz") }).a).toMatch(
    /2 0102, 0, \(1, 2\), \(2, 1\).*torch.float8_e5m2fnuz\)$/,
  );
  expect(() => saved("out.pt", { a: stored("F6_E2M3") })).toThrow(/"a" would be lost.* because of its type/);
});

test("attributes and metadata from other formats are kept, unless they would break the tensor", () => {
  const height = withHidden(torch.ones(1), "__attributes__", { units: "m", shape: "round" });
  const result = loaded("out.pt", saved("out.pt", withHidden({ height }, "__metadata__", { format: "pt" })));
  expect([result.height.__attributes__, result.__metadata__]).toEqual([{ units: "m" }, { format: "pt" }]);
  expect(warnings).toHaveBeenLastCalledWith(expect.stringContaining('the attribute "shape" of "height"'));
});

test.each([
  ["dictionaries", "}Va\n", "s", 1490],
  ["instances", "cm\nC\n)\x81}Va\n", "sb", 1490],
])("%s are saved as deep as the limit", (_, opening, closing, depth) => {
  const nested = pickle(`\x80\x02${opening.repeat(depth)}N${closing.repeat(depth)}.`);
  let result = loaded("out.pt", saved("out.pt", nested));
  for (let level = 0; level < depth; level++) result = result.a;
  expect(result).toBe(null);
  expect(() =>
    saved(
      "out.pt",
      Array(20)
        .fill(0)
        .reduce((inner) => [inner], nested),
    ),
  ).toThrow("nested deeper than the limit");
});

test("each member tells the type that it had", () => {
  const checkpoint = load();
  const types = (container, ...keys) => keys.map((key) => storedTypeOf(container, key));
  expect(types(checkpoint, "epoch", "best", "model", "size", "parameter", "arguments", "absent")).toEqual([
    "int",
    "float",
    "collections.OrderedDict",
    "torch.Size",
    "Parameter",
    "argparse.Namespace",
    undefined,
  ]);
  expect([
    ...types(checkpoint.tensors, 0, 1, 2),
    ...types(checkpoint.scheduler, "milestones"),
    ...types(checkpoint.arguments, "betas"),
    ...types(checkpoint.keys, 3),
    ...types({ a: 1 }, "a"),
  ]).toEqual([
    "Parameter without requires_grad",
    "Tensor with requires_grad",
    "Tensor",
    "collections.Counter",
    "tuple",
    "float",
    undefined,
  ]);
});

test("an optimiser and a schedule that were made here have PyTorch's types and keys", () => {
  const optimizer = torch.optim.AdamW([{ params: torch.ones(1) }, { params: torch.ones(1) }]);
  const { MultiStepLR, LambdaLR } = torch.optim.lrScheduler;
  const members = inPython({
    optimizer: optimizer.stateDict(),
    steps: MultiStepLR(optimizer, [2, 2]).stateDict(),
    lambda: LambdaLR(optimizer, () => 1).stateDict(),
  });
  expect(members.optimizer).toMatch(/"betas": \(9e-1, 9.99e-1\).*"decoupled_weight_decay": true/);
  expect(members.steps).toContain('"milestones": collections.Counter({2: 2})');
  expect(members.lambda).toContain('"lr_lambdas": [null, null]');
});
