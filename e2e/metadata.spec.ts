import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { expect, test } from "./support/fixtures.ts";

const WRITE = `for (const [name, count] of [["a", 7], ["b", 8]]) {
  const metadata = { tags: "x".repeat(3000) + " cats: " + count + " end", ...(name == "a" && { alpha: "16" }) };
  torch.save({ w: torch.ones(2), step: torch.tensor(count) }, name + ".safetensors", { metadata });
}`;

test("long metadata can be read whole, and a comparison shows where it differs", async ({
  folder,
  write,
  launch,
}) => {
  execFileSync(process.execPath, [
    join(import.meta.dirname, "../app/cli/kindling.js"),
    "run",
    write("make.ts", WRITE),
  ]);
  const kindling = await launch(join(folder, "a.safetensors"));
  const { page } = kindling;
  await page.getByRole("treegrid").getByText("tags", { exact: true }).click();
  await expect(page.locator(".full-text")).toContainText("x cats: 7 end");
  await kindling.answerDialogs({ open: [join(folder, "b.safetensors")] });
  await page.getByRole("button", { name: /Compare with/ }).click();
  const row = (name: string) => page.getByRole("row").filter({ hasText: name });
  await expect(row("tags")).toContainText(/cats: 7 end → ….*cats: 8 end/);
  await expect(row("step")).toContainText("7 → 8");
  await expect(row("alpha")).toContainText("Only in A: '16'");
});
