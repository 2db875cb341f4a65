import { appendFileSync, rmSync, utimesSync } from "node:fs";
import { safetensorsFile } from "../app/formats/testing/files.ts";
import { expect, test } from "./support/fixtures.ts";
import type { Kindling } from "./support/kindling.ts";

/** The weight's second slice is `scale` times [[3, 4]], and its first is zeros. */
const checkpoint = (scale: number) =>
  safetensorsFile({
    "block.weight": {
      dtype: "F32",
      shape: [2, 2, 2],
      data: Float32Array.of(0, 0, 0, 0, 3 * scale, 4 * scale, 0, 0),
    },
    "block.bias": { dtype: "F32", shape: [1], data: Float32Array.of(12 * scale) },
    loss: { dtype: "F64", shape: [], data: Float64Array.of(1 / scale) },
  });

/** As if it had been written long ago. */
function aged(path: string) {
  utimesSync(path, 1000, 1000);
  return path;
}

function partsOf({ page, inspector }: Kindling) {
  const bar = page.getByRole("toolbar", { name: "Run" }).first();
  const plot = page.getByRole("region", { name: "Plot over the run" });
  const chart = plot.getByRole("application");
  const point = plot.getByRole("status", { name: "Point" });
  return {
    bar,
    plot,
    chart,
    point,
    slider: bar.getByRole("slider"),
    onShow: bar.getByRole("status", { name: "On show" }),
    cell: (value: number) => inspector.getByRole("gridcell", { name: new RegExp(`^${value}(\\.0*)?$`) }),
    async expectPoints(...texts: (string | RegExp)[]) {
      for (const [index, text] of texts.entries()) {
        await chart.press(index === 0 ? "Home" : "ArrowRight");
        await expect(point).toHaveText(text);
      }
    },
  };
}

test("stepping keeps the view and the colours, and the tab goes by the step on show", async ({
  write,
  launch,
  folder,
}) => {
  const save = (step: number, bytes: Uint8Array) =>
    aged(write(`checkpoint-${step}/model.safetensors`, bytes));
  const [first, , last] = [save(500, checkpoint(1)), save(1000, checkpoint(2)), save(10_000, checkpoint(5))];
  save(2000, checkpoint(3).subarray(0, -1));
  const kindling = await launch(first);
  const { page, inspector } = kindling;
  const { bar, slider, onShow, cell } = partsOf(kindling);
  await expect(bar).toContainText("1 of 4");
  await page.getByRole("searchbox", { name: "Search names" }).fill("weight");
  await page.getByRole("treegrid").getByText("weight").click();
  await inspector.getByLabel("Index in dimension 0").fill("1");
  await expect(cell(4)).toBeAttached();
  await inspector.getByRole("button", { name: "Colours", exact: true }).click();
  const high = inspector.getByRole("textbox", { name: "High" });
  await expect(high).toHaveValue("4");

  await slider.press("ArrowRight");
  await expect(onShow).toHaveText("Step 1,000");
  await expect(cell(8)).toBeAttached();
  await expect(page.getByRole("searchbox", { name: "Search names" })).toHaveValue("weight");
  await expect(high).toHaveValue("4");
  await kindling.button("Same colours").click();
  await expect(high).toHaveValue("8");

  await page.keyboard.press(".");
  await expect(kindling.alerts).toContainText(
    /Could not read step 2,000: it is cut short.*This is still step 1,000/,
  );
  await expect(onShow).toHaveText("Step 1,000");
  await slider.press("End");
  await expect(cell(20)).toBeAttached();
  await expect(kindling.alerts).toBeHidden();
  await expect(page.getByRole("contentinfo")).toContainText(last);

  await kindling.openLater(folder, [last]);
  await kindling.answerDialogs({ open: [aged(write("base.safetensors", checkpoint(1)))] });
  await kindling.button("Compare with…").click();
  const differences = page.getByRole("grid", { name: "Differences" });
  await expect(differences.getByRole("row").filter({ hasText: "bias" })).toContainText("48");
  await expect(page.getByRole("tab").filter({ hasText: "safetensors" })).toHaveCount(2);
  await slider.fill("1");
  await expect(differences.getByRole("row").filter({ hasText: "bias" })).toContainText("12");
  await kindling.button("Stop comparing").click();
  await kindling.button("Open in a notebook").click();
  await expect(kindling.output(0)).toContainText("0.5");
});

