import { safetensorsFile } from "../app/formats/testing/files.ts";
import { expect, test } from "./support/fixtures.ts";

function checkpoint(tensors: Record<string, number[]>) {
  const described = Object.entries(tensors).map(([name, values]) => [
    name,
    { dtype: "F32", shape: [values.length / 2, 2], data: Float32Array.from(values) },
  ]);
  return safetensorsFile(Object.fromEntries(described));
}

const BASE = {
  "tokens.weight": [1, 2, 3, 4],
  "h.0.q": [1, 0, 0, 1],
  "h.0.k": [2, 0, 0, 2],
  "h.1.q": [3, 0, 0, 4],
  "h.1.k": [12, 0, 0, 0],
  "h.2.q": [3, 0, 0, 4],
  "h.2.k": [5, 6, 7, 8],
  "norm.gamma": [0.5, 1.25, 0.75, 2],
};

const prefixed = (prefix: string, tensors: Record<string, number[]>) =>
  Object.fromEntries(Object.entries(tensors).map(([name, values]) => [prefix + name, values]));

test("a fine-tuned copy is matched through its prefix, a new name and new tokens", async ({
  write,
  launch,
}) => {
  const { "norm.gamma": norm, ...rest } = BASE;
  const tuned = {
    ...rest,
    "tokens.weight": [1, 2, 3, 4, 9, 9],
    "h.1.q": [3, 0, 0, 4.25],
    "h.2.q": [4, 0, 0, 3],
    "norm.weight": norm,
  };
  const kindling = await launch(write("base/model.safetensors", checkpoint(BASE)));
  const { page, inspector } = kindling;
  const table = page.getByLabel("Differences", { exact: true });
  const names = table.locator(".name");
  const row = (name: string) =>
    table.getByRole("row").filter({ has: page.locator(`.name[title="${name}"]`) });
  const cellsOf = (name: string) => row(name).getByRole("gridcell");

  await kindling.answerDialogs({
    open: [write("tuned/model.safetensors", checkpoint(prefixed("module._orig_mod.", tuned)))],
  });
  await kindling.button("Compare with…").click();
  await expect(page.getByRole("note", { name: "How the files are compared" })).toHaveText(
    '7 pairs matched by name, without "module._orig_mod." in B. 1 renamed tensor found by value. ' +
      "1 resized tensor compared on the overlap.",
  );
  await expect(names.first()).toHaveText("h.2.q");
  await expect(cellsOf("h.2.q")).toHaveText([
    "h.2.q",
    "2 × 2",
    "float32",
    "0.28284",
    "0.96",
    "1",
    "[0, 0]",
    "2 of 4",
  ]);
  await expect(cellsOf("norm.gamma").first()).toHaveText("norm.{gamma → weight}");
  // The squares of A add up to 414.375, and those of A − B to 2.0625.
  await expect(page.getByLabel("Total")).toContainText("8 pairs: |A−B|/|A| 0.070551");

  await kindling.button("Cosine").click();
  await expect(names.first()).toHaveText("h.1.q");
  await kindling.button("Cosine").click();
  await expect(names.first()).toHaveText("h.2.q");

  await row("tokens.weight").click();
  await expect(inspector.locator(".picture-pane > figcaption")).toHaveText([
    /^A: base\/model.safetensors/,
    /^B: tuned\/model.safetensors\[:2\]/,
    /^A − B/,
  ]);
  const difference = inspector.getByRole("group", { name: "Difference" });
  await expect(difference).toContainText(/All 4 elements are equal.*Only the overlap: B is 3 × 2/);

  await page.getByRole("button", { name: "First to differ: h.1.q" }).click();
  await expect(row("h.1.q")).toHaveAttribute("aria-selected", "true");
  await expect(difference).toContainText("1 of 4 outside |A−B|/|A| 0.05");
  await page.getByLabel("atol").fill("0.25");
  await expect(difference).toContainText("0 of 4 outside");
  await expect(page.getByRole("button", { name: "First to differ: h.2.q" })).toBeVisible();
  await expect(kindling.button("1 within the tolerance")).toBeVisible();
  await kindling.button("Close the inspector").click();
  await expect(names).toHaveText(["tokens.weight[:2]", ...Object.keys(BASE).slice(1, -1), /^norm/]);

  await kindling.button("Groups").click();
  // 0.25 over the norm of 3, 4 and 12.
  await expect(cellsOf("1").nth(2)).toHaveText("0.019231");
  await kindling.button("Insert the table as code").click();
  await kindling.runAll();
  await expect(page.getByText(/'h\.1'\W+0\.0192307[^]*'\(all\)'\W+0\.0705505[\d │.]+│ 2 /)).toBeVisible();
});

test("where two prefixes fit, the user chooses", async ({ write, launch }) => {
  const copy = (last: number) => ({ ...BASE, "h.2.q": [3, 0, 0, last] });
  const twins = { ...prefixed("student.", copy(5)), ...prefixed("teacher.", copy(6)) };
  const kindling = await launch(write("base.safetensors", checkpoint(BASE)));
  const { page } = kindling;
  await kindling.answerDialogs({ open: [write("twins.safetensors", checkpoint(twins))] });
  await kindling.button("Compare with…").click();
  await expect(page.getByRole("note", { name: "How the files are compared" })).toContainText(
    "None was matched",
  );
  await page.getByLabel("Prefix to match").selectOption("teacher.");
  await expect(page.getByRole("grid", { name: "Differences" }).getByRole("row").nth(1)).toContainText(
    /h\.2\.q.*float320\.4/,
  );
  await expect(kindling.button("8 only in B")).toBeVisible();
  await kindling.button("Groups").click();
  await expect(page.getByRole("row").filter({ hasText: /^student/ })).toHaveText("student8 membersOnly in B");
});

test("A − B does not take coordinates that are only A's", async ({ open }) => {
  const kindling = await open(`const field = (lat, units) =>
  torch.label(torch.ones(2, 2), { dims: ["lat", "lon"], coords: { lat, lon: [170, 175] }, units });
const a = field([-60, 60], "K"), b = field([60, -60], "degC");`);
  await kindling.run(0);
  await kindling.inspect("a");
  await kindling.inspector.getByRole("combobox", { name: "Compare with" }).selectOption("b");
  await expect(kindling.inspector.getByRole("note")).toHaveText(
    "A and B have other coordinates along lat. They are compared by position. A is in K, and B in degC.",
  );
  const panes = kindling.inspector.locator(".picture-pane");
  await expect(panes.first()).toContainText("lat -60, lon 170");
  await expect(panes.last()).toContainText("lon 170");
  await expect(panes.last()).not.toContainText("lat -60");
});
