import { beforeAll, expect, test, vi } from "vitest";
import { listFile } from "../../../app/comparison/list-members.ts";
import { measureStep } from "../../../app/engine/series/measure-step.ts";
import { readWholeFile } from "../../../app/formats/whole-file.ts";
import { cells } from "../../../app/kernel/testing/cells.ts";
import { membersFor } from "../../../app/protocol/series.ts";
import { temporaryFolder } from "../../../scripts/testing/folder.js";
import { DRIFTS, STATISTICS, VALUE } from "./measures.ts";
import { plotCode } from "./plot-code.ts";
import { readingOf } from "./points.ts";

beforeAll(() => {
  vi.stubGlobal("progress", (items) => items);
  vi.stubGlobal("plot", (x, y) => ({ x, y }));
  return () => vi.unstubAllGlobals();
});

/** Step 2 is damaged, 5 has a NaN, and 7 has another shape. The mask's -Inf is in all. */
const SAVE = `
for (const step of [1, 3, 4, 5, 6, 7, 8]) {
  const weight = torch.arange(step === 7 ? 9 : 6).mul(step).sin().reshape(3, -1).to("bfloat16");
  if (step === 5) weight[0, 1] = NaN;
  const model = {
    weight,
    layers: [torch.tensor([step, 0, -Infinity]).float(), torch.zeros(0)],
    wave: torch.linalg.eigvals(torch.tensor([[1, step], [-2, 3]])),
    step: torch.tensor(step * 1000).float(),
    count: torch.tensor([step * 1000, 7]).long(),
  };
  torch.save({ model, other: torch.ones(2), loss: step === 5 ? NaN : 1 / step }, \`step_\${step}.pt\`);
}`;

test.for([
  [{ group: "model" }, [...STATISTICS, ...DRIFTS]],
  [{ group: "" }, [STATISTICS[0], DRIFTS[0]]],
  [{ accessor: '["model"]["weight"]' }, [...STATISTICS, ...DRIFTS]],
  [{ accessor: '["model"]["count"]' }, [...STATISTICS, ...DRIFTS]],
  [{ accessor: '["loss"]' }, [VALUE]],
])("the code for %j gives the values of the plot", async ([subject, measures]) => {
  const { folder, path, write } = temporaryFolder();
  const run = cells(folder);
  await run(SAVE.replace("`step_", `${JSON.stringify(`${folder}/`)} + \`step_`));
  write("step_2.pt", "damaged");
  const steps = [1, 2, 3, 4, 5, 6, 7, 8].map((number) => ({
    stepId: number,
    number,
    path: path(`step_${number}.pt`),
  }));
  const { members } = listFile(readWholeFile(steps[0].path, {}, { needsTensor: true })).inventory;
  const tensors = membersFor(members, subject).filter(({ view }) => view);

  for (const measure of measures) {
    const points = [];
    for (const [index, step] of steps.entries()) {
      const from = { first: steps[0], previous: steps[index - 1] }[measure.origin];
      if (measure.origin && !from) continue;
      const [source, origin] = [step, from].map((each) => each && { path: each.path, options: {} });
      const found = await measureStep(subject, source, origin, new Float64Array(2));
      points.push({ step, from, ...readingOf(found, measure) });
    }
    expect(points.filter(({ value }) => Number.isFinite(value)).length).toBeGreaterThan(0);
    const plotted = { subject, name: 'a "name"' };
    const { x, y } = await run(
      plotCode({ file: {}, run: { unit: "step", steps }, points, plotted, tensors, measure }, String),
    );
    expect(x).toEqual(steps.map(({ number }) => number));
    const drawn = y.slice(-points.length).map((value) => (Number.isFinite(value) ? value : NaN));
    expect(drawn, measure.label).toEqual(
      points.map(({ value }) => (Number.isNaN(value) ? NaN : expect.closeTo(value, 9))),
    );
  }
});
