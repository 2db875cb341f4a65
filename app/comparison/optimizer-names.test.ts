import fc from "fast-check";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterEach, beforeEach, expect, test } from "vitest";
import { summarizeFile } from "../engine/files/summarize-file.ts";
import { npz } from "../formats/numpy/format.ts";
import { torch } from "../library/torch.ts";
import { listFile } from "./list-members.ts";
import { matchInOrder } from "./match-in-order.ts";

let folder: string;
beforeEach(() => void (folder = mkdtempSync(join(tmpdir(), "kindling-"))));
afterEach(() => rmSync(folder, { recursive: true }));

const zeros = (shapes: Record<string, number[]>) =>
  Object.fromEntries(Object.entries(shapes).map(([name, shape]) => [name, torch.zeros(shape)]));

/** Adam's state dict over groups of a model's names. Those in `frozen` have no state. */
function adam(model, groups: string[][], frozen: string[] = []) {
  const names = groups.flat();
  const entries = names.map((name, id) => [
    id,
    { step: torch.tensor(1), exp_avg: torch.zerosLike(model[name]) },
  ]);
  return {
    state: Object.fromEntries(entries.filter((_, id) => !frozen.includes(names[id]))),
    param_groups: groups.map((group) => ({ lr: 0.1, params: group.map((name) => names.indexOf(name)) })),
  };
}

function namesAt(path: string) {
  const { members } = listFile({ paths: [], format: npz, value: torch.load(path), extras: [] }).inventory;
  return members.filter(({ name }) => name.endsWith(".exp_avg")).map(({ parameter }) => parameter);
}

function namesIn(checkpoint: object) {
  torch.save(checkpoint, join(folder, "a.pt"));
  return namesAt(join(folder, "a.pt"));
}

test("names are found past buffers, tied and frozen weights, in several groups", () => {
  const own = zeros({
    embed: [9, 4],
    "bn.weight": [4],
    "bn.bias": [4],
    "bn.running_mean": [4],
    "bn.running_var": [4],
    mask: [7, 7],
    "a.weight": [4, 4],
    "b.weight": [4, 4],
    "b.bias": [4],
  });
  const model = { ...own, head: own.embed.detach() };
  const groups = [
    ["embed", "a.weight", "b.weight"],
    ["bn.weight", "bn.bias", "b.bias"],
  ];
  const ema = Object.fromEntries(Object.entries(model).map(([name, value]) => [`module.${name}`, value]));
  expect(namesIn({ model, ema, optimizer: adam(model, groups) })).toEqual(groups.flat());
  const all = ["embed", "bn.weight", "bn.bias", "a.weight", "b.weight", "b.bias"];
  expect(namesIn({ model, optimizers: [adam(model, [all], ["embed"])] })).toEqual(all.slice(1));
});

test("inspect gives the names too", async () => {
  const model = zeros({ a: [4, 4], b: [4] });
  torch.save({ model, optimizer: adam(model, [["b"], ["a"]]) }, join(folder, "a.pt"));
  const { tensors } = await summarizeFile(join(folder, "a.pt"), {}, false);
  expect(tensors.map(({ parameter }) => parameter)).toEqual([undefined, undefined, "b", "b", "a", "a"]);
});

test("what is not certain has no name, unless the optimiser saved it", () => {
  const model = zeros({ a: [4, 4], b: [4, 4], head: [2, 4] });
  const optimizer = adam(model, [["b", "head"]]);
  expect(namesIn({ model, optimizer })).toEqual([undefined, "head"]);
  expect(namesIn({ model, other: zeros({ x: [4, 4], y: [2, 4] }), optimizer })).toEqual([
    undefined,
    undefined,
  ]);
  expect(namesIn({ model, optimizer: adam(model, [["head", "a"]]) })).toEqual([undefined, undefined]);
  optimizer.param_groups[0].param_names = ["b", "head"];
  expect(namesIn(optimizer)).toEqual(["b", "head"]);
});

test("groups that may have been sorted by name are not taken to be in the model's order", () => {
  const layers = Array.from({ length: 11 }, (_, layer) => `h.${layer}`);
  const model = zeros(
    Object.fromEntries(
      layers.flatMap((name) => [
        [`${name}.w`, [2, 2]],
        [`${name}.b`, [2]],
      ]),
    ),
  );
  const groups = ["w", "b"].map((kind) => layers.map((name) => `${name}.${kind}`).sort());
  expect(namesIn({ model, optimizer: adam(model, groups) }).filter(Boolean)).toEqual([
    "h.0.w",
    "h.1.w",
    "h.0.b",
    "h.1.b",
  ]);
});

test("a Trainer's folder has names only for a type of model whose order is known", () => {
  const parts = ["self_attn.q_proj", "self_attn.k_proj", "self_attn.o_proj", "mlp.up_proj", "mlp.down_proj"];
  const inLayers = (names: string[]) =>
    [2, 10].flatMap((layer) => names.map((name) => `model.layers.${layer}.${name}.weight`));
  const [matrices, norms] = [inLayers(parts), [...inLayers(["input_layernorm"]), "model.norm.weight"]];
  const shapeOf = (name: string) =>
    norms.includes(name) ? [4] : name.includes("up_") ? [8, 4] : name.includes("down_") ? [4, 8] : [4, 4];
  const model = zeros(
    Object.fromEntries([...matrices, ...norms].sort().map((name) => [name, shapeOf(name)])),
  );
  torch.save(model, join(folder, "model.safetensors"));
  torch.save(adam(model, [matrices, norms]), join(folder, "optimizer.pt"));
  writeFileSync(join(folder, "config.json"), '{"model_type": "llama"}');
  expect(namesAt(folder)).toEqual([...matrices, ...norms]);
  writeFileSync(join(folder, "config.json"), '{"model_type": "new"}');
  expect(namesAt(folder)).toEqual(Array(13).fill(undefined));
});

test("however a model is shared among groups, no place that is given is wrong", () => {
  const item = fc.record({ shape: fc.constantFrom("a", "b", "c"), group: fc.nat(3), isKnown: fc.nat(5) });
  fc.assert(
    fc.property(fc.array(item, { maxLength: 14 }), (items) => {
      const truth = [0, 1, 2].map((group) => [...items.keys()].filter((at) => items[at].group === group));
      const groups = truth.map((places) =>
        places.map((at) => (items[at].isKnown ? items[at].shape : undefined)),
      );
      const found = matchInOrder(
        groups,
        items.map(({ shape }) => shape),
      )!.flat();
      expect(found.map((place, at) => place ?? truth.flat()[at])).toEqual(truth.flat());
    }),
    { numRuns: 1000 },
  );
});
