import { convertIndexedToRgb, decode } from "fast-png";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { torch } from "../../library/torch.ts";
import { folderWith } from "../../testing/folder.ts";
import { plot } from "../plots.ts";
import { figureOf } from "../testing/screen.ts";
import { thumbnailOf } from "../thumbnail.ts";
import { pictureOf } from "./pictures.ts";

const launcher = join(import.meta.dirname, "../../cli/kindling.js");

function colourCounts(base64) {
  const bytes = Buffer.from(convertIndexedToRgb(decode(Buffer.from(base64, "base64"))));
  const counts = {};
  for (const colour of bytes.toString("hex").match(/.{6}/g)) counts[colour] = (counts[colour] ?? 0) + 1;
  return counts;
}

test("`kindling run --output` stores small pictures of the values as they were, in the same bytes each time", () => {
  const sources = [
    "torch.manualSeed(1); const m = torch.rand(100, 100); m[3, 4] = NaN; m",
    "m.fill_(0); plot(torch.randn(100_000)); scatter(torch.randn(50_000, 2)); hist(torch.randn(999)); imshow([[0, 1]])",
    "torch.ones(3, 3)",
    "process.exit()",
  ];
  const cells = sources.map((source, id) => ({
    cell_type: "code",
    id: `c${id}`,
    metadata: {},
    source,
    outputs: [],
    execution_count: null,
  }));
  const cwd = folderWith({
    "in.ipynb": JSON.stringify({ nbformat: 4, nbformat_minor: 5, metadata: {}, cells }),
  });
  const [first, second] = ["a.ipynb", "b.ipynb"].map((name) => {
    spawnSync(process.execPath, [launcher, "run", "in.ipynb", "--output", name], { cwd });
    return readFileSync(join(cwd, name), "utf8");
  });
  expect(second).toBe(first);

  const [[matrix], [line, dots, bars, image], [small]] = JSON.parse(first).cells.map(({ outputs }) =>
    outputs.map(({ data }) => data?.["image/png"]),
  );
  expect(small).toBeUndefined();
  expect(colourCounts(matrix)["ff1fd6"]).toBe(1 + 8 * 8);
  expect(Object.keys(colourCounts(matrix)).length).toBeGreaterThan(200);
  expect(colourCounts(line)["3f8fe4"]).toBeGreaterThan(50_000);
  expect(colourCounts(image)["fde725"]).toBeGreaterThanOrEqual(280 * 280);
  for (const png of [matrix, line, dots, bars, image]) {
    expect(colourCounts(png).ffffff).toBeGreaterThan(1000);
    expect(png.length).toBeLessThan(40_000);
  }
}, 60_000);

test("a label is drawn as text, whatever it holds", async () => {
  const draw = (title) => pictureOf(figureOf(plot([1, 2], { title })));
  const marked = colourCounts(await draw('</text><rect width="99" height="99" fill="red"/>&\0\ud800'));
  expect(marked.ff0000).toBeUndefined();
  expect(await draw("a")).not.toBe(await draw("b"));
});

test("a matrix of any size has a small thumbnail", () => {
  const { figure } = thumbnailOf(torch.zeros(1, 64).expand(1e9, 64));
  expect(figure).toMatchObject({ view: { shape: [192, 32] }, steps: [5_208_334, 2] });
});
