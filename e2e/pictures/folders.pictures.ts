import { join } from "node:path";
import { expect, testWithOwnApp as test } from "../support/fixtures.ts";
import { resize } from "./getting-started.ts";
import { save, SIZE } from "./save.ts";

test("folders", async ({ open, write, folder }) => {
  const config = { model_type: "llama", hidden_size: 64, num_hidden_layers: 4, vocab_size: 512 };
  for (const name of ["base", "tuned"]) write(`work/${name}/config.json`, JSON.stringify(config));
  write("work/activations/notes.md", "");
  const kindling = await open(`torch.manualSeed(0);
const weights = { "model.embed_tokens.weight": torch.randn(512, 64).float() };
for (let layer = 0; layer < 4; layer++) {
  for (const name of ["self_attn.q_proj", "mlp.up_proj"])
    weights[\`model.layers.\${layer}.\${name}.weight\`] = (torch.randn(64, 64) / 8).float();
  torch.save(torch.randn(16, 64), \`work/activations/layer_\${layer}.npy\`);
}
for (const name of ["base", "tuned"]) torch.save(weights, \`work/\${name}/model.safetensors\`, { maxShardSize: 150000 });`);
  const { page, files } = kindling;
  await resize(kindling, ...SIZE);
  await kindling.run(0);
  await kindling.menu("save");
  await kindling.openLater(folder, [join(folder, "work")]);
  await files.getByText("activations").click();
  await files.getByText("base").click();
  await expect(page.getByText(join(folder, "work/base"))).toBeVisible();
  await page.getByRole("row").filter({ hasText: "config.json" }).click();
  await files.getByText("tuned").click({ button: "right" });
  await save(kindling, "folders");
});
