import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterEach, beforeEach, expect, test } from "vitest";
import { withLabels } from "../../formats/labels.ts";
import { torch } from "../../library/torch.ts";
import { summarizeFile } from "./summarize-file.ts";

let folder: string;
beforeEach(() => void (folder = mkdtempSync(join(tmpdir(), "kindling-"))));
afterEach(() => rmSync(folder, { recursive: true }));

function summaryOf(value: unknown, name: string) {
  torch.save(value, join(folder, name));
  return summarizeFile(join(folder, name), {}, true);
}

test("tensors come in the order of saving, also under numbers, with each infinity counted apart", async () => {
  const dump = new Map(
    ["in", 7, "x", 2].map((key) => [key, torch.tensor([NaN, Infinity, -Infinity, -Infinity])]),
  );
  const { tensors } = await summaryOf(dump, "a.pt");
  expect(tensors.map(({ name }) => name)).toEqual(["in", "7", "x", "2"]);
  expect(tensors[0]).toMatchObject({ nan: 1, infinite: 3, positiveInfinite: 1, negativeInfinite: 2 });
});

test("the names of a tensor's dimensions are one attribute", async () => {
  const t = withLabels(torch.ones(2, 3), { dimensions: ["time", "lat"] });
  const { attributes } = await summaryOf({ t }, "a.zarr");
  expect(attributes.filter(({ name }) => name.startsWith("t.__attributes__.__dimensions__"))).toMatchObject([
    { json: '["time","lat"]' },
  ]);
});

test("a model's other files are kept apart from its weights", async () => {
  torch.save({ w: torch.ones(2) }, join(folder, "model.safetensors"));
  torch.save({ moment: torch.tensor([NaN]) }, join(folder, "optimizer.pt"));
  writeFileSync(join(folder, "config.json"), '{"width": 2}');
  expect(await summarizeFile(folder, {}, true)).toMatchObject({
    tensors: [{ name: "w" }],
    files: {
      tensors: [{ name: "__files__.optimizer.pt.moment", nan: 1 }],
      values: [{ name: "__files__.config.json.width", json: "2" }],
    },
  });
});
