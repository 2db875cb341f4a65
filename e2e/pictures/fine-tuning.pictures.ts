// Takes the picture of docs/guides/fine-tuning.md.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { expect, testWithOwnApp as test } from "../support/fixtures.ts";
import { resize } from "./getting-started.ts";
import { save, SIZE } from "./save.ts";

const MAKE = `torch.manualSeed(0);
const base = {}, tuned = {};
const add = (name, x, change = 0, newName = name) => {
  base[name] = x.float();
  tuned["module." + newName] = x.add(torch.randn(x.shape).mul(change)).float();
};
const random = (...shape) => torch.randn(shape).mul(0.02);
add("embed.weight", random(32000, 64));
tuned["module.embed.weight"] = torch.cat([base["embed.weight"], random(8, 64).float()]);
for (let layer = 0; layer < 8; layer++) {
  const [name, change] = ["layers." + layer, Math.max(0, layer - 2) * 2e-4];
  for (const kind of "qkv") add(name + ".attn." + kind + ".weight", random(64, 64), kind === "k" ? change / 3 : change);
  add(name + ".mlp.weight", random(256, 64), change / 2);
  add(name + ".norm.gamma", random(64).add(0.3), change, name + ".norm.weight");
}
add("head.weight", random(10, 64), 1.5e-3);
torch.save(base, import.meta.dirname + "/base.safetensors");
torch.save(tuned, import.meta.dirname + "/tuned.safetensors");`;

test("fine-tuning", async ({ folder, write, launch }) => {
  execFileSync(process.execPath, [
    join(import.meta.dirname, "../../app/cli/kindling.js"),
    "run",
    write("make.ts", MAKE),
  ]);
  const kindling = await launch(join(folder, "base.safetensors"));
  const { page } = kindling;
  await resize(kindling, ...SIZE);
  await kindling.answerDialogs({ open: [join(folder, "tuned.safetensors")] });
  await kindling.button("Compare with…").click();
  await kindling.button("Groups").click();
  await expect(page.getByLabel("Total")).toContainText("42 pairs:");
  for (const name of ["3", "attn"]) await page.getByTitle(name, { exact: true }).click();
  await save(kindling, "fine-tuning");
});
