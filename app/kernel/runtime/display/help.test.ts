import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { setScreen } from "../../../display/screen.ts";
import { torch } from "../../../library/torch.ts";
import { prepareThread } from "../prepare-thread.ts";
import { help } from "./help.ts";
import { present } from "./present.ts";

const { nn, optim } = torch;
prepareThread();

function about(...subject) {
  let output;
  setScreen({ show: (value) => void ({ output } = present(value, "message")) });
  help(...subject);
  return output;
}

/** The first name of each entry that is shown. */
const found = (...subject) => about(...subject).source.match(/(?<=^### .*\n\n`)[\w.]+/gm);

test("an entry is Markdown for the window, and plain text for a terminal", () => {
  const { source, text } = about(torch.quantile);
  expect(source).toMatch(/^### \[quantile\]\(reductions.md#quantile\)\n\n`torch.quantile\(input, q, /);
  expect(text).toMatch(
    /^quantile\n\ntorch.quantile\(input, q, .*\n\nThe value below.*\n\ntorch.tensor.* \/\/ \[2.5, 4\]$/,
  );
  expect(about(torch.load).text).toMatch(/ Formats describes /);
});

test("functions, methods, classes and instances are known by identity", () => {
  class Net extends nn.Module {}
  const layer = nn.Linear(2, 2);
  const optimizer = optim.Adam(layer.parameters());
  const cases = [
    [torch.ones(1).add_, "torch.add"],
    [torch.ones(1).tolist, "x.tolist"],
    [torch.ones(1).storage().tolist, "storage.tolist"],
    [torch.linalg.matmul, "torch.matmul"],
    [torch.ones(1), "torch.Tensor"],
    [nn.Linear, "torch.nn.Linear"],
    [layer, "torch.nn.Linear"],
    [layer.stateDict, "module.stateDict"],
    [Net, "torch.nn.Module"],
    [new Net(), "torch.nn.Module"],
    [optimizer, "torch.optim.Adam"],
    [optimizer.step, "optimizer.step"],
    [optim.lrScheduler.LinearLR(optimizer).step, "scheduler.step"],
    [nn.Sequential(layer).slice, "sequential.slice"],
    [nn.ModuleList().append, "list.append"],
    [globalThis.plot, "plot"],
  ];
  expect(cases.map(([value]) => found(value))).toEqual(cases.map(([, name]) => [name]));
  expect(found()).toEqual(["help"]);
});

test("every name in the reference's index has an entry", () => {
  const index = readFileSync(
    new URL("../../../../docs/reference/library/README.md", import.meta.url),
    "utf8",
  );
  const names = new Set(index.match(/(?<=^\|.* `)\w+/gm));
  expect(names.size).toBeGreaterThan(500);
  expect([...names].filter((name) => !about(name).source.startsWith("### "))).toEqual([]);
});

test("a name may be short, or spelt as in Python", () => {
  expect(found("nn.Linear")).toEqual(["torch.nn.Linear"]);
  expect(found("masked_fill_")).toEqual(["torch.maskedFill"]);
  expect(found("Tensor.sum")).toEqual(["torch.sum"]);
  expect(found("F.cross_entropy")).toEqual(["torch.nn.functional.crossEntropy"]);
  expect(found("step")).toEqual(["optimizer.step", "scheduler.step"]);
  expect(about("chol").text).toMatch(/^No entry .* torch.linalg.cholesky/);
  expect(about(torch.float32).source).toContain("language.md#element-types");
});

test("a namespace lists its members", () => {
  expect(about(torch.linalg).text).toMatch(/^torch.linalg\n\n.*\bsvd\b/);
  expect(about("linalg")).toEqual(about(torch.linalg));
  expect(about(torch).source).toContain("(reductions.md#quantile)");
});

test("anything else is told what help takes", () => {
  const others = [
    null,
    undefined,
    3,
    "",
    "_",
    "[x](y)",
    {},
    [],
    Object.create(null),
    Math.max,
    function sum() {},
  ];
  for (const value of others) expect(about(value).text).toMatch(/^The reference has no entry for that/);
});
