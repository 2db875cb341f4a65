// Takes the screenshots in docs/images/: `npm run docs -- --pictures`.
import { expect, testWithOwnApp as test } from "../support/fixtures.ts";
import { markdown, notebookText } from "../support/notebooks.ts";
import { findTheNaN, resize } from "./getting-started.ts";
import { save, SIZE } from "./save.ts";

test("notebook", async ({ write, launch }) => {
  const network = `const { nn } = torch, F = nn.functional;
const radius = torch.rand(600), labels = torch.arange(600) % 3;
const turn = radius * 6 + labels * 2.1;
const x = (radius .* torch.stack([turn.cos(), turn.sin()])).T;
const model = nn.Sequential(nn.Linear(2, 32), nn.Tanh(),
  nn.Linear(32, 32), nn.Tanh(), nn.Linear(32, 3));
const { weight } = model[2];`;
  const training = `const optimizer = torch.optim.Adam(model.parameters(), 0.01);
const curve = plot({ title: "Loss" });
for (const step of progress(300)) {
  optimizer.zeroGrad();
  const loss = F.crossEntropy(model(x), labels);
  loss.backward();
  optimizer.step();
  curve.push(loss);
}`;
  const kindling = await launch(
    write("experiments/spirals.ipynb", notebookText([markdown("# Three spirals"), network, training])),
  );
  await resize(kindling, ...SIZE);
  await kindling.runAll();
  await kindling.inspect("weight");
  await kindling.menu("save");
  await save(kindling, "notebook");
});

test("checkpoint", async ({ open }) => {
  const kindling = await open("");
  await resize(kindling, ...SIZE);
  await findTheNaN(kindling);
  await save(kindling, "checkpoint");
});

test("inspector", async ({ open }) => {
  const kindling =
    await open(`const x = torch.linspace(-7, 7, 5400).float(), y = torch.linspace(-4, 4, 3000).float()[:, null];
const field = (y .* x).sin() .* (-(y ** 2 + x ** 2) / 24).exp();
field[700, 4000] = NaN;
field[2200, 1500] = Infinity;`);
  await resize(kindling, ...SIZE);
  await kindling.run(0);
  await kindling.inspect("field");
  await expect(kindling.inspector.getByRole("grid")).toHaveAttribute("aria-busy", "false");
  await kindling.page.keyboard.press("m");
  await save(kindling, "inspector");
});
