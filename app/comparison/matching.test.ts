// Which tensors of two files are compared, where their names or shapes are not the same.
import { expect, test } from "vitest";
import { pytorch } from "../formats/pytorch/format.ts";
import { safetensors } from "../formats/safetensors/format.ts";
import { torch } from "../library/torch.ts";
import { notesOn } from "../protocol/comparison-notes.ts";
import { byPlace, firstDeparture, groupsOf, totalsOf } from "../protocol/comparison-totals.ts";
import { doubles } from "../torch/testing/tensors.ts";
import { compareFiles } from "./checkpoints.ts";

const holding = (value, format = pytorch) => ({ paths: [], format, isPyTorch: true, value, extras: [] });
const compare = (a, b, settings?) => compareFiles(holding(a), holding(b), settings);
const pairsIn = (rows) => Object.fromEntries(rows.flatMap(({ a, b }) => (a && b ? [[a.name, b.name]] : [])));
const mapped = (state, change) =>
  Object.fromEntries(Object.entries(state).map(([name, x]) => change(name, x)));
const renamed = (state, rename) => mapped(state, (name, x) => [rename(name), x]);
const tuned = (state, by = 0.05) => mapped(state, (name, x) => [name, x.add(torch.randn(x.shape).mul(by))]);

function model(layerCount = 3) {
  const state = { "embed.weight": torch.randn(50, 24) };
  for (let layer = 0; layer < layerCount; layer++) {
    for (const kind of ["q", "k"]) {
      state[`layers.${layer}.attn.${kind}.weight`] = torch.randn(24, 24);
      state[`layers.${layer}.attn.${kind}.bias`] = torch.zeros(24);
    }
    state[`layers.${layer}.norm.gamma`] = torch.randn(24).add(1);
  }
  return state;
}

torch.manualSeed(0);
const base = model();
const namesAfter = (rename) => mapped(base, (name) => [name, rename(name)]);

test.each([
  [(name) => `module.${name}`, '"module."'],
  [(name) => `module._orig_mod.${name}`, '"module._orig_mod."'],
  [(name) => `lightning.backbone.${name}`, '"lightning.backbone."'],
  [(name) => name.replace(/\d\./, "$&_checkpoint_wrapped_module."), '"._checkpoint_wrapped_module."'],
  [(name) => `own.${name.replace(/\d\./, "$&offloaded.")}`, '"own." and ".offloaded."'],
  [
    (name) => `base_model.model.${name.replace(".q.", ".q.base_layer.")}`,
    '"base_model.model." and ".base_layer."',
  ],
])("names are matched through wrappers, whatever the values (%#)", async (rename, skipped) => {
  const other = {
    ...renamed(model(), rename),
    [rename("layers.0.attn.q.lora_A.weight")]: torch.randn(4, 24),
  };
  const rows = await compare(base, other);
  expect(pairsIn(rows)).toEqual(namesAfter(rename));
  expect(notesOn(rows)).toEqual([expect.stringContaining(`without ${skipped} in B.`)]);
  expect(Object.keys(pairsIn(await compare(other, base)))).toHaveLength(16);
});

test("one prefix stands for another, but not a layer for another or a new head for the old", async () => {
  const rows = await compare({ transformer: base }, { backbone: model() });
  expect(notesOn(rows)).toEqual([
    '16 pairs matched by name, without "transformer." in A, and "backbone." in B.',
  ]);
  const head = () => ({ weight: torch.randn(4, 24), bias: torch.zeros(4) });

  for (const [a, b] of [
    [{ fc: head() }, { classifier: head() }],
    [{ blocks: { 3: base } }, { blocks: { 4: model() } }],
    [
      { encoder: model(6), decoder: model(4) },
      { encoder: model(4), decoder: model(6) },
    ],
    [base, { "base_model.model.layers.0.attn.q.lora_A.weight": torch.randn(4, 24) }],
  ])
    expect((await compare(a, b)).filter(({ renaming }) => renaming)).toEqual([]);
});

