import { readdirSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { expect, testWithOwnApp as test } from "../support/fixtures.ts";
import { resize } from "./getting-started.ts";
import { save, SIZE } from "./save.ts";

const TRAINING = `import { mkdirSync } from "node:fs";
mkdirSync(\`\${import.meta.dirname}/run\`);
torch.manualSeed(1);
const { nn } = torch;
const x = torch.randn(512, 96), labels = (x[:, :4] .* x[:, 40:44]).argmax(1);
const model = nn.Sequential(nn.Linear(96, 64), nn.ReLU(), nn.Linear(64, 64), nn.ReLU(), nn.Linear(64, 4));
const optimizer = torch.optim.Adam(model.parameters(), 0.001);
for (let step = 0; step <= 300; step++) {
  optimizer.zeroGrad();
  const loss = nn.functional.crossEntropy(model(x), labels);
  loss.backward();
  optimizer.step();
  if (step % (step < 100 ? 10 : 25) === 0)
    torch.save({ model: model.stateDict(), step, loss: loss.item() }, \`run/step_\${step}.pt\`);
}`;

test("series", async ({ open, folder }) => {
  const kindling = await open(TRAINING);
  const { page } = kindling;
  await resize(kindling, ...SIZE);
  await kindling.run(0);
  for (const name of readdirSync(join(folder, "run"))) utimesSync(join(folder, "run", name), 1.7e9, 1.7e9);
  await kindling.openLater(folder, ["run/step_80.pt"]);
  await kindling.button("Plot").click();
  await page.getByRole("treegrid").getByText("weight").first().click();
  await page.getByLabel("Measure").selectOption("Relative distance from the first");
  await expect(page.getByRole("application")).toHaveAttribute("aria-busy", "false");
  await save(kindling, "series");
});
