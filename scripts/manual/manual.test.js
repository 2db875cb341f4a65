// Runs the code in the manual, and checks its links. The library's own examples are run by scripts/reference.
import { existsSync, readFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { afterEach, describe, expect, test, vi } from "vitest";
import { setScreen } from "../../app/display/screen.ts";
import { fixture } from "../../app/formats/hdf5/testing/fixtures.ts";
import { present } from "../../app/kernel/runtime/display/present.ts";
import { prepareThread } from "../../app/kernel/runtime/prepare-thread.ts";
import { cells } from "../../app/kernel/testing/cells.ts";
import { torch } from "../../app/library/torch.ts";
import { ALL_COMMANDS, keysOf } from "../../app/protocol/commands.ts";
import { sectionsOf } from "../../app/protocol/manual.ts";
import { folderWith } from "../../app/testing/folder.ts";
import { filesUnder } from "../setup/fingerprint.js";
import { inRoot, root } from "../setup/paths.js";

const inDocs = filesUnder(inRoot("docs")).map((path) => relative(root, path));
const pages = [
  "README.md",
  "CONTRIBUTING.md",
  "CHANGELOG.md",
  ...inDocs.filter((path) => path.endsWith(".md")),
];
const read = (page) => readFileSync(inRoot(page), "utf8");
const blocksOf = (page) => [...read(page).matchAll(/^```ts\n([^]*?)^```/gm)].map(([, code]) => code);

/** Where a page's relative links and pictures lead, from the project's root. */
function linksOf(page) {
  const prose = read(page).replace(/^```[^]*?^```|`[^`\n]*`/gm, "");
  return [...prose.matchAll(/\]\((?!https:)([^)#]*)(#[^)]*)?\)/g)].map(([, path, anchor]) => ({
    file: path ? join(dirname(page), path) : page,
    anchor,
  }));
}

test("every link leads to a file, and to a heading that it has", () => {
  const exists = ({ file, anchor }) =>
    existsSync(inRoot(file)) &&
    (!anchor || sectionsOf("", read(file)).some(({ address }) => address === anchor));
  const links = pages.flatMap((page) => linksOf(page).map((link) => ({ page, ...link })));
  expect(links.length).toBeGreaterThan(100);
  expect(links.filter((link) => !exists(link))).toEqual([]);
});

test("the first page leads to every other, and every picture is used", () => {
  const listed = ["docs/README.md", "docs/reference/library/README.md", "docs/reference/formats.md"].flatMap(
    linksOf,
  );
  const pictures = pages.flatMap(linksOf).filter(({ file }) => !file.endsWith(".md"));
  const reached = [...listed, ...pictures].map(({ file }) => file);
  expect(inDocs.filter((file) => !reached.includes(file))).toEqual(["docs/README.md"]);
});

test("the page of keys has those of every command", () => {
  const page = read("docs/reference/keys.md");
  const has = (keys) => new RegExp(` ${keys.replace(/[+.]/g, "\\$&")}[ ,]`).test(page);
  expect(ALL_COMMANDS.flatMap((command) => keysOf(command) ?? []).filter((keys) => !has(keys))).toEqual([]);
});

test("the architecture fits in 1,800 words", () => {
  expect(read("docs/architecture.md").match(/\S+/g).length).toBeLessThanOrEqual(1800);
});

/** A folder with the files that the pages take a reader to have. */
function readersFolder() {
  const folder = folderWith({
    "prices.csv": "city,price,weight\nOslo,1.5,2\nLima,2.5,4\n",
    "counts.csv": "0,1,2,3\n5,1,7,2\n3,9,4,8\n",
    "arrays.h5": fixture("fixture.h5"),
    "climate.nc": fixture("fixture.nc"),
    "results.mat": fixture("fixture.mat"),
  });
  // Here `import "kindling"` loads a second copy of the library, and this is where the paths of both start.
  process.chdir(folder);
  torch.save({ "fc1.weight": torch.randn(8, 4), "fc1.bias": torch.zeros(8) }, "model.safetensors");
  torch.save(
    { model: { "head.bias": torch.ones(3) }, optimizer: { param_groups: [{ lr: 0.1 }] } },
    "last.pt",
  );
  torch.save(torch.ones(300, 400, 3).byte(), "photo.png");
  return folder;
}

// A page's blocks run in order, as the cells of one notebook. A line that ends in `// => VALUE` must give that value,
// and one that ends in `// throws: TEXT` must throw an error with that text.
describe("the code runs on", () => {
  prepareThread();
  const draw = (value) => present(value, "message");
  setScreen({ show: (value) => (draw(value), draw) });
  afterEach(() => {
    vi.restoreAllMocks();
    process.chdir(root);
  });

  // The code for contributors is Kindling's own source, which is not a cell.
  const skipped = /CONTRIBUTING|architecture|library\/(?!globals)/;
  for (const page of pages.filter((each) => !skipped.test(each) && blocksOf(each).length > 0)) {
    test(page, async () => {
      for (const method of ["log", "warn"]) vi.spyOn(console, method).mockImplementation(() => {});
      torch.manualSeed(1);
      const run = cells(readersFolder());
      for (const code of blocksOf(page).flatMap((block) => block.split(/(?<=\/\/ (?:=>|throws:) .*\n)/))) {
        const [, mark, expected] = /\/\/ (=>|throws:) (.*)\n$/.exec(code) ?? [];
        if (mark === "throws:") {
          await expect(run(code), code).rejects.toThrow(expected);
          continue;
        }
        const value = await run(code);
        if (mark)
          expect(JSON.parse(JSON.stringify(torch.isTensor(value) ? value.tolist() : value)), code).toEqual(
            JSON.parse(expected),
          );
      }
    });
  }
});
