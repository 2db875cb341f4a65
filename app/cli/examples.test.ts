import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folderWith } from "../testing/folder.ts";
import { ALL_EXAMPLES } from "../protocol/examples.ts";

const launcher = join(import.meta.dirname, "kindling.js");
const examples = join(import.meta.dirname, "../../examples");

/** Runs an example with one more cell, which prints the value of `findings` as JSON. */
function run(name, findings) {
  const notebook = JSON.parse(readFileSync(join(examples, `${name}.ipynb`), "utf8"));
  const source = `console.log(JSON.stringify(${findings}))`;
  notebook.cells.push({
    cell_type: "code",
    id: "findings",
    metadata: {},
    execution_count: null,
    outputs: [],
    source,
  });
  const cwd = folderWith({ "in.ipynb": JSON.stringify(notebook) });
  const { status, stdout, stderr } = spawnSync(process.execPath, [launcher, "run", "in.ipynb"], {
    cwd,
    encoding: "utf8",
  });
  expect(status, stderr).toBe(0);
  return { stdout, found: JSON.parse(stdout.trimEnd().split("\n").at(-1)) };
}

test("the menu offers every example", () => {
  expect(ALL_EXAMPLES.map((name) => `${name}.ipynb`).sort()).toEqual(readdirSync(examples).sort());
});

test("the classifier learns the spirals", () => {
  const { found } = run("classifier", "{ accuracy, layers: [...activations.keys()], units: units.shape }");
  expect(found.accuracy).toBeGreaterThan(0.97);
  expect(found).toMatchObject({
    layers: ["fc1", "relu", "fc2", "relu#2", "head", "output"],
    units: [32, 128, 128],
  });
}, 60_000);

test("both NaNs are traced to their sources, and mended", () => {
  const { stdout, found } = run(
    "nan",
    "{ forwardFault, afterFix, backwardFault, isNaN: loss.isnan().all(), isMended: points.grad.isfinite().all(), rows: activations.get('squash').isnan().any(1).nonzero() }",
  );
  expect(stdout).toMatch(/^embed +0 NaN\nsquash +[1-8] NaN$/m);
  expect(found).toEqual({
    forwardFault: expect.stringMatching(/^log: .*element \[13, \d\].* is NaN.*in layer "squash"/),
    afterFix: "Everything is finite.",
    backwardFault: expect.stringMatching(/derivative of sqrt.*element \[0, 0\].* is Infinity/),
    isNaN: true,
    isMended: true,
    rows: [[13]],
  });
}, 60_000);

test("the compressed image has the error that its singular values predict", () => {
  const { found } = run("svd", "ranks.map((k) => [errorOf(k), predicted[k]])");
  expect(found).toHaveLength(8);
  for (const [measured, predicted] of found) expect(measured).toBeCloseTo(predicted, 10);
  expect(found[5][0]).toBeLessThan(0.03);
}, 60_000);

test("views share their storage, and copies do not", () => {
  const { stdout, found } = run(
    "views",
    "{ column, corners: [x[0, 0], x[-1, -1], picked[0, 0]], strides: windows.stride() }",
  );
  expect(found).toEqual({ column: [2, -1, -1, 20], corners: [0, 99, 100], strides: [1, 1] });
  expect(stdout).toMatch(/^mirrored +offset 5 +shape \[4,6\] +strides \[6,-1\] +x's storage$/m);
  expect(stdout.match(/^\w+(?= .*its own storage$)/gm)).toEqual(["picked", "positive", "flatTransposed"]);
}, 60_000);