test("a prefix is found though most of the names under it have changed too", async () => {
  const a = { ...base, "head.weight": torch.randn(3, 24) };
  const rename = (name) => `wrapped.${name.replace("attn", "attention")}`;
  expect(pairsIn(await compare(a, renamed(tuned(a), rename)))).toEqual(
    mapped(a, (name) => [name, rename(name)]),
  );
});

test("of several prefixes that fit, one is matched only for a reason", async () => {
  const chosen = async (b, prefix?) => {
    const names = Object.values(pairsIn(await compare(base, b, { prefix })));
    return [names.length, ...new Set(names.map((name) => name.split(".")[0]))];
  };
  expect(await chosen({ ema: tuned(base), model: tuned(base) })).toEqual([16, "model"]);
  expect(await chosen({ ema: base, model: tuned(base) })).toEqual([16, "ema"]);
  const twins = { student: tuned(base), teacher: tuned(base) };
  expect(await chosen(twins)).toEqual([0]);
  expect(await chosen(twins, "teacher.")).toEqual([16, "teacher"]);
  expect(notesOn(await compare(base, twins))).toEqual([
    `"student." and "teacher." in B each fit A's names. None was matched.`,
  ]);
  const both = pairsIn(
    await compare({ model: base, ema: model() }, { model: { module: base }, ema: model() }),
  );
  expect([both["model.embed.weight"], both["ema.embed.weight"]]).toEqual([
    "model.module.embed.weight",
    "ema.embed.weight",
  ]);
});

test.each([0, 0.1])(
  "renamed tensors are found after a change of %d, and their zero biases go with them",
  async (by) => {
    const rename = (name) => name.replace("attn.", "attention.w").replace("gamma", "weight");
    const rows = await compare(base, renamed(tuned(base, by), rename));
    expect(pairsIn(rows)).toEqual(namesAfter(rename));
    expect(notesOn(rows)).toEqual([
      "9 renamed tensors found by value, and 6 more by the same change of name.",
    ]);
  },
);

test("no pair is made of constants, of unrelated values, or of one of two copies", async () => {
  const many = (prefix, make) =>
    Object.fromEntries(Array.from({ length: 150 }, (_, at) => [prefix + at, make()]));
  for (const make of [
    () => torch.randn(2),
    () => torch.randn(5),
    () => torch.randn(9, 9),
    () => torch.rand(40).div(99).add(1),
  ])
    expect(pairsIn(await compare(many("a", make), many("b", make)))).toEqual({});
  const x = torch.randn(30);
  for (const [a, b] of [
    [
      { a: torch.zeros(999), b: torch.ones(7) },
      { c: torch.zeros(999), d: torch.ones(7) },
    ],
    [{ a: x }, { b: x, c: x }],
    [tuned({ a: x, b: x }), { c: x }],
    [{ a: torch.arange(40) }, { b: torch.arange(44) }],
  ])
    expect(pairsIn(await compare(a, b))).toEqual({});
});

test("each of many renamed tensors of one shape is found, and so is one that is nearly all zeros", async () => {
  const a = Object.fromEntries(Array.from({ length: 400 }, (_, at) => [`a${at}`, torch.randn(20, 20)]));
  const lone = (row) => torch.zeros(100, 100).set([row, 97], 3);
  const rename = (name) => name.replace("a", "b");
  const rows = await compare(
    { ...a, a400: lone(99), a401: lone(97) },
    { ...renamed(tuned(a, 0.2), rename), b401: lone(97), b400: lone(99) },
  );
  expect(Object.entries(pairsIn(rows)).filter(([from, to]) => rename(from) === to)).toHaveLength(402);
});

test("a learnt scalar is found by its value, and a round one is not", async () => {
  const rows = await compare(
    { a: doubles(4.6052), b: doubles(0.1) },
    { c: doubles(0.1), d: doubles(4.6052) },
  );
  expect(pairsIn(rows)).toEqual({ a: "d" });
});

