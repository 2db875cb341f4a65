import { expect, test, vi } from "vitest";
import { torch } from "../../library/torch.ts";
import { anyEntry } from "../testing/entries.ts";
import { describeOnEachInstructionSet } from "../testing/instruction-sets.ts";
import { doubles, expectSame, floats, halves } from "../testing/tensors.ts";

torch.manualSeed(1);

const { SGD, Adam, AdamW, Optimizer } = torch.optim;

/** The published algorithms, for one number. */
function descend(value, slopes, { lr, momentum = 0, dampening = 0, weightDecay = 0, nesterov, maximize }) {
  let velocity;
  for (const given of slopes) {
    const slope = (maximize ? -given : given) + weightDecay * value;
    velocity = velocity === undefined ? slope : momentum * velocity + (1 - dampening) * slope;
    value -= lr * (nesterov ? slope + momentum * velocity : velocity);
  }
  return value;
}

function adapt(
  value,
  slopes,
  { lr, betas = [0.9, 0.999], eps = 1e-8, weightDecay = 0, amsgrad, maximize, decoupledWeightDecay },
) {
  let [mean, square, largest] = [0, 0, 0];
  slopes.forEach((given, step) => {
    const slope = (maximize ? -given : given) + (decoupledWeightDecay ? 0 : weightDecay * value);
    if (decoupledWeightDecay) value -= lr * weightDecay * value;
    mean = betas[0] * mean + (1 - betas[0]) * slope;
    square = betas[1] * square + (1 - betas[1]) * slope ** 2;
    largest = amsgrad ? Math.max(largest, square) : square;
    value -=
      (lr * mean) / (1 - betas[0] ** (step + 1)) / (Math.sqrt(largest / (1 - betas[1] ** (step + 1))) + eps);
  });
  return value;
}

function run(optimizer, gradients) {
  for (const gradient of gradients) {
    for (const parameter of optimizer.paramGroups.flatMap(({ params }) => params))
      parameter.grad = gradient.typeAs(parameter);
    optimizer.step();
  }
  return optimizer;
}

describeOnEachInstructionSet(() => {
  test.each([
    ["SGD", { lr: 0.1 }, descend],
    ["SGD", { lr: 0.1, momentum: 0.9, dampening: 0.3, weightDecay: 0.2 }, descend],
    ["SGD", { lr: 0.1, momentum: 0.5, nesterov: true, maximize: true }, descend],
    ["Adam", { lr: 0.1 }, adapt],
    [
      "Adam",
      { lr: 0.1, betas: [0.3, 0.5], eps: 0.01, weightDecay: 0.2, amsgrad: true, maximize: true },
      adapt,
    ],
    ["Adam", { lr: 0.1, weightDecay: 0.2, decoupledWeightDecay: true }, adapt],
    [
      "AdamW",
      { lr: 0.1 },
      (value, slopes) => adapt(value, slopes, { lr: 0.1, weightDecay: 0.01, decoupledWeightDecay: true }),
    ],
  ])("%s with %j follows the algorithm", (name, settings, reference) => {
    const [start, gradients] = [torch.randn(21), torch.randn(6, 21)];
    const expected = doubles(
      start.tolist().map((value, place) => reference(value, gradients.select(1, place).tolist(), settings)),
    );
    const parameters = [start.clone(), start.float(), torch.zeros(21, 2).select(1, 1).copy_(start)];
    run(torch.optim[name](parameters, settings), gradients);
    expectSame(parameters, [expected, expected.float(), expected]);
  });
});

test("a half parameter has float32 moments, so a small gradient does not make it leap", () => {
  const parameter = halves([1]);
  const optimizer = run(new Adam([parameter], 0.125), doubles([1e-4], [0]));
  expectSame(parameter, halves([adapt(1, [1e-4, 0], { lr: 0.125 })]));
  expect(optimizer.state.get(parameter).exp_avg_sq.dtype).toBe("float32");
});

test("every element of a large parameter is updated once", () => {
  const parameter = torch.ones(100001, "float32");
  run(SGD([parameter], 0.5, 0.5), torch.ones(2, 100001));
  expectSame(parameter.unique(), floats([-0.25]));
});

test("groups have their own settings, which may change between steps", () => {
  const [a, b, c] = [0, 0, 0].map((value) => doubles([value]));
  const optimizer = new SGD(
    [
      { params: new Map([["a", a]]), name: "first" },
      { params: b, lr: 10 },
    ].values(),
    1,
  );
  run(optimizer, doubles([[1]]));
  optimizer.paramGroups[0].lr = 0.5;
  optimizer.addParamGroup({ params: [c], maximize: true });
  run(optimizer, doubles([[1]]));
  expectSame([a, b, c], [doubles([-1.5]), doubles([-20]), doubles([1])]);
  optimizer.paramGroups[1].lr = NaN;
  expect(() => optimizer.step()).toThrow("step: expected lr to be a number that is at least 0");
  expectSame(a, doubles([-1.5]));
});

test("a closure is recorded even under noGrad, and a parameter without a gradient is left", () => {
  const [used, idle] = [doubles([3]).requiresGrad_(), doubles([3]).requiresGrad_()];
  const optimizer = SGD([used, idle], { lr: 0.25, weightDecay: 1 });
  const closure = () => {
    const loss = used.square().sum();
    loss.backward();
    return loss.item();
  };
  expect(torch.noGrad(() => optimizer.step(closure))).toBe(9);
  optimizer.zeroGrad({ setToNone: false });
  expectSame([used, used.grad, idle, idle.grad], [doubles([0.75]), doubles([0]), doubles([3]), null]);
  optimizer.zeroGrad();
  expect(used.grad).toBeNull();
});

