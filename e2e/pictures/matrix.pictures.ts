// The pictures of docs/guides/model-map.md and docs/guides/matrices.md.
import { expect, testWithOwnApp as test } from "../support/fixtures.ts";
import type { Kindling } from "../support/kindling.ts";
import { resize } from "./getting-started.ts";
import { save, SIZE } from "./save.ts";

/** Saves the `base` and `tuned` that the first cell makes, and compares them. */
async function compare(kindling: Kindling, folder: string) {
  await resize(kindling, ...SIZE);
  await kindling.runAll();
  await kindling.openLater(folder, ["base.safetensors"]);
  await kindling.answerDialogs({ open: [`${folder}/tuned.safetensors`] });
  await kindling.page.getByRole("button", { name: /Compare with/ }).click();
  await expect(kindling.button("Stop comparing")).toBeVisible();
}

const SAVE = 'torch.save(base, "base.safetensors");\ntorch.save(tuned, "tuned.safetensors");';

test("model-map", async ({ open, folder }) => {
  const kindling = await open(
    `torch.manualSeed(0);
const base = {}, tuned = {};
function add(name, change) {
  base[name] = torch.randn(64, 64) * 0.02;
  tuned[name] = base[name] + torch.randn(64, 64) * change * Math.exp(torch.randn(1).item() / 4);
}
for (const name of ["model.embed_tokens", "model.norm", "lm_head"]) add(name + ".weight", 0);
for (let layer = 0; layer < 28; layer++) {
  for (const kind of ["input_layernorm", "post_attention_layernorm", "mlp.gate_proj", "mlp.up_proj", "mlp.down_proj"])
    add(\`model.layers.\${layer}.\${kind}.weight\`, 0);
  for (const [kind, change] of Object.entries({ q: 2e-5, k: 0, v: 1e-5, o: 0 }))
    add(\`model.layers.\${layer}.self_attn.\${kind}_proj.weight\`, change * (layer + 4));
}`,
    SAVE,
  );
  await compare(kindling, folder);
  await kindling.button("Map").click();
  await save(kindling, "model-map");
});

test("matrices", async ({ open, folder }) => {
  const kindling = await open(
    `torch.manualSeed(0);
const weight = torch.randn(1024, 1024) * 0.02;
const up = torch.randn(1024, 8) .* torch.linspace(1, 0.4, 8);
up[300] *= 12;
up[700:712] = 0;
const base = { weight: weight.bfloat16() };
const tuned = { weight: (base.weight.double() + up.matmul(torch.randn(8, 1024)) * 1e-4).bfloat16() };`,
    SAVE,
  );
  await compare(kindling, folder);
  await kindling.button("Matrix").click();
  await expect(kindling.inspector).toContainText("Effective rank");
  await save(kindling, "matrices");
});