test("a tensor that has grown is compared on its overlap, under any name, and a transposed one is not", async () => {
  const x = torch.randn(100, 8);
  const grown = torch.cat([x.clone().set([99, 2], 50), torch.ones(8, 8)]);
  const rows = await compare(
    { w: x, old: x.neg(), t: x },
    { w: grown, new: torch.cat([x.neg(), torch.ones(1, 8)]), t: x.t() },
  );
  expect(byPlace(rows)).toMatchObject([
    { verdicts: ["different", "changed"], isOverlap: true, finding: { value: { count: 1, worst: [99, 2] } } },
    { verdicts: ["changed", "renamed"], isOverlap: true, finding: { value: { count: 0 } } },
    { verdicts: ["changed"] },
  ]);
  expect(byPlace(rows)[2].operand).toBeUndefined();
});

test("the tolerance is torch.isclose's, and is for tensors alone", async () => {
  const a = {
    w: doubles([1, 100]),
    nan: doubles([NaN, Infinity]),
    inf: doubles([1]),
    lr: 0.1,
    zero: doubles([0]),
  };
  const b = { w: doubles([1.5, 102]), nan: a.nan, inf: doubles([Infinity]), lr: 0.1001, zero: doubles([-0]) };
  const verdictsAt = async (absolute, relative) =>
    byPlace(await compare(a, b, { tolerance: { absolute, relative } })).map(({ verdicts }) =>
      verdicts.join(),
    );
  expect(await verdictsAt(0.47, 0.02)).toEqual(["close", "same", "different", "different", "close"]);
  expect((await verdictsAt(0.46, 0.02))[0]).toBe("different");
  expect((await compare(a, b)).map(({ finding }) => finding?.value.outsideCount).slice(0, 2)).toEqual([1, 2]);
});

test("a group's totals are those of its tensors joined end to end, without its counters", async () => {
  const other = { ...tuned(base), "layers.1.steps": torch.tensor([9000], "int64") };
  const rows = await compare({ ...base, "layers.1.steps": torch.tensor([1], "int64") }, other);
  const group = groupsOf(rows)[1].children[1];
  const [a, b] = [base, other].map((state) =>
    torch.cat(
      Object.keys(base).flatMap((name) =>
        name.startsWith("layers.1.") ? state[name].flatten().double() : [],
      ),
    ),
  );
  expect([group.name, totalsOf(group.rows)]).toMatchObject([
    "layers.1",
    {
      tensorCount: 6,
      relative: expect.closeTo(a.sub(b).norm().item() / a.norm().item(), 12),
      cosine: expect.closeTo(a.dot(b).item() / a.norm().item() / b.norm().item(), 12),
      largest: a.sub(b).abs().max().item(),
    },
  ]);
});

test("the first to depart is by the file's order, or by the model's where a writer sorted the names", async () => {
  const first = async (names, format) => {
    const [a, b] = [0, 1].map((value) =>
      Object.fromEntries(names.map((name) => [name, doubles([name.includes("embed") ? 5 : value])])),
    );
    return firstDeparture(await compareFiles(holding(a, format), holding(b, format))).name;
  };
  const sorted = ["lm_head.weight", "model.embed.weight", "model.layers.10.w", "model.layers.2.w"];
  expect(await first(sorted, safetensors)).toBe("model.layers.2.w");
  expect(await first(sorted, pytorch)).toBe("lm_head.weight");
  expect(await first(["embed", "z.9", "a.1"], safetensors)).toBe("z.9");
});

test("an adapter is not taken for the weight that it adapts, though it has its shape", async () => {
  const adapters = renamed(model(), (name) => name.replace(/\.[qk]\./, "$&lora_A."));
  expect(Object.values(pairsIn(await compare(base, adapters))).join()).not.toContain("lora_A");
});

test("a NaN ranks first, and tensors that were all zeros and counters do not swamp the rest", async () => {
  const state = (step, small, large, nan, weight) => ({
    step: torch.tensor(step).float(),
    small: doubles([small]),
    large: doubles([large]),
    weight: doubles([3, weight]),
    broken: doubles([nan]),
  });
  const rows = await compare(state(1, 0, 0, 0, 4), state(1000, 3, 4, NaN, 16));
  expect(rows.map(({ name }) => name)).toEqual(["broken", "weight", "large", "small", "step"]);
  expect(totalsOf(rows.slice(1))).toMatchObject({ distance: 13, normA: 5, differentCount: 4 });
});
