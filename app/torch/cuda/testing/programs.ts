// Programs that must give the same on a GPU as on the CPU. The stand-in runs them small, and a card both small and large.
import assert from "node:assert/strict";
import { torch } from "../../../library/torch.ts";
import { DTYPES, isComplex } from "../../../protocol/dtype.ts";
import { toArray } from "../../elements/typed-arrays.ts";
import { inner } from "../../testing/fusion.ts";
import * as scans from "../../inspect-scans.ts";
import { readTile } from "../../inspect.ts";

const { nn } = torch;
const F = nn.functional;
const every = torch.slice();

/** Each result is marked with how far it may be off, as a share of its largest element. */
const exactly = (...results) => results.flat().map((result) => [result, 0]);
const nearly = (...results) =>
  results.flat().map((result) => [result, result.dtype === "float64" ? 1e-11 : 2e-5]);
const within = (share, ...results) => results.flat().map((result) => [result, share]);

/** A function's result, and its gradients against uneven weights. */
function withGradients(compute, ...inputs) {
  const leaves = inputs.map((input) => input.clone().requiresGrad_());
  const result = compute(...leaves);
  const weights = torch
    .arange(result.numel(), { device: result.device })
    .remainder(7)
    .sub(2)
    .to(result.dtype);
  return [result.detach(), ...torch.autograd.grad(result, leaves, weights.view(result.shape))];
}

function train(model, optimizer, inputs, labels) {
  const losses = [0, 1, 2].map(() => {
    const loss = F.crossEntropy(model(inputs), labels);
    optimizer.zeroGrad();
    loss.backward();
    nn.utils.clipGradNorm_(model.parameters(), 1);
    optimizer.step();
    return loss.detach();
  });
  return [...losses, ...Object.values(model.stateDict())];
}

