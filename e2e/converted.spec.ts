import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { unzipSync } from "fflate";
import { expect, test } from "./support/fixtures.ts";

test("a GGUF file is compared with its source", async ({ folder, launch }) => {
  const files = unzipSync(readFileSync(join(import.meta.dirname, "../app/comparison/testing/converted.zip")));
  for (const [name, bytes] of Object.entries(files)) writeFileSync(join(folder, name), bytes);
  const kindling = await launch(join(folder, "llama-q8.gguf"));
  const { page } = kindling;
  await kindling.answerDialogs({ open: [join(folder, "llama.safetensors")] });
  await page.getByRole("button", { name: /Compare with/ }).click();
  await expect(page.getByRole("note", { name: "How the files are compared" })).toContainText("8 pairs");
  await expect(page.getByRole("button", { name: "5 only in one format" })).toBeVisible();
  const row = page.getByRole("row").filter({ hasText: "blk.0.attn_q.weight" });
  await expect(row).toContainText(/Q8_0 → float16\s*0\.00\d/);
  await row.click();
  await expect(page.getByText("blk.0.attn_q.weight → model.layers.0.self_attn.q_proj.weight")).toBeVisible();
});