test("the plot gives statistics, drift and plain numbers by step, and its code gives the same", async ({
  write,
  launch,
}) => {
  const save = (step: number, bytes: Uint8Array) => aged(write(`step_${step}.safetensors`, bytes));
  const [first] = [save(0, checkpoint(1)), save(30, checkpoint(2)), save(200, checkpoint(4))];
  save(100, Buffer.from("damaged"));
  const kindling = await launch(first);
  const { page } = kindling;
  const { plot, chart, point, onShow, expectPoints } = partsOf(kindling);
  const gap = /^Step 100 No value: it is cut short/;
  await kindling.button("Plot").click();
  await plot.getByLabel("Measure").selectOption("Max");
  await expectPoints("Step 0 12", "Step 30 24", gap, "Step 200 48");
  await plot.getByLabel("What to plot").selectOption("loss");
  await expectPoints("Step 0 1", "Step 30 0.5", gap, "Step 200 0.25");
  await page.getByRole("treegrid").getByText("weight").click();
  await expectPoints("Step 0 4", "Step 30 8", gap, "Step 200 16");
  await page.getByRole("treegrid").getByText("block", { exact: true }).click();
  await plot.getByLabel("Measure").selectOption("Distance from the first");
  await expectPoints("Step 0 0", "Step 30 13", gap, "Step 200 39");

  // A sixth of the way along is step 30, since the axis has the steps' own numbers.
  const area = chart.locator(".u-over");
  const position = { x: (await area.boundingBox())!.width / 6, y: 20 };
  await area.hover({ position });
  await expect(point).toHaveText("Step 30 13");
  await area.click({ position });
  await expect(onShow).toHaveText("Step 30");

  await plot.getByRole("button", { name: "Insert as code" }).click();
  await expect(kindling.cells).toContainText('torch.load("step_200.safetensors")');
  await kindling.run(0);
  await expect(kindling.output(0).getByRole("figure")).toBeVisible();
  await kindling.typeInto(0, "console.log(values.join())");
  await kindling.start(0);
  await expect(kindling.output(0)).toHaveText("0,13,NaN,39");
});

test("a Trainer's loss is plotted from its log, however long", async ({ folder, write, launch }) => {
  for (const step of [4, 40, 400]) {
    const log = Array.from({ length: step }, (_, place) => ({ step: place + 1, loss: 8 / (place + 1) }));
    const state = JSON.stringify({ log_history: [...log, { eval_loss: 3 }] });
    aged(write(`checkpoint-${step}/trainer_state.json`, state));
    aged(write(`checkpoint-${step}/model.safetensors`, checkpoint(1)));
    aged(`${folder}/checkpoint-${step}`);
  }
  const kindling = await launch(`${folder}/checkpoint-400`);
  const { plot, expectPoints } = partsOf(kindling);
  await kindling.button("Plot").click();
  await plot.getByLabel("What to plot").selectOption("loss, as last logged");
  await expectPoints("Step 4 2", "Step 40 0.2", "Step 400 0.02");
});

test("steps join when they are whole, are followed on request, and leave when they are deleted", async ({
  write,
  launch,
}) => {
  const paths = [1, 2].map((epoch) =>
    aged(write(`model-0${epoch}-0.${9 - epoch}.safetensors`, checkpoint(epoch))),
  );
  const kindling = await launch(paths[0]);
  const { bar, onShow, expectPoints, plot } = partsOf(kindling);
  await kindling.button("Plot").click();
  await plot.getByLabel("Measure").selectOption("Max");
  const third = write("model-03-0.55.safetensors", checkpoint(3).subarray(0, -4));
  await expect(bar).toContainText("1 of 2, waiting for 3");
  appendFileSync(third, checkpoint(3).subarray(-4));
  await expect(bar).toContainText("1 of 3");
  await expectPoints("Step 1 12", "Step 2 24", "Step 3 36");

  rmSync(paths[0]);
  await expect(bar).toContainText("Deleted from the disk");
  await expect(onShow).toHaveText("Step 1");
  await kindling.button("Follow").click();
  await expect(onShow).toHaveText("Step 3");
  write("model-04-nan.safetensors", checkpoint(4));
  await expect(onShow).toHaveText("Step 4");
  await expect(kindling.page.getByRole("tab", { name: "model-04-nan.safetensors" })).toBeVisible();
  await expectPoints("Step 2 24", "Step 3 36", "Step 4 48");
  await expect(kindling.alerts).toBeHidden();
});