/** `random(...sizes)` is normal float32, `below(n, ...sizes)` is int64, and `n` is the side of a matrix. */
export const PROGRAMS = {
  "arithmetic has the CPU's bits, however operands lie"({ random, n }) {
    const [a, b] = [random(n, n + 3), random(n + 3, n)];
    const flat = a.view(-1);
    const deep = random(...Array(10).fill(2)).permute(9, 7, 5, 3, 1, 8, 6, 4, 2, 0);
    return exactly(
      a.add(b.t()),
      a.mul(random(n + 3)),
      a.div(random(n, 1)),
      a.mul(torch.tensor(0.3)),
      a.exp(),
      a.tanh(),
      flat.narrow(0, 1, n * n).add(flat.narrow(0, 2, n * n)),
      a.flip(0, 1).add(1),
      deep.add(deep.permute(1, 0, 3, 2, 5, 4, 7, 6, 9, 8)),
      a
        .clone()
        .get(every, torch.slice(null, null, 2))
        .mul_(3),
      a.bfloat16().add(b.t().bfloat16()),
      a.half().mul(3),
    );
  },

  "a fused expression has the bits of its steps"({ random, n }) {
    const [a, b, c] = [random(n, n), random(n, n).t(), random(n)];
    const sum = inner(inner(a, "mul", b), "add", inner(inner(a, "half"), "mul", 0.1));
    const result = inner(sum, "div", c).where(inner(a, "gt", b), 2);
    assert.ok(result.equal(a.mul(b).add(a.half().mul(0.1)).div(c).where(a.gt(b), 2)));
    return exactly(result);
  },

  "every type converts"({ random, device }) {
    const x = torch.cat([
      random(40).mul(90),
      torch.tensor([0, -0, 1e-7, 65520, 1e30, Infinity, NaN], "float32", device),
    ]);
    return exactly(
      DTYPES.flatMap((dtype) => [x.to(dtype), ...(isComplex(dtype) ? [] : [x.to(dtype).to("float32")])]),
    );
  },

  "elements go to the device and back in any layout and type"({ random, n, device }) {
    const host = random(n, 3 * n).cpu();
    const target = torch.zeros(3 * n, 2 * n, { device }).narrow(1, 1, n);
    const back = torch.zeros(n, 3 * n).copy_(target.copy_(host.t()).t());
    return exactly(
      host.t().to(device),
      host.to(device, "bfloat16"),
      target,
      back.to(device),
      torch.zeros(4, 3 * n, { device }).copy_(host.get(0)),
    );
  },

  reductions({ random, below, n }) {
    const [x, long, ties] = [random(n, 5, n + 1), random(n * n * 9).add(100), below(3, 2, 9 * n * n)];
    const deep = random(...Array(12).fill(2)).permute(11, 9, 7, 5, 3, 1, 10, 8, 6, 4, 2, 0);
    return [
      ...nearly(
        x.sum(0),
        x.sum(1),
        x.sum(2),
        x.sum([0, 2]),
        long.mean(),
        long.std(),
        long.view(-1, 3).var(0),
        x.norm(),
        deep.sum(1),
      ),
      ...exactly(
        x.amax(0),
        x.argmin(2),
        long.argmax(),
        ties.argmax(1),
        ties.t().argmin(0),
        ties.sum(),
        deep.argmax(),
      ),
    ];
  },

  "running totals"({ random, below, n }) {
    const [x, ties] = [random(3, n * n), below(5, n, n)];
    return [
      ...nearly(x.cumsum(1), x.cumsum(0), x.div(n).add(1).cumprod(1)),
      ...exactly(ties.cumsum(0), ties.cummax(1), ties.view(-1).cummin(0)),
    ];
  },

  "sorting is stable"({ random, below, n }) {
    const [x, ties] = [random(2, n * n).maskedFill(below(9, 2, n * n).eq(0), NaN), below(7, n, n)];
    return exactly(
      x.sort(),
      x.topk(5),
      ties.sort(0, true),
      torch.unique(ties, { returnCounts: true }),
      torch.searchsorted(x.sort().values, random(2, n)),
    );
  },

  "an element that is picked twice takes its values in order"({ random, below, n }) {
    const [x, rows, places] = [random(n, n), below(n, 3 * n), below(n, n, 2 * n)];
    const mask = x.gt(0.5);
    return exactly(
      x.get(rows),
      x.get(every, rows),
      x.get([1, 0, -1]),
      x.gather(1, places),
      x.get(mask),
      mask.nonzero(),
      x.clone().set([mask], x.get(mask).neg()),
      x.indexAdd(0, rows, random(3 * n, n)),
      x.indexAdd(1, rows, random(n, 3 * n)),
      x.scatter(1, places, random(n, 2 * n)),
      x.scatterAdd(1, places, random(n, 2 * n)),
      x.clone().set([rows, rows.flip(0)], random(3 * n)),
      torch.bincount(places.view(-1)),
    );
  },

  "long runs of picks add up"({ random, below, n }) {
    const [places, values] = [below(3, n * n), below(9, n * n, 2).float()];
    return exactly(
      random(3, 2).round().indexAdd(0, places, values),
      torch.bincount(places, values.select(1, 0)),
    );
  },

  "random numbers are the CPU's stream"({ n, device }) {
    const count = n * n * 5 + 3;
    return [
      ...exactly(
        torch.rand(count, { device }),
        torch.rand(count, "float32", { device }),
        torch.randint(1000, [count], { device }),
        torch.randperm(n, { device }),
      ),
      ...exactly(F.dropout(torch.ones(count, "float32", device), 0.25)),
      ...nearly(torch.randn(count, { device }), torch.randn(count, "float32", { device })),
    ];
  },

  products({ random, below, n }) {
    const [a, b] = [random(n, n + 8), random(n + 8, n + 1)];
    return [
      ...nearly(
        a.matmul(b),
        b.t().matmul(a.t()),
        a.narrow(1, 1, n).matmul(b.narrow(0, 2, n)),
        a.matmul(random(n + 8)),
        a.double().matmul(b.double()),
      ),
      ...nearly(
        random(3, 1, 5, n).matmul(random(4, n, 6)),
        random(3, 4, n)
          .flip(0)
          .matmul(random(3, n, 2)),
        torch.cdist(a, b.t()),
      ),
      ...nearly(withGradients(F.linear, random(3, 7, n + 8), a, random(n))),
      ...within(
        1e-2,
        a.bfloat16().matmul(b.bfloat16()),
        F.linear(b.t().bfloat16(), a.bfloat16(), random(n).bfloat16()),
      ),
      ...within(2e-3, a.half().matmul(b.half())),
      ...exactly(below(9, 2, 30, 17).matmul(below(9, 17, 5))),
    ];
  },

  convolution({ random, n }) {
    const side = Math.ceil(n / 4);
    return within(1e-4, [
      ...withGradients(
        (x, w, b) => F.conv2d(x, w, b, 1, 1),
        random(3, 8, side, side + 1),
        random(5, 8, 3, 3),
        random(5),
      ),
      ...withGradients(
        (x, w) => F.conv2d(x, w, null, 2, 2, 2, 2),
        random(3, 4, side, side),
        random(6, 2, 3, 2),
      ),
      ...withGradients(
        (x, w, b) => F.convTranspose2d(x, w, b, 2, 1),
        random(2, 3, side, 5),
        random(3, 2, 4, 3),
        random(2),
      ),
      ...withGradients(
        (x, w) => F.conv3d(x, w, null, 1, 1),
        random(1, 4, 9, side, side),
        random(2, 4, 3, 3, 3),
      ),
    ]);
  },

  pooling({ random, n }) {
    const x = random(2, 3, n, n + 2);
    const pools = [
      (t) => F.maxPool2d(t, 3, 2, 1),
      (t) => F.maxPool2d(t, 2, 1, 0, 2),
      (t) => F.avgPool2d(t, 3, 2, 1, true, false),
      (t) => F.adaptiveAvgPool2d(t, [7, 5]),
      (t) => F.adaptiveAvgPool2d(t, [1, 3]),
    ];
    return nearly(pools.flatMap((pool) => withGradients(pool, x)));
  },

  "softmax and normalisation"({ random, n }) {
    const [x, running] = [
      random(6, n, n + 1)
        .mul(3)
        .add(2),
      [random(n), random(n).abs()],
    ];
    return within(1e-4, [
      ...[0, 1, 2].flatMap((dim) => [
        ...withGradients((t) => t.softmax(dim), x),
        ...withGradients((t) => t.logSoftmax(dim), x),
      ]),
      ...withGradients((t, w, b) => F.layerNorm(t, [n + 1], w, b), x, random(n + 1), random(n + 1)),
      ...withGradients((t, w) => F.rmsNorm(t, [n + 1], w), x, random(n + 1)),
      ...[true, false].flatMap((training) =>
        withGradients((t, w, b) => F.batchNorm(t, ...running, w, b, training), x, random(n), random(n)),
      ),
      ...running,
    ]);
  },

  "a transformer trains"({ below, device }) {
    const model = nn
      .Sequential(
        nn.Embedding(20, 8, { paddingIdx: 0 }),
        nn.TransformerEncoderLayer(8, 2, 16, { batchFirst: true }),
        nn.Flatten(),
        nn.Linear(48, 3),
      )
      .to(device);
    return within(
      1e-6,
      train(
        model,
        new torch.optim.AdamW(model.parameters(), { lr: 0.01, eps: 1e-3, amsgrad: true }),
        below(20, 5, 6),
        below(3, 5),
      ),
    );
  },

  "a convolutional network trains"({ random, below, device }) {
    const made = { device, dtype: "float32" };
    const model = nn.Sequential(
      nn.Conv2d(2, 4, 3, made),
      nn.BatchNorm2d(4, made),
      nn.ReLU(),
      nn.MaxPool2d(2),
      nn.Flatten(),
      nn.Linear(36, 3, made),
    );
    return within(
      1e-4,
      train(
        model,
        new torch.optim.SGD(model.parameters(), { lr: 0.1, momentum: 0.9 }),
        random(5, 2, 8, 8),
        below(3, 5),
      ),
    );
  },

  async "the inspector reads tiles and scans"({ random, n, device }) {
    const x = random(3, 2 * n, n).set([1, 5, 7], NaN);
    const other = random(n, 3, 2 * n)
      .cpu()
      .permute(1, 2, 0);
    const found = [];
    for (const view of [
      x,
      x.flip(1).permute(2, 0, 1),
      x.half().get(every, torch.slice(null, null, 3)),
      x.get(1, 5).expand(2, n),
    ]) {
      const { min, max, mean, deviation } = await scans.scanStatistics(view.cdata).result;
      const overview = await scans.scanOverview(
        view.cdata,
        view.shape.map((size) => Math.ceil(size / 5)),
      ).result;
      found.push(
        min.value,
        ...min.index,
        max.value,
        ...max.index,
        mean,
        deviation,
        ...overview.min,
        ...overview.mean,
      );
      found.push(
        ...(await scans.scanPercentiles(view.cdata, [0.1, 0.5]).result),
        ...((await scans.findNonFinite(view.cdata, null).result) ?? []),
      );
      found.push(...(await readTile(view.get(1).narrow(-1, 1, 9).cdata)));
    }
    const { mean } = await scans.scanStatistics({ ...x.cdata, minus: other.cdata }).result;
    return nearly(torch.tensor([...found, mean], { device }));
  },
};

