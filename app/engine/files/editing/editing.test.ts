import {
  appendFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  truncateSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { crc32, gunzipSync, gzipSync } from "node:zlib";
import { expect, onTestFinished, test } from "vitest";
import { temporaryFolder } from "../../../../scripts/testing/folder.js";
import { diffFiles } from "../../../comparison/checkpoints.ts";
import { warningsOf } from "../../../formats/io/progress.ts";
import { Source } from "../../../formats/io/source.ts";
import { npyFile, safetensorsFile } from "../../../formats/testing/files.ts";
import { readDirectory } from "../../../formats/zip/directory.ts";
import { torch } from "../../../library/torch.ts";
import { readTile } from "../../../torch/inspect.ts";
import { LiveFile } from "../live-file.ts";

const PATIENCE = { timeout: 30_000 };
const fixture = (name: string) => join(import.meta.dirname, "../../../formats", name);
const floats = (...values: number[]) => ({
  dtype: "F32",
  shape: [values.length],
  data: Float32Array.from(values),
});

async function opened(path: string, recovered = []) {
  let [last, contents] = [undefined, undefined];
  const file = new LiveFile(path, (event) => ([last, contents] = [event, event.contents ?? contents]));
  onTestFinished(() => file.close());
  file.start();
  file.edits.restore(recovered);
  const phase = (expected: string) => expect.poll(() => last.status.phase, PATIENCE).toBe(expected);
  await phase("ready");
  const members = () => JSON.parse(contents.inventory).members;
  const member = (name: string) => members().find((each) => each.name === name);
  const edit = (name: string, edit, isAgreed = false) =>
    file.edits.edit({ accessor: member(name).accessor, edit, isAgreed });
  return {
    edits: file.edits,
    event: () => last,
    warnings: () => contents.warnings,
    phase,
    members,
    edit,
    put: (name: string, picks: number[], value: number, isAgreed?: boolean) =>
      edit(name, { kind: "write", picks, values: Float64Array.of(value) }, isAgreed),
    set: (name: string, text: string) => edit(name, { kind: "set", text }),
    values: async (name: string) => [...(await readTile(member(name).view))],
    edited: () => last.edits.members.flatMap(({ name, isEdited }) => (isEdited ? name : [])),
    async save(to: string) {
      expect(await file.edits.save(to, false)).toHaveProperty("result");
      return to;
    },
  };
}

async function differences(a: string, b: string) {
  let pending;
  warningsOf(() => (pending = diffFiles([a, b], [{}, {}])));
  const compared = await pending;
  return compared
    .flatMap(({ name, verdicts: [first] }) => (["same", "uncompared"].includes(first) ? [] : name))
    .sort();
}

function changedBytes(a: Buffer, b: Buffer) {
  expect(b.length).toBe(a.length);
  return a.filter((byte, index) => byte !== b[index]).length;
}

test.each([
  "testing/legacy.pt",
  "testing/frozen.pt",
  "gguf/testing/small.gguf",
  "gguf/testing/written-big.gguf",
  "onnx/testing/nested.onnx",
  "hdf5/testing/fixture.h5.gz",
  "nifti/testing/qform.nii.gz",
])("an edit of %s changes one element's bytes, and its checksums", async (name) => {
  const { write } = temporaryFolder();
  const stored = readFileSync(fixture(name));
  const path = write(
    name
      .replace(/\.h5\.gz$/, ".h5")
      .split("/")
      .at(-1),
    name.endsWith("h5.gz") ? gunzipSync(stored) : stored,
  );
  const tab = await opened(path);
  const candidates = tab
    .members()
    .filter(
      ({ view, storedAs }) =>
        view?.shape[0] > 0 && !storedAs?.isElementType && /^(float32|int16)$/.test(view.dtype),
    );
  const [target] = candidates.filter(({ storedAs }) => !storedAs || name.endsWith("nii.gz"));
  const index = target.view.shape.map((size) => size - 1);
  expect(await tab.put(target.name, index, 77)).toEqual({ result: 1 });
  const edited = tab.edited().sort();
  const saved = await tab.save((await tab.edits.planSave()).suggestedPath);

  const [before, after] = [path, saved].map((each) =>
    each.endsWith(".gz") ? gunzipSync(readFileSync(each)) : readFileSync(each),
  );
  const isZip = before.toString("latin1", 0, 2) === "PK";
  expect(changedBytes(before, after)).toBeLessThanOrEqual(isZip ? 12 : 4);
  expect(edited).toEqual(expect.arrayContaining(await differences(path, saved)));
  await tab.phase("ready");
  expect((await tab.values(target.name)).at(-1)).toBe(77);
  for (const { method, headerPosition: at, size, checksum } of isZip
    ? readDirectory(Source.ofBuffer(after))
    : []) {
    const start = at + 30 + after.readUInt16LE(at + 26) + after.readUInt16LE(at + 28);
    if (method === 0) expect(crc32(after.subarray(start, start + size))).toBe(checksum);
  }
});

test("plain values keep their types, tied tensors stay tied, and each undoes by itself", async () => {
  const path = join(dirname(temporaryFolder().write("a", "")), "state.pt");
  const weight = torch.tensor([1, 2]);
  torch.save({ weight, tied: weight, epoch: 3, lr: 0.5, betas: [0.9, 0.99], name: "a", on: true }, path);
  const tab = await opened(path);
  await expect(tab.set("epoch", "3.5")).rejects.toThrow("is an integer");
  await expect(tab.set("betas", "1")).rejects.toThrow("keeps its length");
  await tab.put("weight", [0], 9);
  for (const [name, text] of Object.entries({
    epoch: "4",
    lr: "2",
    betas: "(0.5, 0.25)",
    name: '"b\\n"',
    on: "False",
  }))
    await tab.set(name, text);
  await tab.edit("epoch", { kind: "undo" });
  await tab.edit("lr", { kind: "undo" });
  await tab.edit("lr", { kind: "redo" });
  expect(tab.edited()).toEqual(["weight", "tied", "lr", "betas", "name", "on"]);

  const saved = torch.load(await tab.save(`${path}.pt`));
  expect(saved).toMatchObject({ epoch: 3, lr: 2, betas: [0.5, 0.25], name: "b\n", on: false });
  saved.weight.add_(1);
  expect(saved.tied.tolist()).toEqual([10, 3]);
  await tab.phase("ready");
  expect(tab.members().find(({ name }) => name === "lr").storedType).toBe("float");
});

test("a model's folder is copied whole, and saved over itself only its edited files change", async () => {
  const { write } = temporaryFolder();
  const files = {
    "config.json": '{\n  "rope": { "theta": 1e4 },\n  "0": [1, 2]\n}\n',
    "model.safetensors.index.json":
      '{"weight_map": {"a": "model-00001-of-00002.safetensors", "b": "model-00002-of-00002.safetensors"}}',
    "model-00001-of-00002.safetensors": safetensorsFile({ a: floats(1) }),
    "model-00002-of-00002.safetensors": safetensorsFile({ b: floats(2) }),
    "tokenizer.model": "\0\x01",
  };
  const root = dirname(write("a", ""));
  mkdirSync(join(root, "model"));
  for (const [name, contents] of Object.entries(files)) write(`model/${name}`, contents);
  const tab = await opened(join(root, "model"));
  await tab.put("b", [0], 5);
  await tab.set("__files__.config.json.rope.theta", "500000");
  await expect(tab.edits.save(root, false)).rejects.toThrow("already exists");
  const copy = await tab.save((await tab.edits.planSave()).suggestedPath);
  const expected = {
    ...files,
    "config.json": files["config.json"].replace("1e4", "500000.0"),
    "model-00002-of-00002.safetensors": safetensorsFile({ b: floats(5) }),
  };
  expect(copy).toBe(join(root, "model-edited"));
  expect(readdirSync(copy).sort()).toEqual(Object.keys(files).sort());
  for (const [name, contents] of Object.entries(expected))
    expect(readFileSync(join(copy, name))).toEqual(Buffer.from(contents));

  await tab.phase("ready");
  await tab.put("a", [0], 6);
  await tab.save(copy);
  expect([
    torch.load(copy).a.item(),
    torch.load(copy).b.item(),
    torch.load(join(root, "model")).b.item(),
  ]).toEqual([6, 5, 2]);
});

test("a set is replaced whole or not at all, and another program's change only if the user agrees", async () => {
  const { write } = temporaryFolder();
  const index = write(
    "model.safetensors.index.json",
    '{"weight_map": {"a": "a.safetensors", "b": "b.safetensors"}}',
  );
  const shards = ["a", "b"].map((name) =>
    write(`${name}.safetensors`, safetensorsFile({ [name]: floats(1) })),
  );
  const config = write("config.json", "{}");
  const stored = () => shards.map((shard) => Object.values(torch.load(shard))[0].item());
  const tab = await opened(dirname(index));
  await tab.put("a", [0], 5);
  await tab.put("b", [0], 6);
  write("config.json", '{"mine": 1}');
  expect((await tab.edits.save(index, false)).caveat.message).toBe(
    "Another program has changed config.json.",
  );
  rmSync(shards[1]);
  mkdirSync(shards[1]);
  await expect(tab.edits.save(index, true)).rejects.toThrow("not a file");
  expect([torch.load(shards[0]).a.item(), readFileSync(config, "utf8")]).toEqual([1, '{"mine": 1}']);
  expect(readdirSync(dirname(index))).toHaveLength(4);
  rmSync(shards[1], { recursive: true });
  await tab.edits.save(index, true);
  expect(stored()).toEqual([5, 6]);
});

test("the edited chunks of a compressed HDF5 dataset are packed again, in their places or at the end", async () => {
  const path = temporaryFolder().write(
    "a.h5",
    gunzipSync(readFileSync(fixture("hdf5/testing/fixture.h5.gz"))),
  );
  const tab = await opened(path);
  const { name, view } = tab.members().find(({ storedAs }) => storedAs?.type.startsWith("shuffle + gzip"));
  const expected = (await tab.values(name)).with(0, 0).with(-1, 77);
  await tab.put(name, [0, 0], 0);
  expect(
    await tab.put(
      name,
      view.shape.map((size) => size - 1),
      77,
    ),
  ).toEqual({ result: 1 });
  const saved = await tab.save((await tab.edits.planSave()).suggestedPath);
  await tab.phase("ready");
  expect([await tab.values(name), await differences(path, saved)]).toEqual([expected, [name]]);

  const scaled = tab.members().find(({ storedAs }) => storedAs?.type.startsWith("scaleoffset")).name;
  const wider = (await tab.values(scaled)).with(0, 1e9);
  await tab.put(scaled, [0, 0], 1e9);
  await tab.save(saved);
  await tab.phase("ready");
  expect([await tab.values(scaled), await differences(path, saved)]).toEqual([wider, [name, scaled]]);
  expect(readFileSync(saved).length).toBeGreaterThan(readFileSync(path).length);
});

test("a longer text in a safetensors header moves the tensors by whole words", async () => {
  const file = (note: string) =>
    safetensorsFile({ 2: floats(1), 1: floats(2) }, (header) => ({ __metadata__: { note }, ...header }));
  const path = temporaryFolder().write("a.safetensors", file("x"));
  const tab = await opened(path);
  await tab.set("__metadata__.note", 'patched by "me", é');
  const saved = await tab.save(path.replace("a.", "b."));
  expect(torch.load(saved).__metadata__.note).toBe('patched by "me", é');
  expect(await differences(path, saved)).toEqual(["__metadata__.note"]);
  expect((readFileSync(saved).length - readFileSync(path).length) % 8).toBe(0);
});

test("a table keeps its text, comments, quotes, decimal commas and line ends", async () => {
  const text = (first: string, last: string) =>
    `# Messung\r\nOrt;Wert;n\r\n"Köln;\r\nSüd"; ${first} ;3\r\nBonn;2,250;4\r\n\r\nUlm;"3,5";${last}`;
  const path = temporaryFolder().write("a.csv", text("1,50", "5"));
  const tab = await opened(path);
  await tab.put("", [0, 0], -7.25);
  await tab.put("", [2, 1], NaN);
  expect(readFileSync(await tab.save(path), "utf8")).toBe(text("-7,25", "NaN"));
});

test("what cannot be kept is named before the first edit, and before a save in another format", async () => {
  const { write } = temporaryFolder();
  const path = write("a.gguf", readFileSync(fixture("gguf/testing/small.gguf")));
  const tab = await opened(path);
  const index = tab
    .members()
    .find(({ name }) => name === "Q8_0")
    .view.shape.map(() => 0);
  const before = await tab.values("Q8_0");
  const { caveat } = await tab.put("Q8_0", index, 0.123);
  expect(caveat.message).toContain("stored as Q8_0");
  expect(caveat.detail).toMatch(/\.safetensors.*2 tensors stored as Q8_0, Q4_0/s);
  expect([await tab.values("Q8_0"), tab.edits.log]).toEqual([before, []]);
  await tab.put("Q8_0", index, 0.5, true);
  const saved = await tab.save((await tab.edits.planSave()).suggestedPath);
  expect(torch.load(saved).Q8_0.flatten().tolist()).toEqual(before.with(0, 0.5));

  const volume = await opened(write("a.nii.gz", gzipSync(readFileSync(fixture("nifti/testing/rgb.nii")))));
  await expect(volume.set("__attributes__.header.cal_max", "5")).rejects.toThrow("no save of this file");
  const other = path.replace(".gguf", ".npy");
  expect((await volume.edits.save(other, false)).caveat.detail).toContain("__attributes__.header");
  expect(existsSync(other)).toBe(false);
});

test("edits outlast a file that is rewritten or deleted, and can be made again on a new one", async () => {
  const { write } = temporaryFolder();
  const path = write("a.safetensors", safetensorsFile({ w: floats(1, 2) }));
  const tab = await opened(path);
  const behind = () => expect.poll(() => tab.event().edits.isBehindDisk, PATIENCE).toBe(true);
  await tab.put("w", [0], 9);
  write("a.safetensors", safetensorsFile({ w: floats(3, 4) }));
  await behind();
  expect(await tab.values("w")).toEqual([9, 2]);
  await tab.edits.reload(true);
  await tab.phase("ready");
  expect([await tab.values("w"), tab.edited()]).toEqual([[9, 4], ["w"]]);

  write("a.safetensors", safetensorsFile({ w: floats(5, 6, 7) }));
  await behind();
  await tab.edits.reload(true);
  await tab.phase("failed");
  expect(tab.event().status.reason).toContain("the edit of w no longer fits");
  rmSync(path);
  expect(readFileSync(await tab.save(path))).toEqual(Buffer.from(safetensorsFile({ w: floats(9, 4) })));
});

test("recovered edits say so if their file has changed since", async () => {
  const { write } = temporaryFolder();
  const path = write("a.safetensors", safetensorsFile({ w: floats(1, 2) }));
  const tab = await opened(path);
  await tab.put("w", [0], 9);
  expect((await opened(path, tab.edits.log)).warnings()).toEqual([]);
  write("a.safetensors", safetensorsFile({ w: floats(3, 4) }));
  const recovered = await opened(path, tab.edits.log);
  expect(await recovered.values("w")).toEqual([9, 4]);
  expect(recovered.warnings()).toEqual([expect.stringContaining("has changed since these edits")]);
});

test("a mapped file that has been overwritten in place is not saved as a mixture", async () => {
  const path = temporaryFolder().write(
    "a.npy",
    npyFile({ descr: "<f4", shape: [2 ** 26], data: new Float32Array() }),
  );
  truncateSync(path, readFileSync(path).length + 2 ** 28);
  const tab = await opened(path);
  await tab.put("", [5], 1);
  appendFileSync(path, "new");
  await expect(tab.edits.save(`${path}.pt`, true)).rejects.toThrow("has overwritten a.npy");
});

test("an edit of a vast mapped file takes no memory, and a cancelled save leaves nothing", async () => {
  const path = temporaryFolder().write(
    "vast.npy",
    npyFile({ descr: "<f4", shape: [2 ** 17, 2 ** 16], data: new Float32Array() }),
  );
  truncateSync(path, readFileSync(path).length + 2 ** 35);
  const tab = await opened(path);
  const before = process.memoryUsage.rss();
  expect(await tab.put("", [100_000, 5], 1)).toEqual({ result: 1 });
  // The file is kept open, so the edit can still be saved.
  rmSync(path);
  const save = expect(tab.edits.save(path, false)).rejects.toMatchObject({ code: "STOPPED" });
  await expect.poll(() => tab.event().edits.saving?.progress?.done, PATIENCE).toBeGreaterThan(2 ** 23);
  await tab.edits.cancelSave();
  await save;
  expect(process.memoryUsage.rss() - before).toBeLessThan(2 ** 30);
  expect(readdirSync(dirname(path))).toEqual([]);
  expect(await tab.edit("", { kind: "undo" })).toEqual({ result: 1 });
});
