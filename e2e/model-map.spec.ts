import { safetensorsFile } from "../app/formats/testing/files.ts";
import { resize } from "./pictures/getting-started.ts";
import { expect, test } from "./support/fixtures.ts";
import type { Kindling } from "./support/kindling.ts";

const KINDS = ["mlp.up_proj", "self_attn.k_proj", "self_attn.q_proj"];
const nameOf = (layer: number, kind: number) => `model.layers.${layer}.${KINDS[kind]}.weight`;

/** Each tensor is [-x, 0, x], so x is its std. */
function model(change: (tensors: Record<string, number[]>) => void = () => {}) {
  const tensors = { "lm_head.weight": [-7, 0, 7] };
  for (let layer = 0; layer < 32; layer++)
    for (const kind of KINDS.keys())
      tensors[nameOf(layer, kind)] = [-1, 0, 1].map((x) => x * (10 * layer + kind + 1));
  change(tensors);
  return safetensorsFile(
    Object.fromEntries(
      Object.entries(tensors).map(([name, values]) => [
        name,
        { dtype: "F32", shape: [values.length], data: Float32Array.from(values) },
      ]),
    ),
  );
}

function partsOf({ page }: Kindling) {
  const map = page.getByRole("grid", { name: "Map of the model" });
  return { map, cell: (name: string) => map.getByRole("gridcell", { name: `${name}:` }) };
}

/** Runs the map's code, and then `check` after it. */
async function runInserted(kindling: Kindling, check: string) {
  await kindling.button("Insert the map as code").click();
  await expect(kindling.kernelState).toHaveText("Idle");
  await kindling.run(0);
  await kindling.menu("insertBelow");
  await kindling.typeInto(1, check);
  await kindling.run(1);
  return kindling.output(1);
}

test("a file's map shows a statistic, follows the search and the keys, and opens tensors", async ({
  write,
  launch,
}) => {
  const kindling = await launch(
    write(
      "model.safetensors",
      model((tensors) => (tensors[nameOf(4, 1)][1] = NaN)),
    ),
  );
  const { page, inspector } = kindling;
  const { map, cell } = partsOf(kindling);
  await resize(kindling, 1280, 720);
  await kindling.button("Map").click();
  await expect(map.getByRole("columnheader")).toHaveText([
    "mlp",
    "self_attn",
    "up_proj",
    "k_proj",
    "q_proj",
    "weight",
  ]);
  await expect(cell(nameOf(12, 2))).toHaveText("123");
  await expect(cell(nameOf(4, 1))).toHaveText("NaN");
  await expect(cell("lm_head.weight")).toHaveText("7");

  await page.getByRole("combobox", { name: "Colour by" }).selectOption("Min");
  await cell(nameOf(30, 0)).click();
  await expect(inspector).toContainText("[0] = -301");
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("ArrowDown");
  await expect(inspector).toContainText("[0] = -312");
  for (const each of [cell(nameOf(31, 1)), map.getByRole("columnheader", { name: "k_proj" })])
    await expect(each).toBeInViewport({ ratio: 0.9 });

  await page.getByRole("searchbox", { name: "Search names" }).fill("layers.3 _attn");
  await expect(map.getByRole("gridcell")).toHaveText(["-32", "-33", "-302", "-303", "-312", "-313"]);
  await expect(page.getByRole("img", { name: "Colour bar: -313 to -32" })).toBeVisible();
  await expect(await runInserted(kindling, "map.flatten().tolist().join()")).toContainText(
    "-32,-33,-302,-303,-312,-313",
  );
});

test("a comparison's map tells changed, unchanged, missing, resized and NaN apart", async ({
  write,
  launch,
}) => {
  const kindling = await launch(write("base.safetensors", model()));
  const tuned = model((tensors) => {
    tensors[nameOf(0, 2)] = [-4.5, 0, 4.5];
    tensors[nameOf(1, 1)][0] = NaN;
    delete tensors[nameOf(1, 0)];
    tensors[nameOf(2, 0)].push(5);
    tensors[nameOf(2, 1)][1] = 0.25;
    tensors[nameOf(2, 2)].fill(0);
  });
  await kindling.answerDialogs({ open: [write("tuned.safetensors", tuned)] });
  await kindling.page.getByRole("button", { name: /Compare with/ }).click();
  await expect(kindling.button("Stop comparing")).toBeVisible();
  await kindling.button("Map").click();
  const { cell } = partsOf(kindling);
  await expect(cell(nameOf(0, 2))).toHaveText(/^0\.50*$/);
  await expect(cell(nameOf(0, 1))).toHaveText("=");
  await expect(cell(nameOf(1, 1))).toHaveText("NaN");
  await expect(cell(nameOf(1, 0))).toHaveAccessibleName(/Only in A/);
  await expect(cell(nameOf(2, 0))).toHaveText("±");
  await expect(cell(nameOf(2, 1))).toHaveText("0.00804");
  await kindling.page.getByLabel("atol").fill("0.25");
  await expect(cell(nameOf(2, 1))).toHaveText("=");
  await kindling.button("Swap A and B").click();
  await expect(cell(nameOf(2, 2))).toHaveAccessibleName(/A is all zeros, and \|A−B\| is 32\.52/);
  await kindling.button("Swap A and B").click();
  await cell(nameOf(0, 2)).click();
  await expect(kindling.inspector).toContainText("[0] = 1.5");
  await expect(await runInserted(kindling, "map[:3].flatten().tolist().join()")).toContainText(
    "0,0,0.5,NaN,NaN,0,0,0,1",
  );
});
