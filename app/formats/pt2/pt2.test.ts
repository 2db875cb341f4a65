// On files from testing/make-files.py.
import { unzipSync, zipSync } from "fflate";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { torch } from "../../library/torch.ts";
import { loaded, plainly, saved } from "../testing/folder.ts";
import { expectToSurviveDamage } from "../testing/mutation.ts";

vi.spyOn(console, "warn").mockImplementation(() => {});

const bytesOf = (name) => readFileSync(join(import.meta.dirname, "testing", name));
const ENTRIES = unzipSync(bytesOf("pytorch-2.14.pt2"));
const entryNamed = (end) => Object.keys(ENTRIES).find((name) => name.endsWith(end));
const withEntry = (end, bytes) => zipSync({ ...ENTRIES, [entryNamed(end)]: bytes }, { level: 0 });

// prettier-ignore
const MODEL = {
  "first.weight": ["float32", [2, 3], [[0, 1, 2], [3, 4, 5]]],
  tied: ["float32", [2, 3], [[0, 1, 2], [3, 4, 5]]],
  whole: ["int16", [2, 3], [[0, 1, 2], [3, 4, 5]]],
  column: ["int16", [2], [1, 4]],
  passing: ["bfloat16", [], 1.5],
  constant: ["bool", [2], [true, false]],
};

test.each(["pytorch-2.14.pt2", "pytorch-2.8.pt2", "pytorch-2.5.pt2"])(
  "%s gives its members, which share as they did",
  (name) => {
    const model = loaded("model.bin", bytesOf(name));
    expect(plainly(model)).toEqual(MODEL);
    model.tied.fill_(7);
    model.column.fill_(9);
    expect([model["first.weight"].sum().item(), model.whole.sum().item()]).toEqual([42, 28]);
  },
);

test("several models come under their names", () => {
  const models = loaded("a.pt2", bytesOf("two-models.pt2"));
  expect(plainly(models)).toEqual({ encoder: MODEL, decoder: { weight: ["float32", [1], [0.25]] } });
});

test("a weight with no values is unread, and one with too few is refused", () => {
  expect(loaded("a.pt2", withEntry("weight_0", new Uint8Array())).tied.__unread__).toContain("no values");
  expect(() => loaded("a.pt2", withEntry("weight_0", new Uint8Array(8)))).toThrow(
    /in its "(tied|first.weight)"/,
  );
});

test("AOTInductor's weights are read if they are beside its library", () => {
  const library = { "m/data/aotinductor/model/a.so": new Uint8Array(1) };
  expect(() => loaded("a.pt2", zipSync(library))).toThrow("torch.export.save");
  const archive = zipSync({
    ...library,
    "m/data/aotinductor/model/weights_config.json": Buffer.from('{"w": ["weight_0", [2], [2], 1]}'),
    "m/data/weights/weight_0": saved("a.pt", torch.arange(4)),
  });
  expect(loaded("a.pt2", archive).w.tolist()).toEqual([1, 3]);
});

test("damage to the list of weights is survived", () => {
  const name = "weights_config.json";
  expectToSurviveDamage("a.pt2", ENTRIES[entryNamed(name)], { pack: (bytes) => withEntry(name, bytes) });
});
