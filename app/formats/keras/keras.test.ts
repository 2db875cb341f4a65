import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { beforeEach, expect, test } from "vitest";
import { torch } from "../../library/torch.ts";
import { Source } from "../io/source.ts";
import { leavesOf } from "../members.ts";
import { inFolder, loaded, plainly } from "../testing/folder.ts";
import { expectToSurviveDamage } from "../testing/mutation.ts";
import { ZipArchive } from "../zip/archive.ts";

const archive = new ZipArchive(Source.ofBuffer(readFileSync(new URL("testing/models.zip", import.meta.url))));
const fixture = (name) => archive.use(name, (entry) => entry.head(entry.size));
beforeEach(() => archive.names.forEach((name) => writeFileSync(inFolder(name), fixture(name))));

const weightsIn = (name) =>
  Object.fromEntries(leavesOf(torch.load(name)).map(([key, value]) => [key, plainly(value)]));

const FIRST = {
  "layers.dense.vars.0": ["float32", [2, 3], torch.arange(6).reshape(2, 3).tolist()],
  "layers.dense.vars.1": ["float32", [3], [10, 11, 12]],
};
const BOTH = {
  ...FIRST,
  "layers.dense_1.vars.0": ["bfloat16", [3, 2], torch.arange(20, 26).reshape(3, 2).tolist()],
  "layers.dense_1.vars.1": ["bfloat16", [2], [30, 31]],
};

test.each(["model.keras", "whole.weights.h5", "model.weights.json"])("%s has each weight by name", (name) => {
  expect(weightsIn(name)).toEqual(BOTH);
  expect(torch.load(name).layers.dense.vars.__attributes__.name).toBe("first");
});

test("weights in an .npz have the same names", () => expect(weightsIn("npz.keras")).toEqual(FIRST));

test("shards may lie in an archive", () => {
  writeFileSync(inFolder("a.keras"), readFileSync(new URL("testing/models.zip", import.meta.url)));
  expect(weightsIn("a.keras")).toEqual(BOTH);
});

test("an archive's config and metadata", () => {
  const { config, keras_version: version } = torch.load("model.keras").__metadata__;
  expect([JSON.parse(config).class_name, version[0]]).toEqual(["Sequential", "3"]);
});

test("what is missing is named", () => {
  rmSync(inFolder("model_00001.weights.h5"));
  expect(() => torch.load("model.weights.json")).toThrow(/missing.*model_00001/);
  writeFileSync(inFolder("model_00001.weights.h5"), fixture("model_00000.weights.h5"));
  expect(() => torch.load("model.weights.json")).toThrow(/lacks|two of its shards/);
  const renamed = fixture("model.keras")
    .toString("latin1")
    .replaceAll("model.weights.h5", "model.weights.xx");
  expect(() => loaded("a.keras", Buffer.from(renamed, "latin1"))).toThrow('no entry "model.weights.h5"');
  expect(() => loaded("a.keras", "text")).toThrow("neither a zip archive nor HDF5");
});

test.each(["model.keras", "model.weights.json"])("a damaged %s gives values or a clean error", (name) => {
  expectToSurviveDamage(name, fixture(name), { runs: 60 });
});
