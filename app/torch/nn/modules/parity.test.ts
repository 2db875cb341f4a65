// Compares with what PyTorch computed, which testing/make-references.py stored.
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { torch } from "../../../library/torch.ts";

const { nn } = torch;
const load = (name) => torch.load(join(import.meta.dirname, "testing", `${name}.pt`));
const references = load("references");

const flat = (tensors) => torch.cat(tensors.map((tensor) => tensor.detach().flatten().double()));

function expectWithin(actual, expected, tolerance) {
  expect(actual.shape).toEqual(expected.shape);
  expect(actual.sub(expected).abs().max().item()).toBeLessThan(tolerance);
}

class ConvNet extends nn.Module {
  features = nn.Sequential(
    nn.Conv2d(1, 4, 3, { padding: 1, bias: false }),
    nn.BatchNorm2d(4),
    nn.ReLU({ inplace: true }),
    nn.MaxPool2d(2),
    nn.Conv2d(4, 6, 3),
    nn.ReLU(),
    nn.AdaptiveAvgPool2d(2),
    nn.Flatten(),
  );
  classHead = nn.Linear(24, 3);

  forward(images) {
    return this.classHead(this.features(images));
  }
}

class Transformer extends nn.Module {
  positions = nn.Parameter(torch.zeros(6, 8));
  tokenEmbedding = nn.Embedding(11, 8);
  ln1 = nn.LayerNorm(8);
  attn = nn.MultiheadAttention(8, 2, { batchFirst: true });
  ln2 = nn.LayerNorm(8);
  mlp = nn.Sequential(nn.Linear(8, 16), nn.GELU(), nn.Linear(16, 8));
  head = nn.Linear(8, 11);

  constructor() {
    super();
    this.registerBuffer("causalMask", torch.zeros(6, 6).bool());
  }

  forward(tokens) {
    let x = this.tokenEmbedding(tokens).add(this.positions);
    const h = this.ln1(x);
    x = x.add(this.attn(h, h, h, { attnMask: this.causalMask, needWeights: false })[0]);
    return this.head(x.add(this.mlp(this.ln2(x)))).flatten(0, 1);
  }
}

describe.each([
  ["conv-net", ConvNet, references.convNet],
  ["transformer", Transformer, references.transformer],
])("the %s that PyTorch saved", (file, Network, reference) => {
  test.each(["float32", "float64"])("has its outputs, gradients and 20 Adam steps in %s", (dtype) => {
    const model = new Network().to(dtype);
    model.loadStateDict(load(file));
    const optimizer = new torch.optim.Adam(model.parameters(), { lr: 0.01 });
    const losses = reference.losses.map((_, step) => {
      optimizer.zeroGrad();
      const output = model(reference.inputs);
      const loss = nn.functional.crossEntropy(output, reference.labels);
      loss.backward();
      if (step === 0) {
        expect(output.dtype).toBe(dtype);
        expectWithin(output, reference.output, 1e-5);
        expectWithin(flat(model.parameters().map(({ grad }) => grad)), reference.gradients, 1e-5);
      }
      optimizer.step();
      return loss.item();
    });
    expect(losses).toHaveLength(20);
    expectWithin(torch.tensor(losses), torch.tensor(reference.losses), 1e-5);
    expectWithin(model.eval()(reference.inputs), reference.evaluated, 1e-5);
  });

  test("prints alike, but for the spelling of its fields", () => {
    const plain = (text) => text.replace(/\(\w+\):/g, (name) => name.replace("_", "").toLowerCase());
    expect(plain(String(new Network()))).toBe(plain(reference.printed));
  });
});

function wave(shape, phase) {
  const count = shape.reduce((product, size) => product * size, 1);
  return torch.arange(count).square().mul(0.37).add(phase).sin().reshape(shape);
}

function argument(value, place) {
  if (!value?.shape) return value;
  const made = wave(value.shape, place);
  // Each row leaves one key open.
  if (value.kind === "mask") return made.indexFill(-1, torch.LongTensor([0]), 0).gt(0.3);
  if (value.kind === "index") return made.abs().mul(2.9).long();
  return value.kind === "share" ? made.abs().mul(0.8).add(0.1) : made.requiresGrad_();
}

test.each(references.layers.map((each) => [each.name, JSON.stringify(each.settings), each]))(
  "%s %s",
  (name, _, { settings, inputs, printed, keys, shapes, sums }) => {
    const module = nn[name](...settings);
    expect(String(module)).toBe(printed);
    expect(Object.keys(module.stateDict())).toEqual(keys);
    module
      .parameters()
      .forEach((parameter, place) => parameter.data.copy_(wave(parameter.shape, 10 + place)));
    const given = inputs.map(argument);
    module(...given);
    const outputs = [module(...given)].flat().filter((output) => output !== null);
    expect(outputs.map(({ shape }) => [...shape])).toEqual(shapes);
    const leaves = [...given, ...module.parameters()].filter((value) => value?.requiresGrad);
    const total = torch.stack(outputs.map((output) => output.mul(wave(output.shape, 20)).sum())).sum();
    const values = flat([...outputs, ...torch.autograd.grad(total, leaves), ...module.buffers()]);
    expectWithin(wave([4, values.numel()], 30).matmul(values), torch.tensor(sums), 1e-7);
  },
);
