import { expect, test } from "./support/fixtures.ts";
import type { Kindling } from "./support/kindling.ts";

async function openPanel(kindling: Kindling) {
  await kindling.inspector.getByRole("button", { name: "Matrix", exact: true }).click();
  const panel = kindling.inspector.getByRole("region", { name: "Matrix" });
  const cellsOf = (name: string | RegExp) =>
    panel
      .getByRole("row")
      .filter({ has: kindling.page.getByRole("rowheader", { name }) })
      .getByRole("cell");
  return { panel, cellsOf, plot: panel.getByRole("slider", { name: "Singular value" }) };
}

/** Where the row strip has the colour of a dead row, as a share of its height. */
function deadMarks({ inspector }: Kindling) {
  return inspector.getByRole("img", { name: /of each row/ }).evaluate((canvas: HTMLCanvasElement) => {
    const { data } = canvas.getContext("2d")!.getImageData(11, 0, 1, canvas.height);
    const { top } = canvas.getBoundingClientRect();
    return [...Array(canvas.height).keys()]
      .filter((y) => data[4 * y + 2] > data[4 * y] + 100)
      .map((y) => top + y);
  });
}

test("a rank-8 update merged into bfloat16 weights is plain", async ({ open, folder }) => {
  const kindling = await open(`torch.manualSeed(0);
const base = torch.randn(1400, 1400).mul(0.02).bfloat16();
const tuned = base.double().add(torch.randn(1400, 8).matmul(torch.randn(8, 1400)), 1e-4).bfloat16();
torch.save({ base }, "base.safetensors");
torch.save({ base: tuned }, "tuned.safetensors");
const truth = torch.linalg.svdvals(base.double() - tuned.double());
const rankOf = (values, shares = values.square().div(values.square().sum())) => Math.exp(-shares.dot(shares.log()));
[truth[0], truth[1399], rankOf(truth), rankOf(truth[:8])].join(" ")`);
  await kindling.run(0);
  const [first, last, effective, leading] = (await kindling.output(0).innerText())
    .match(/\d[\d.e-]+/g)!
    .map(Number);
  await kindling.openLater(folder, ["base.safetensors"]);
  await kindling.answerDialogs({ open: [`${folder}/tuned.safetensors`] });
  await kindling.page.getByRole("button", { name: /Compare with/ }).click();
  await expect(kindling.button("Stop comparing")).toBeVisible();
  const { panel, plot } = await openPanel(kindling);
  const shown = async () => Number((await plot.getAttribute("aria-valuetext"))!.split(" = ")[1]);

  await expect(panel).toContainText("Rank 8, then a drop of about");
  await expect(panel).toContainText("8 of 64 are final");
  expect(await shown()).toBeCloseTo(first, 10);
  await kindling.button("Compute all 1,400").click();
  await expect(panel).toContainText(
    `Effective rank${effective.toFixed(1)}Eff. rank of top 8${leading.toFixed(1)}90% of energy8`,
  );
  await plot.press("End");
  expect(await shown()).toBeCloseTo(last, 14);
});

test("lone dead and outlying rows among a million are counted, marked and stepped to", async ({ open }) => {
  const kindling = await open(`const x = torch.ones(1_000_000, 4);
x[123_457] = 0;
x[900_001] = 1e-6;
x[500_000, 2] = -50;`);
  const { inspector, page } = kindling;
  await kindling.run(0);
  await kindling.inspect("x");
  const { cellsOf } = await openPanel(kindling);
  await expect(cellsOf("Dead")).toHaveText(["2", "0"]);
  await expect(cellsOf("Outlying norm")).toHaveText(["1", "0"]);
  await expect(cellsOf("Outlying max")).toHaveText(["1", "1"]);
  await kindling.button("Fit the whole").click();
  await expect.poll(async () => (await deadMarks(kindling)).length).toBe(4);

  await kindling.button("Next row with an outlying norm").click();
  await expect(inspector).toContainText("[500000, 2] = -50");
  await expect(cellsOf(/^Norm/)).toHaveText(["50.030", "1001.2"]);
  for (const [way, row] of [
    ["Next", 900001],
    ["Next", 123457],
    ["Previous", 900001],
  ]) {
    await kindling.button(`${way} row that is dead`).click();
    await expect(inspector).toContainText(`[${row}, 2] =`);
  }
  // The mark lies beside its row once the zoom has ended.
  const cell = inspector.getByRole("gridcell", { selected: true });
  await expect
    .poll(async () => {
      const [marks, box] = [await deadMarks(kindling), await cell.boundingBox()];
      return Math.max(Math.abs(marks[0] - box!.y), Math.abs(marks.length - box!.height));
    })
    .toBeLessThan(2);
  await page.getByRole("button", { name: "Statistics", exact: true }).click();
  await expect(inspector.getByRole("img", { name: /of each row/ })).toBeHidden();
});

test("the figures follow the slice, and their code gives the same", async ({ open }) => {
  const kindling = await open(
    "const x = torch.tensor([[[3, 0, 0], [0, -4, 0]], [[1, NaN, 0], [0, 1, 1]]])",
    "[singularValues, rowNorms, columnMaxima].map((each) => each.tolist()).join(' ') + ' ' + effectiveRank.toFixed(1)",
  );
  await kindling.run(0);
  await kindling.inspect("x");
  const { panel, plot, cellsOf } = await openPanel(kindling);
  await expect(plot).toHaveAttribute("aria-valuetext", "σ1 = 4");
  await expect(panel).toContainText("Effective rank1.9Numerical rank2");
  await expect(cellsOf("Dead")).toHaveText(["0", "1"]);
  await kindling.button("Insert these figures as code").click();
  await expect(kindling.cells).toHaveCount(3);
  await kindling.run(1);
  await kindling.run(2);
  await expect(kindling.output(2)).toContainText("4,3 3,4 3,4,0 1.9");

  await plot.press("]");
  await expect(panel).toContainText("It holds a NaN, so it has no singular values.");
  await expect(cellsOf("With NaN")).toHaveText(["1", "1"]);
});
