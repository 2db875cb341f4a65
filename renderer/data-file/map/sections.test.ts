import { expect, test } from "vitest";
import { layOut, step } from "./geometry.ts";
import { mapCode } from "./map-code.ts";
import { placeByName } from "./places.ts";
import { sectionsOf } from "./sections.ts";

/** "a.{0,1}.b" stands for "a.0.b" and "a.1.b". */
function expand(pattern: string): string[] {
  const [braces, choices] = /\{(.*?)\}/.exec(pattern) ?? [];
  return braces ? choices.split(",").flatMap((choice) => expand(pattern.replace(braces, choice))) : [pattern];
}

const placesOf = (...patterns: string[]) =>
  placeByName(patterns.flatMap(expand).map((name, at) => ({ id: `${at}`, name })));
const sectionsFor = (...patterns: string[]) => sectionsOf(placesOf(...patterns)!);
const outline = (...patterns: string[]) =>
  sectionsFor(...patterns).map(({ title, rows, columns }) =>
    [
      title,
      rows.map(({ label }) => label).join(),
      columns.map(({ headings }) => headings.join(" ").trim()).join(),
    ].join(" | "),
  );

test.each([
  [
    "GGUF",
    ["blk.{10,2}.{attn_q,ffn_up}.weight", "output.weight"],
    ["blk | 2,10 | attn_q,ffn_up", "Outside the layers | output | weight"],
  ],
  ["GPT-2", ["h.{0,1}.{ln_1.bias,attn.c_attn.weight}"], ["h | 0,1 | attn c_attn weight,ln_1 bias"]],
  [
    "T5",
    [
      "{de,en}coder.block.{0,1}.layer.{0.Attention.q,0.Attention.k,0.norm,1.Dense.wi,1.Dense.wo,1.norm}.weight",
    ],
    ["en", "de"].map(
      (half) =>
        `${half}coder.block | 0,1 | layer.0.Attention k,layer.0.Attention q,layer.0 norm,layer.1.Dense wi,layer.1.Dense wo,layer.1 norm`,
    ),
  ],
  [
    "ResNet",
    ["layer{1,2}.{0,1}.conv{1,2}.weight", "layer2.0.downsample.{0}.weight"],
    ["layer* | layer1.0,layer1.1,layer2.0,layer2.1 | conv1,conv2,downsample.0"],
  ],
  [
    "a U-Net",
    ["down.{0,1}.resnets.{0,1}.conv1.weight"],
    ["down.*.resnets | 0.resnets.0,0.resnets.1,1.resnets.0,1.resnets.1 | conv1"],
  ],
  [
    "experts",
    ["layers.{0,1}.moe.{gate,experts.0.w1,experts.1.w1}.weight"],
    ["layers | 0,1 | moe gate", "layers.*.moe.experts | 0,1 | w1 0,w1 1"],
  ],
  ["a Sequential", ["{0,2}.{weight,bias}"], ["Layers | 0,2 | bias,weight"]],
  ["Flax", ["params/layers_{0,1}/mlp/kernel"], ["params/layers | layers_0,layers_1 | mlp kernel"]],
  [
    "a training state",
    ["optimizer.state.{0,1}.exp_avg", "model.layers.{0,1}.fc.weight", "step"],
    ["model.layers | 0,1 | fc", "Outside the layers | step | ", "optimizer.state | 0,1 | exp_avg"],
  ],
])("lays out %s", (_, patterns, expected) => expect(outline(...patterns)).toEqual(expected));

test("names without layers have no map", () => {
  expect(placesOf("fc{1,2}.{weight,bias}", "images.{0,1}", "layers.0.weight")).toBeUndefined();
});

test("each of 50,000 tensors has a cell, even two of one name", () => {
  const numbers = (count: number) => `{${[...Array(count).keys()].join()}}`;
  const sections = sectionsFor(
    `layers.${numbers(50)}.experts.${numbers(500)}.{up,down}`,
    "layers.0.experts.0.up",
  );
  expect(new Set(sections.flatMap(({ rows }) => rows.flatMap(({ cells }) => [...cells.values()]))).size).toBe(
    50_001,
  );
});

test("the keys pass over gaps, and on to the next table", () => {
  const tables = layOut(sectionsFor("h.{0,1,2}.a", "h.{0,2}.b", "head.w"), { width: 800, height: 600 });
  const below = step(tables, { table: 0, row: 0, column: 1 }, 1, 0);
  expect([below, step(tables, below, 1, 0)]).toEqual([
    { table: 0, row: 2, column: 1 },
    { table: 1, row: 0, column: 0 },
  ]);
});

test("the code reaches each cell's own tensor", () => {
  const names = expand("v1.h.{1,2,11}.fc1").concat("v1.h.2.extra");
  const [section] = sectionsOf(placeByName(names.map((name) => ({ id: name, name })))!);
  const source = { prelude: "", argumentsOf: (id) => [`file[${JSON.stringify(id)}]`] };
  const run = new Function(
    "file",
    "torch",
    mapCode(section, { code: "(x) => x" }, source).replace(/map$/, "return map"),
  );
  expect(run(Object.fromEntries(names.map((name, at) => [name, at])), { tensor: (rows) => rows })).toEqual([
    [NaN, 0],
    [3, 1],
    [NaN, 2],
  ]);
});