async function resultsOf(program, device, n) {
  torch.manualSeed(7);
  const random = (...sizes) => torch.randn(sizes, "float32").to(device);
  const below = (limit, ...sizes) => torch.randint(limit, sizes).to(device);
  return program({ random, below, n, device });
}

/** Throws unless the program gives the same on the device as on the CPU. */
export async function checkProgram(name, device, n) {
  const [found, wanted] = [
    await resultsOf(PROGRAMS[name], device, n),
    await resultsOf(PROGRAMS[name], "cpu", n),
  ];
  wanted.forEach(([expected, share], place) => {
    const [actual] = found[place];
    const kindOf = ({ dtype, shape }) => `${dtype} [${shape}]`;
    assert.equal(
      `${kindOf(actual)} ${actual.device}`,
      `${kindOf(expected)} ${device}`,
      `result ${place} is ${kindOf(actual)} on ${actual.device}`,
    );
    const [a, b] = [actual, expected].map((result) => toArray(result.detach()));
    const allowed =
      share && share * b.reduce((most, x) => (Number.isFinite(x) ? Math.max(most, Math.abs(x)) : most), 0);
    const wrong = b.findIndex(
      (x, at) => !Object.is(a[at], x) && !(share > 0 && Math.abs(a[at] - x) <= allowed),
    );
    assert.equal(
      wrong,
      -1,
      `result ${place}, ${kindOf(expected)}, has ${a[wrong]} for ${b[wrong]} at element ${wrong}`,
    );
  });
}
