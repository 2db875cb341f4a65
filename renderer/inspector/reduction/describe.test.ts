import { expect, test } from "vitest";
import { cells } from "../../../app/kernel/testing/cells.ts";
import { partOf, wholeSpan } from "../../../app/protocol/slicing.ts";
import { scanReductions } from "../../../app/torch/inspect-scans.ts";
import { projectionCode, projectionLabels } from "./describe.ts";
import { KINDS, placesOf } from "./reductions.ts";

const PICKS = [wholeSpan(3), 1, { start: 3, count: 3, step: -1 }, wholeSpan(5)];
const VALUES = "(torch.arange(120).reshape(3, 2, 4, 5) * 37 % 11)";
// Along dimension 0, one line is all NaN, one has one number, and others have one NaN or an infinity.
const GAPS =
  "x[:, 1, 1, 0] = NaN; x[1:, 1, 1, 1] = NaN; x[0, 1, 2, 2] = NaN; x[1, 1, 3, 3] = Infinity; x[1, 1, 3, 4] = -Infinity";

async function scanned(x, projection) {
  let result;
  for (const [order, { kind }] of projection.steps.entries()) {
    const dims = placesOf(projection, order);
    const operand = result?.cdata ?? partOf(x.cdata, projection.picks);
    const reducing = { dims, reductions: [kind], skipsNaN: projection.skipsNaN };
    result = (await scanReductions(operand, reducing).result).select(0, 0).squeeze(dims);
  }
  return result;
}

const listed = (tensor) => [
  tensor.dtype,
  tensor.shape,
  [...tensor.toTypedArray()].map((each) => each.toPrecision(12)),
];

test.each([
  ["float32 with gaps", `const x = (${VALUES} / 7).float(); ${GAPS}; x`],
  ["int16", `const x = (${VALUES} * 3000).short(); x`],
  ["bfloat16 with gaps", `const x = (${VALUES} / 7).to("bfloat16"); ${GAPS}; x`],
  ["float8", `const x = (${VALUES} / 7).to("float8_e4m3fn"); x[0, 1, 2, 2] = NaN; x`],
  ["uint16", `const x = (${VALUES} * 6000).to("uint16"); x`],
  ["bool", `const x = ${VALUES} > 4; x`],
  ["complex64", `const x = (${VALUES} / 7).to("complex64"); x`],
])("the code gives what the scans do, for %s", async (_name, source) => {
  const run = cells();
  const x = await run(source);
  for (const kind of Object.keys(KINDS))
    for (const skipsNaN of [false, true])
      for (const steps of [
        [{ kind, dimensions: [0] }],
        [{ kind, dimensions: [0, 2, 3] }],
        [
          { kind: "min", dimensions: [2] },
          { kind, dimensions: [3] },
        ],
      ]) {
        const projection = { picks: PICKS, steps, skipsNaN };
        const code = projectionCode("x", { operand: x.cdata }, projection);
        expect(listed(await run(code)), code).toEqual(listed(await scanned(x, projection)));
      }
});

test("the dimensions that are left keep their coordinates, or else their indices", () => {
  const dimensions = [
    { name: "time" },
    { name: "level" },
    { name: "lat", coordinates: { kind: "even", start: -90, step: 10 } },
    {},
  ];
  const picks = PICKS.with(3, { start: 2, count: 2, step: 1 });
  const projection = { picks, steps: [{ kind: "mean", dimensions: [0] }] };
  expect(projectionLabels({ labels: { dimensions, units: "K" } }, projection)).toEqual({
    units: "K",
    dimensions: [
      { name: "lat", coordinates: { kind: "even", start: -60, step: -10 } },
      { name: "dim 3", coordinates: { kind: "even", start: 2, step: 1 } },
    ],
  });
});
