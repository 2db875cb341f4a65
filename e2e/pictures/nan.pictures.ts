import { join } from "node:path";
import { expect, testWithOwnApp as test } from "../support/fixtures.ts";
import { resize } from "./getting-started.ts";
import { save, SIZE } from "./save.ts";

test("nan", async ({ open, folder }) => {
  const kindling = await open(`torch.manualSeed(0);
const mask = torch.ones(256, 256).triu(1).bool(), dump = {};
let x = torch.randn(256, 64).float();
for (let layer = 0; layer < 8; layer++) {
  const keep = (name, value) => (dump[\`layers.\${layer}.\${name}\`] = value);
  const heads = (name) => keep(name, x.matmul(torch.randn(64, 64).float() / 8)).view(256, 8, 8).transpose(0, 1);
  const [q, k, v] = ["q_proj", "k_proj", "v_proj"].map(heads);
  const scores = keep("scores", (q.matmul(k.transpose(1, 2)) / 3).maskedFill(mask, -Infinity));
  if (layer === 5) scores[0, 60, 190] = NaN;
  x = keep("output", x + keep("softmax", scores.softmax(-1)).matmul(v).transpose(0, 1).reshape(256, 64) / 4);
}
torch.save(dump, "activations.pt");`);
  const { page, inspector } = kindling;
  await resize(kindling, ...SIZE);
  await kindling.run(0);
  await kindling.answerDialogs({ open: [join(folder, "activations.pt")] });
  await kindling.menu("open");
  await page.getByRole("button", { name: "First NaN" }).click();
  await expect(inspector).toContainText("[0, 60, 190] = NaN");
  for (const key of ["Control+Home", "f"])
    await inspector.locator(".picture [tabindex='0']").first().press(key);
  await save(kindling, "nan");
});
