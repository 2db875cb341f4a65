// Runs the examples in the JSDoc, and checks that docs/reference/library/ is current. `npm run docs` rewrites it.
import { afterEach, describe, expect, test } from "vitest";
import * as globals from "../../app/kernel/runtime/globals.ts";
import { evaluate } from "../../app/kernel/testing/cells.ts";
import { torch } from "../../app/library/torch.ts";
import { pages as contents } from "./contents.js";
import { entriesOf } from "./entries.js";
import { indexText, pageText } from "./markdown.js";

const namespaces = {
  "": globals,
  torch,
  "torch.linalg": torch.linalg,
  "torch.autograd": torch.autograd,
  "torch.nn": torch.nn,
  "torch.nn.init": torch.nn.init,
  "torch.nn.functional": torch.nn.functional,
  "torch.nn.utils": torch.nn.utils,
  "torch.optim": torch.optim,
  "torch.optim.lrScheduler": torch.optim.lrScheduler,
  "torch.cuda": torch.cuda,
};
const withEntries = async (section) => ({ ...section, entries: await entriesOf(section, namespaces) });
const pages = await Promise.all(
  contents.map(async (page) => ({ ...page, sections: await Promise.all(page.sections.map(withEntries)) })),
);
const entriesOn = ({ sections }) => sections.flatMap((section) => section.entries);
const entries = pages.flatMap(entriesOn);

test("the pages are current", async () => {
  await expect(indexText(pages)).toMatchFileSnapshot("../../docs/reference/library/README.md");
  for (const page of pages)
    await expect(pageText(page)).toMatchFileSnapshot(`../../docs/reference/library/${page.name}.md`);
});

test("every function and method is on a page", () => {
  const documented = new Set(entries.flatMap(({ calls }) => calls.map((call) => call.split("(")[0])));
  const functions = Object.entries(namespaces).flatMap(([prefix, names]) =>
    Object.keys(names).flatMap((name) =>
      typeof names[name] === "function" ? [prefix ? `${prefix}.${name}` : name] : [],
    ),
  );
  const methods = Object.getOwnPropertyNames(torch.Tensor.prototype).map((name) => `x.${name}`);
  expect([...functions, ...methods].filter((name) => !documented.has(name))).toEqual([
    "torch.linalg.matmul",
    "x.constructor",
    "x.memory",
    "x.offset",
    "x.sizes",
    "x.strides",
  ]);
});

/** The value as plain data, with each number that is within 1e-4 of the expected one replaced by it. */
function comparable(value, expected) {
  if (torch.isTensor(value)) return comparable(value.tolist(), expected);
  if (Array.isArray(value)) return Array.from(value, (item, index) => comparable(item, expected?.[index]));
  return typeof value === "number" && typeof expected === "number" && Math.abs(value - expected) <= 1e-4
    ? expected
    : value;
}

test("only a number passes for a number", () => {
  const pairs = [
    [2, [2]],
    [1, true],
    [0, null],
    [2, "2"],
    [2.00001, 2],
  ];
  expect(pairs.map(([value, expected]) => comparable(value, expected))).toEqual([2, 1, 0, 2, 2]);
});

describe("the example", () => {
  const threads = torch.getNumThreads();
  afterEach(() => {
    torch.setNumThreads(threads);
    torch.setDefaultDtype("float64");
    torch.detectNonFinite(false);
  });
  // Those of the globals have no value to expect. They run with the manual's other code.
  for (const { code, expected } of pages
    .filter(({ name }) => name !== "globals")
    .flatMap(entriesOn)
    .flatMap(({ examples }) => examples)) {
    test(code, async () => {
      torch.manualSeed(1);
      const wanted = await evaluate(`(${expected})`);
      expect(comparable(await evaluate(code), wanted)).toEqual(wanted);
    });
  }
});