test("a step makes a graph that read the old values an error", () => {
  const parameter = doubles([3]).requiresGrad_();
  const loss = parameter.square().sum();
  run(Adam([parameter]), doubles([[1]]));
  expect(() => loss.backward()).toThrow("changed in place");
});

test.each([
  [SGD, { momentum: 0.9 }, ["momentum_buffer"]],
  [AdamW, { amsgrad: true }, ["step", "exp_avg", "exp_avg_sq", "max_exp_avg_sq"]],
])("a state dict resumes a run, and shares nothing with it %#", (Kind, settings, keys) => {
  const [parameter, gradients] = [torch.randn(3), torch.randn(2, 3)];
  const first = run(Kind([parameter], { lr: 0.1, weightDecay: 0.5, ...settings }), gradients);
  const saved = first.stateDict();
  expect(Object.keys(saved.state[0])).toEqual(keys);
  expect(saved.param_groups).toMatchObject([{ lr: 0.1, weight_decay: 0.5, params: [0] }]);
  const copy = parameter.clone();
  const second = Kind([copy]);
  second.loadStateDict(saved);
  for (const optimizer of [first, second]) run(optimizer, gradients);
  expect(copy.equal(parameter)).toBe(true);
});

test("an old state dict loads, with its step as a number and its parameters by address", () => {
  const parameter = doubles([1]);
  const optimizer = Adam([parameter]);
  optimizer.loadStateDict({
    state: { 1403: { step: 1, exp_avg: floats([1]), exp_avg_sq: floats([2]) } },
    param_groups: [{ lr: 0.5, betas: [0.5, 0.5], eps: 0, weight_decay: 0, foreach: null, params: [1403] }],
  });
  run(optimizer, doubles([[2]]));
  expectSame(parameter, doubles([0.5]));
});

test.each([
  [() => SGD([torch.ones(2)]), "belongs to another kind of optimiser"],
  [() => Adam([torch.ones(2), torch.ones(2)]), "expected group 0 to have 1 parameters, but got 2"],
  [
    () => run(Adam([torch.ones(3)], 5), torch.ones(1, 3)),
    "parameter 0 is float64 [2], but its exp_avg is float64 [3]",
  ],
])("a state dict that does not fit changes nothing %#", (other, message) => {
  const optimizer = Adam([torch.ones(2)], 0.25);
  expect(() => optimizer.loadStateDict(other().stateDict())).toThrow(message);
  expect([optimizer.paramGroups[0].lr, optimizer.state.size]).toEqual([0.25, 0]);
});

test("an optimiser of one's own gets groups and zeroGrad", () => {
  class Sign extends Optimizer {
    step() {
      for (const { params, lr } of this.paramGroups)
        for (const each of params) each.data.sub_(each.grad.sign().mul(lr));
    }
  }
  const parameter = doubles([1, 1]);
  run(new Sign([parameter], { lr: 0.5 }), doubles([[9, -9]])).zeroGrad();
  expectSame([parameter, parameter.grad], [doubles([0.5, 1.5]), null]);
});

test("a subclass finds an empty state for each parameter, and may use any name", () => {
  class Counting extends Optimizer {
    lr = 1;
    checkGroup = null;
    step() {
      const state = this.state.get(this.paramGroups[0].params[0]);
      state.count = (state.count ?? 0) + this.lr;
    }
    updaterFor() {
      throw new Error("called");
    }
  }
  const optimizer = run(new Counting([doubles([1])], { lr: 1 }), doubles([1], [1]));
  optimizer.loadStateDict(optimizer.stateDict());
  expect(optimizer.stateDict().state).toEqual({ 0: { count: 2 } });
  optimizer.addParamGroup({ params: doubles([1]) });
  expect(optimizer.state.get(optimizer.paramGroups[1].params[0])).toEqual({});
  expect(run(SGD([doubles([1])]), doubles([[1]])).stateDict().state).toEqual({});
});

test("a setting in the wrong place or under the wrong name is reported", () => {
  const warn = vi.spyOn(console, "warn").mockImplementation(() => {});
  const optimizer = new Adam([{ params: doubles([1]), name: "all", learningRate: 1 }]);
  optimizer.paramGroups[0].momentum = 0.5;
  run(optimizer, doubles([1], [1]));
  expect(warn.mock.calls.map(([text]) => /Adam ignores "(\w+)"/.exec(text)[1])).toEqual([
    "learningRate",
    "momentum",
  ]);
  warn.mockRestore();
  expect(() => (optimizer.lr = 1)).toThrow("assign to optimizer.paramGroups[0].lr");
});

test("a module is refused in place of its parameters", () => {
  const model = torch.nn.Sequential(torch.nn.Linear(1, 1));
  for (const slip of [
    () => Adam(model),
    () => SGD([model]),
    () => SGD([{ params: model }]),
    () => torch.nn.utils.clipGradNorm_(model, 1),
  ])
    expect(slip).toThrow("got a module; pass its .parameters()");
});

const one = torch.ones(1).requiresGrad_();
test.each([
  [[one], "expected params to be a list of tensors"],
  [[[]], "params is empty"],
  [[[one, 2]], "expected params to hold only tensors"],
  [[[one, one]], "is given twice"],
  [[[one.exp()]], "is a result of exp"],
  [[[one], -1], "expected lr to be a number that is at least 0"],
  [[[one], { betas: [0.9, 1] }], "expected betas to be two numbers"],
  [[[{ params: [one], weight_decay: 1 }]], 'did you mean "weightDecay"?'],
])("bad arguments are refused %#", (args, message) => expect(() => new Adam(...args)).toThrow(message));

test("the kernel checks shapes itself", () => {
  expect(() =>
    anyEntry("sgdStep")(torch.ones(2), torch.ones(2), torch.ones(1), 1, 1, 0, 0, false, false, true),
  ).toThrow("shapes differ");
});
