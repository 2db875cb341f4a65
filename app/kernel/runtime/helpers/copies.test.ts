// A copy that a cell makes of loaded values is saved as its original would be.
import { readFileSync, writeFileSync } from "node:fs";
import { expect, test, vi } from "vitest";
import { fixture, inFolder, loaded, saved } from "../../../formats/testing/folder.ts";
import { membersInPython } from "../../../formats/testing/pickles.ts";
import { torch } from "../../../library/torch.ts";
import { evaluate } from "../../testing/cells.ts";
import { structuredClone } from "../structured-clone.ts";

vi.spyOn(console, "warn").mockImplementation(() => {});
vi.stubGlobal("structuredClone", structuredClone);

const text = (word) => `X${String.fromCharCode(word.length)}\0\0\0${word}`;
const ONE = "G\x3f\xf0\0\0\0\0\0\0";
const dictionary = (...parts) => `}(${parts.join("")}u`;
const SCALARS = dictionary(
  ...[text("labels"), dictionary(text("1"), text("b"), text("0"), text("a"))],
  ...[text("settings"), dictionary(text("lr"), ONE, text("dtype"), "ctorch\nfloat16\n")],
  ...[text("more"), dictionary(text("decay"), ONE, text("lr"), "K\x03")],
  ...[text("rates"), `](${ONE}${ONE}e`],
);
writeFileSync(inFolder("scalars.pt"), Buffer.from(`\x80\x02${SCALARS}.`, "latin1"));
writeFileSync(inFolder("training.pt"), fixture("training.pt"));

const SETTINGS = '"lr": 1.0, "dtype": torch.float16';

test.each([
  ["{ ...c.labels }", '{"1": "b", "0": "a"}'],
  ["{ ...c.labels, 2: 'c' }", '{"1": "b", "0": "a", "2": "c"}'],
  ["{ ...c.settings, steps: 2 }", `{${SETTINGS}, "steps": 2}`],
  ["{ ...{ ...c.settings, lr: 2 } }", '{"lr": 2.0, "dtype": torch.float16}'],
  ["{ ...c.settings, ...c.more }", '{"lr": 3, "dtype": torch.float16, "decay": 1.0}'],
  ["Object.assign({}, c.more, c.settings)", `{"decay": 1.0, ${SETTINGS}}`],
  ["Object.assign(c.more, c.settings)", `{"decay": 1.0, ${SETTINGS}}`],
  ["(() => { const { dtype, ...rest } = c.settings; return rest })()", '{"lr": 1.0}'],
  ["others", '{"lr": 1.0}'],
  ["Object.fromEntries(Object.entries(c.labels).filter(([key]) => key > 0))", '{"1": "b"}'],
  ["Object.fromEntries(Object.keys(c.labels).map((key, index) => [index + 5, key]))", '{5: "0", 6: "1"}'],
  ["structuredClone(c.settings)", `{${SETTINGS}}`],
  ["[...c.rates, 2]", "[1.0, 1.0, 2.0]"],
  ["{ ...t.order }", '{5: "a", 1: "b", "z": 0, "3": 1.0}'],
  ["{ ...t.scheduler.milestones }", "collections.Counter({5: 1, 3: 2})"],
  [
    "{ ...t.arguments, betas: 0, ...c.settings }",
    `new argparse.Namespace() with {"rate": 1.0, "betas": 0, ${SETTINGS}}`,
  ],
  ["{ lr: c.settings.lr }", '{"lr": 1}'],
])("%s", async (code, expected) => {
  await evaluate(`const c = torch.load("scalars.pt"), t = torch.load("training.pt");
    const { dtype, ...others } = c.settings;
    torch.save({ copy: ${code} }, "out.pt")`);
  expect(membersInPython(readFileSync(inFolder("out.pt"))).copy).toBe(expected);
});

test("a copy's floats are floats in a flat format", async () => {
  await evaluate(`torch.save({ ...torch.load("scalars.pt").more }, "out.npz")`);
  const { decay, lr } = torch.load("out.npz");
  expect([decay.dtype, lr.dtype]).toEqual(["float64", "int64"]);
});

test.each([
  "{ ...m, w: m.w.mul(2) }",
  "Object.fromEntries(Object.entries(m).map(([name, tensor]) => ['model.' + name, tensor.half()]))",
])("%s keeps the metadata", async (code) => {
  loaded("in.safetensors", saved("in.safetensors", { w: torch.ones(1) }, { metadata: { alpha: "16" } }));
  const keys = await evaluate(`const m = torch.load("in.safetensors"), copy = ${code};
    for (const name of ["out.safetensors", "out.pt"]) torch.save(copy, name);
    Reflect.ownKeys(copy)`);
  expect(keys).toHaveLength(1);
  for (const name of ["out.safetensors", "out.pt"])
    expect(torch.load(name).__metadata__).toEqual({ alpha: "16" });
});
