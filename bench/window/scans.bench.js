/* global window */
// Each scan as a multiple of the time that the statistics take for the same elements, in the same run.
import { test } from "../../e2e/support/fixtures.ts";
import { record } from "./timing.js";

const ROUNDS = 5;
const COUNT = 2 ** 27;
const MATRIX = [8192, 16384];
const VOLUME = [512, 512, 512];

const reducing = (dims, ...reductions) => ["tensor/reduce", { dims, reductions }];

/** A name, a shape, a request and a target. */
const SCANS = [
  ["Max over a volume's first dimension", VOLUME, reducing([0], "max"), 2],
  ["Std over it", VOLUME, reducing([0], "std"), 2],
  ["Mean over its other two", VOLUME, reducing([1, 2], "mean"), 2],
  ["Max over a first dimension of 4", [4, 8192, 4096], reducing([0], "max"), 2],
  ["Norms and largest values of rows", MATRIX, reducing([1], "norm", "absMax"), 2],
  ["The same of columns", MATRIX, reducing([0], "norm", "absMax"), 2],
  ["Search for a NaN that is not there", MATRIX, ["tensor/find-non-finite", { after: null, kinds: 1 }], 2],
  ["Difference with cosine", MATRIX, ["tensor/difference", { tolerance: { absolute: 0, relative: 0 } }], 2],
  [
    "Leading singular values, 4096 × 4096",
    [4096, 4096],
    ["tensor/singular-values", { extent: "leading" }],
    2,
  ],
  ["All singular values, 4096 × 4096", [4096, 4096], ["tensor/singular-values", { extent: "all" }], 2],
];

let scanId = 1e6;

function timeOf({ page }, name, payload) {
  return page.evaluate(
    async ([name, payload]) => {
      const start = performance.now();
      const reply = await window.kindling.request(name, payload);
      const time = performance.now() - start;
      if (!("value" in reply)) throw new Error(JSON.stringify(reply));
      await window.kindling.request("tensor/cancel-scan", { engineId: 0, scanId: payload.scanId });
      return time;
    },
    [name, { ...payload, scanId: ++scanId }],
  );
}

test("scans", async ({ open }) => {
  test.setTimeout(600_000);
  const kindling = await open(`const x = torch.randn([${2 * COUNT}], { dtype: "float32" });`);
  await kindling.run(0);
  const whole = await kindling.viewOfLength(COUNT);
  const viewOf = (shape, offset) => {
    const strides = shape.map((_, dim) => shape.slice(dim + 1).reduce((a, b) => a * b, 1));
    return { ...whole, dtype: "float32", shape, strides, offset };
  };
  for (const [title, shape, [name, question], target] of SCANS) {
    const views = [viewOf(shape, 0), ...(name === "tensor/difference" ? [viewOf(shape, COUNT)] : [])];
    const ratios = [];
    for (let round = 0; round < (question.extent === "all" ? 1 : ROUNDS); round++) {
      let peer = 0;
      for (const operand of views) peer += await timeOf(kindling, "tensor/statistics", { operand });
      ratios.push(
        (await timeOf(kindling, name, { ...question, operand: { ...views[0], minus: views[1] } })) / peer,
      );
    }
    record(title, ratios, "×", target);
  }
});
