import {
  mkdirSync,
  rmSync,
  symlinkSync,
  readdirSync,
  truncateSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { dirname } from "node:path";
import { expect, test } from "vitest";
import { diffFiles } from "../../comparison/checkpoints.ts";
import { torch } from "../../library/torch.ts";
import { warningsOf } from "../io/progress.ts";
import { visitMembers } from "../members.ts";
import { npyFile } from "../testing/files.ts";
import { inFolder, plainly } from "../testing/folder.ts";

/** Saves each value by its name, and writes each string as it is. */
function folderOf(root, files) {
  for (const [name, value] of Object.entries(files)) {
    const path = inFolder(`${root}/${name}`);
    mkdirSync(dirname(path), { recursive: true });
    if (typeof value === "string") writeFileSync(path, value);
    else torch.save(value, path);
  }
  return root;
}

function loadedWithWarnings(path, options?) {
  let value;
  const warnings = warningsOf(() => (value = torch.load(path, options)));
  return [value, warnings];
}

async function differences(a, b) {
  let pending;
  warningsOf(() => (pending = diffFiles([a, b], [{}, {}])));
  const rows = await pending;
  return rows.flatMap(({ name, verdicts: [first] }) =>
    ["same", "aside"].includes(first) ? [] : `${first} ${name}`,
  );
}

const vector = (...values) => torch.tensor(values);
const weights = (shift = 0) => ({ "embed.weight": vector(1, 2 + shift), "head.weight": vector(3, 4) });
const CONFIG = '{"hidden_size": 2, "rope": {"theta": 1e4}}';

test("a model's folder loads as its weights, with its other files beside them", () => {
  const log = Array.from({ length: 300 }, (_, step) => `{"step": ${step}, "loss": NaN}`).join();
  folderOf("trainer", {
    "config.json": CONFIG,
    "model.safetensors": weights(),
    "optimizer.pt": { state: { 0: { exp_avg: vector(5) } } },
    "trainer_state.json": `{"global_step": 500, "best": NaN, "log_history": [${log}]}`,
    "README.md": "# Tiny",
    "tokenizer.model": "\0\x01",
    ".git/HEAD": "ref",
  });
  const [model, warnings] = loadedWithWarnings("trainer");
  expect(plainly(model)).toEqual(plainly(weights()));
  expect(warnings).toEqual([]);
  const files = model.__files__;
  expect(Object.keys(files)).toEqual([
    "config.json",
    "optimizer.pt",
    "README.md",
    "tokenizer.model",
    "trainer_state.json",
  ]);
  expect(files["config.json"]).toEqual({ hidden_size: 2, rope: { theta: 10000 } });
  expect(files["optimizer.pt"].state[0].exp_avg.tolist()).toEqual([5]);
  expect(files["trainer_state.json"]).toMatchObject({
    global_step: 500,
    best: NaN,
    last_logged: { step: 299, loss: NaN },
    log_history: expect.stringContaining('"step": 299'),
  });
  expect(files["README.md"]).toBe("# Tiny");
  for (const name of ["again.safetensors", "again.pt", "again.npz", "again.t7"]) {
    expect(warningsOf(() => torch.save(model, name))).toEqual([
      expect.stringMatching(/^left out "config.json", "optimizer.pt", .* in __files__$/),
    ]);
    expect(Object.keys(torch.load(name))).toEqual(Object.keys(weights()));
  }
});

test("of several weights, those that Hugging Face would take are read, and the others are named", () => {
  folderOf("both", {
    "config.json": CONFIG,
    "pytorch_model.bin": weights(1),
    "model.fp16.safetensors": weights(2),
    "model.safetensors": weights(),
  });
  const [model, warnings] = loadedWithWarnings("both");
  expect(plainly(model)).toEqual(plainly(weights()));
  expect(warnings).toEqual([
    '"model.fp16.safetensors", "pytorch_model.bin": not read, because the weights are taken from model.safetensors',
  ]);
  folderOf("adapter", { "adapter_config.json": '{"r": 8}', "adapter_model.bin": weights() });
  expect(plainly(torch.load("adapter"))).toEqual(plainly(weights()));
});

test("shards join with or without their index, and one alone names its set", () => {
  folderOf("sharded", { "config.json": CONFIG });
  torch.save(weights(), "sharded/model.safetensors", { maxShardSize: 8 });
  for (const hasIndex of [true, false]) {
    if (!hasIndex) rmSync(inFolder("sharded/model.safetensors.index.json"));
    const model = torch.load("sharded");
    expect(plainly(model)).toEqual(plainly(weights()));
    expect(Object.keys(model.__files__)).toEqual(["config.json"]);
    const [shard, warnings] = loadedWithWarnings("sharded/model-00002-of-00002.safetensors");
    expect(Object.keys(shard)).toEqual(["head.weight"]);
    expect(warnings).toEqual([
      `model-00002-of-00002.safetensors is shard 2 of 2. For the whole set, open ${inFolder("sharded")}`,
    ]);
  }
  rmSync(inFolder("sharded/model-00001-of-00002.safetensors"));
  expect(() => torch.load("sharded")).toThrow(
    '1 of its 2 shards are missing, the first of them "model-00001',
  );
});

test("in a tree a set is one member, and shards that do not join are one each", () => {
  folderOf("sets", {
    "w-1-of-2.safetensors": { a: vector(1) },
    "w-2-of-2.safetensors": { b: vector(2) },
    "rank-1-of-2.pt": { a: vector(3) },
    "rank-2-of-2.pt": { a: vector(4) },
  });
  const [tree, warnings] = loadedWithWarnings("sets");
  expect(plainly(tree)).toEqual(
    plainly({
      "rank-1-of-2": { a: vector(3) },
      "rank-2-of-2": { a: vector(4) },
      w: { a: vector(1), b: vector(2) },
    }),
  );
  expect(warnings).toEqual([expect.stringContaining('listed apart, because two of its shards hold "a"')]);
});

test("a pipeline in Hugging Face's cache has a model for each folder", () => {
  folderOf("hub/blobs", { a: '{"unet": 1}', b: CONFIG, "c.safetensors": weights(), d: '{"steps": 9}' });
  const links = {
    "model_index.json": "a",
    "unet/config.json": "b",
    "unet/diffusion_pytorch_model.safetensors": "c.safetensors",
    "scheduler/scheduler_config.json": "d",
  };
  for (const [name, blob] of Object.entries(links)) {
    mkdirSync(dirname(inFolder(`hub/snapshots/1f/${name}`)), { recursive: true });
    symlinkSync(inFolder(`hub/blobs/${blob}`), inFolder(`hub/snapshots/1f/${name}`));
  }
  const [pipeline] = loadedWithWarnings("hub/snapshots/1f");
  expect(plainly(pipeline)).toEqual({ unet: plainly(weights()) });
  expect(pipeline.unet.__files__["config.json"].hidden_size).toBe(2);
  expect(pipeline.__files__).toEqual({
    "model_index.json": { unet: 1 },
    scheduler: { "scheduler_config.json": { steps: 9 } },
  });
  expect(plainly(torch.load("hub/snapshots/1f/unet"))).toEqual(plainly(weights()));
});

test("a model in Hugging Face's cache is its main revision", () => {
  for (const shift of [0, 1])
    folderOf(`models--a--b/snapshots/${shift}f`, {
      "config.json": CONFIG,
      "model.safetensors": weights(shift),
    });
  expect(Object.keys(loadedWithWarnings("models--a--b")[0].snapshots)).toEqual(["0f", "1f"]);
  folderOf("models--a--b", { "refs/main": "1f" });
  const [model, warnings] = loadedWithWarnings("models--a--b");
  expect(plainly(model)).toEqual(plainly(weights(1)));
  expect(warnings).toEqual([expect.stringContaining("only the main one is read, snapshots/1f")]);
});

test("a dump is a tree in natural order, which a bad file does not block", () => {
  folderOf("dump", {
    "layer_10.npy": vector(10),
    "layer_2.npy": vector(2),
    "layer_3.npy": "\x93NUMPY",
    "out.npy": vector(1),
    "out.pt": { logits: vector(7) },
    "step/0.attn.pt": vector(0),
    "store.zarr": vector(6),
    "table.csv": "a,b\n1,2\n",
    "notes.txt": "The run with the new mask",
  });
  symlinkSync(inFolder("dump"), inFolder("dump/step/loop"));
  symlinkSync(inFolder("again.npz"), inFolder("dump/x.npz"));
  const [dump, warnings] = loadedWithWarnings("dump");
  expect(Object.keys(dump)).toEqual([
    "layer_2",
    "layer_3",
    "layer_10",
    "out.npy",
    "out.pt",
    "step",
    "store",
    "table",
    "x",
  ]);
  const tensors = [dump.layer_10, dump["out.pt"].logits, dump.step["0.attn"], dump.store, dump.table];
  expect(tensors.map((tensor) => tensor.tolist())).toEqual([[10], [7], [0], [6], [[1, 2]]]);
  expect(dump.layer_3.__unread__).toBeTruthy();
  expect(dump.x.__unread__).toContain("leads out of the folder");
  expect(dump.step.__files__.loop.__unread__).toContain("a folder");
  expect(dump.__files__).toEqual({ "notes.txt": "The run with the new mask" });
  expect(warnings.join()).toMatch(/notes\.txt.*"layer_3\.npy": not read/);
});

test.for([
  ["wte h.0.ln h.0.attn h.1.ln h.1.attn head", true],
  ["wte h0/ln h0/attn h1/ln h1/attn h2/ln h2/attn head", true],
  ["head h.1.attn h.1.ln h.0.attn h.0.ln wte", false],
  // Copies in which each kind happens to be in order.
  ["head h.0.ln h.1.ln wte h.0.attn h.1.attn", false],
  ["wte h.0 head h.1", false],
])("are the times of a dump written as %s believed? %s", ([names, isBelieved]) => {
  const written = names.split(" ");
  rmSync(inFolder("timed"), { recursive: true, force: true });
  folderOf("timed", Object.fromEntries(written.map((name) => [`${name}.npy`, vector(1)])));
  for (const [time, name] of written.entries()) utimesSync(inFolder(`timed/${name}.npy`), time + 1, time + 1);
  const order = [];
  visitMembers(torch.load("timed"), {
    repeats: "first",
    inFileOrder: true,
    onLeaf: (name) => order.push(name),
  });
  expect(order).toEqual((isBelieved ? written : written.toSorted()).map((name) => name.replace("/", ".")));
});

test("a dump of many large files is neither read nor held open", () => {
  const [count, length] = [1500, 2 ** 20];
  mkdirSync(inFolder("large"));
  for (let index = 0; index < count; index++) {
    const path = inFolder(`large/${index}.npy`);
    writeFileSync(path, npyFile({ descr: "<f4", shape: [length], data: Float32Array.of(index) }));
    truncateSync(path, 128 + 4 * length);
  }
  const openCount = () => readdirSync("/dev/fd").length;
  const before = openCount();
  const dump = torch.load("large");
  expect(openCount() - before).toBeLessThanOrEqual(256);
  expect([0, 700, 1499].map((index) => dump[index].sum().item())).toEqual([0, 700, 1499]);
  truncateSync(inFolder("large/701.npy"), 200);
  expect(() => dump[701].sum()).toThrow("load it again");
});

test("a folder that is no dump is refused", () => {
  expect(() => torch.load(folderOf("prose", { "a.md": "a" }))).toThrow(
    "it is a folder with no data file in it",
  );
  const sources = Object.fromEntries(Array.from({ length: 5001 }, (_, index) => [`src/${index}.c`, ""]));
  folderOf("home", { ...sources, "a.npy": vector(1) });
  expect(() => torch.load("home")).toThrow("more than the limit of 5,000 files that are not named as data");
  folderOf("home", { "config.json": CONFIG, "model.safetensors": weights() });
  const [model, warnings] = loadedWithWarnings("home");
  expect(plainly(model)).toEqual(plainly(weights()));
  expect(warnings).toEqual(['"src": not read, because the model\'s folders hold too many files']);
});

test("two folders differ if any of their files do", async () => {
  const files = {
    "config.json": CONFIG,
    "model.safetensors": weights(),
    "pytorch_model.bin": "\0spare",
    "optimizer.pt": { step: vector(1) },
    "log.csv": "name,loss\na,1\nb,2\n",
    "sub/seed.json": '{"seed": 9007199254740993}',
  };
  folderOf("base", files);
  expect(await differences("base", folderOf("copy", files))).toEqual([]);
  const changes = {
    "config.json": CONFIG.replace("2", "3"),
    "model.safetensors": weights(1),
    "pytorch_model.bin": "\0spade",
    "optimizer.pt": { step: vector(2) },
    "log.csv": "name,loss\na,1\nc,2\n",
    "sub/seed.json": '{"seed": 9007199254740992}',
    "new.npy": vector(1),
  };
  for (const [place, [name, value]] of Object.entries(changes).entries())
    expect(
      await differences("base", folderOf(`changed${place}`, { ...files, [name]: value })),
      name,
    ).toHaveLength(1);
});

test("a dump is compared by name with one of another format, and with an archive", async () => {
  folderOf("numpy", { "a.npy": vector(1), "b/c.npy": vector(2) });
  folderOf("pytorch", { "a.pt": vector(1), "b/c.pt": vector(3) });
  torch.save({ a: vector(1), "b.c": vector(2) }, "all.npz");
  expect(await differences("numpy", "pytorch")).toEqual(["different b.c"]);
  expect(await differences("numpy", "all.npz")).toEqual([]);
});
