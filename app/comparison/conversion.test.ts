// A GGUF file against the model that it was converted from.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { unzipSync } from "fflate";
import { beforeEach, expect, test } from "vitest";
import { diffReport } from "../cli/diff-files.ts";
import { convert } from "../formats/convert.ts";
import { inFolder } from "../formats/testing/folder.ts";
import { readWholeFile } from "../formats/whole-file.ts";
import { torch } from "../library/torch.ts";
import { diffFiles } from "./checkpoints.ts";
import { listFile } from "./list-members.ts";

const FILES = unzipSync(readFileSync(join(import.meta.dirname, "testing/converted.zip")));
beforeEach(() => Object.entries(FILES).forEach(([name, bytes]) => writeFileSync(inFolder(name), bytes)));

const rowsOf = (a, b) => diffFiles([a, b], [{}, {}]);
const reportOn = async (a, b) => diffReport(await rowsOf(a, b));

async function differences(a, b) {
  const rows = (await rowsOf(a, b)).filter(({ verdicts }) => !["same", "aside"].includes(verdicts[0]));
  return rows.map(({ name, verdicts }) => `${name}: ${verdicts}`).sort();
}

/** The name of the source after `edit`. */
function changed(architecture, edit) {
  const source = torch.load(`${architecture}.safetensors`);
  torch.save(edit(source) ?? source, "changed.pt");
  return "changed.pt";
}

function replaced(name, before, after) {
  writeFileSync(
    inFolder("edited.gguf"),
    Buffer.from(FILES[name]).toString("latin1").replaceAll(before, after),
    "latin1",
  );
  return "edited.gguf";
}

test.each([
  ["llama", 8, "3 pairs compared with the GGUF's rows put back in order"],
  ["gemma2", 7, "4 pairs compared with the 1 that the converter adds taken off"],
  ["qwen3moe", 5, "4 pairs compared as one expert of a stack"],
  ["gpt2", 3, "2 pairs compared with the GGUF's matrix transposed"],
])(
  "a lossless conversion of %s is the same as its source, either way round",
  async (architecture, count, note) => {
    const files = [`${architecture}.gguf`, `${architecture}.safetensors`];
    for (const [a, b] of [files, files.toReversed()]) {
      const { report, exitCode } = await reportOn(a, b);
      expect(report).toContain(note);
      expect(report).toContain("Not counted: 5 items of metadata");
      expect([report.split("\n").at(-1), exitCode]).toEqual([`0 members different, ${count} the same`, 0]);
    }
  },
);

test("a change to any one tensor is found, at its place in the source", async () => {
  for (const architecture of ["llama", "gemma2", "qwen3moe", "gpt2"]) {
    for (const name of Object.keys(torch.load(`${architecture}.safetensors`))) {
      let place;
      const source = changed(architecture, ({ [name]: tensor }) => {
        place = tensor.ndim === 1 ? [1] : [1, 0];
        place.reduce((part, index) => part.select(0, index), tensor).add_(1);
      });
      const rows = (await rowsOf(source, `${architecture}.gguf`)).filter(
        ({ verdicts }) => verdicts[0] === "different",
      );
      expect(rows.map((row) => [row.a.name, row.finding.value.count, row.finding.value.worst])).toEqual([
        [name, 1, place],
      ]);
    }
  }
});

test("quantised tensors are ranked with their types, in one row each", async () => {
  for (const other of ["llama.safetensors", "llama.gguf"]) {
    const { report, exitCode } = await reportOn("llama-q8.gguf", other);
    expect(report).toMatch(/^blk\.0\.attn_q\.weight +\[16, 32\] +Q8_0 +float16 +0\.00\d+ /m);
    expect([report.match(/blk\.0\.attn_q\./g).length, exitCode]).toEqual([1, 1]);
  }
  const { report } = await reportOn("llama-q8.gguf", "llama.safetensors");
  expect(report).toMatch(/^blk\.N\.attn_q\.weight +model\.layers\.N\.self_attn\.q_proj\.weight +1$/m);
});

test("what has no match is a difference", async () => {
  const fewer = changed("qwen3moe", (source) => {
    delete source["model.layers.0.mlp.experts.1.up_proj.weight"];
    source["vision_tower.layers.0.mlp.gate.weight"] = source["model.layers.0.mlp.gate.weight"];
    source["model.layers.0.mlp.gate.weight"] = torch.zeros(3, 4);
  });
  expect(await differences("qwen3moe.gguf", fewer)).toEqual([
    "blk.0.ffn_gate_inp.weight: different,changed",
    "blk.0.ffn_up_exps.weight[1]: onlyInA",
    "vision_tower.layers.0.mlp.gate.weight: onlyInB",
  ]);
  expect((await reportOn("qwen3moe.gguf", fewer)).report).toContain("2 tensors found no match");
});

test("a long list that only the other file has is a difference", async () => {
  const source = changed("llama", (tensors) => ({
    ...tensors,
    merges: Array.from({ length: 101 }, (_, index) => (index % 2 ? ["a"] : "b")),
  }));
  expect(await differences("llama.gguf", source)).toContain("merges.100: onlyInB");
});

test("integers are not the same as floats, nor is an output layer alone an embedding", async () => {
  const integers = changed("llama", (source) => ({
    ...source,
    "model.norm.weight": source["model.norm.weight"].long(),
  }));
  expect(await differences("llama.gguf", integers)).toEqual(["output_norm.weight: changed"]);
  const tied = changed("llama", (source) => void delete source["lm_head.weight"]);
  expect(await differences("llama-output.gguf", tied)).toEqual([
    "model.embed_tokens.weight: onlyInB",
    "output.weight: onlyInA",
  ]);
});

test("rows are put back only where the architecture and its metadata say how", async () => {
  const unknown = await reportOn(replaced("llama.gguf", "llama", "alpac"), "llama.safetensors");
  expect(unknown.report).toContain('does not know what the converter changes in the architecture "alpac"');
  expect(unknown.report).toContain("3 members different");
  const headless = await differences(replaced("llama.gguf", "head_count", "head_other"), "llama.safetensors");
  expect(headless).toContain("blk.0.attn_q.weight: onlyInA");
  torch.save({ "layers.0.attention.wq.weight": torch.load("llama.gguf")["blk.0.attn_q.weight"] }, "meta.pt");
  const [fromMeta] = (await rowsOf("meta.pt", "llama.gguf")).filter(({ match }) => match);
  expect(fromMeta.verdicts).toEqual(["same"]);
});

test.each([".safetensors", ".pt", ".npz"])(
  "after convert to %s, the metadata counts too",
  async (extension) => {
    const copy = inFolder(`copy${extension}`);
    convert(inFolder("llama-q8.gguf"), copy, {});
    expect(await differences("llama-q8.gguf", copy)).toEqual([]);
    expect(await differences(replaced("llama-q8.gguf", "token 19", "token 91"), copy)).toEqual([
      "__metadata__.tokenizer.ggml.tokens: different",
    ]);
  },
);

test("other blocks that stand for the same numbers are a difference", async () => {
  const { blocks } = torch.storedAs(torch.load("llama-q8.gguf")["token_embd.weight"]).parts;
  const block = Buffer.from(blocks.select(0, 0).tolist());
  const withCode = (code) => {
    const file = Buffer.from(FILES["llama-q8.gguf"]);
    const start = file.indexOf(block);
    writeFileSync(inFolder(`${code}.gguf`), file.fill(code, start, start + 34).fill(0, start, start + 2));
    return `${code}.gguf`;
  };
  expect(await differences(withCode(1), withCode(2))).toEqual([
    "(token_embd.weight as stored).blocks: different",
  ]);
  expect(await differences("1.gguf", "llama-q8.gguf")).toEqual(["token_embd.weight: different"]);
  expect((await rowsOf("1.gguf", "1.gguf")).filter(({ name }) => name.startsWith("("))).toEqual([]);
});

test("a shard whose set cannot be read is not the same as its copy", async () => {
  const shard = "split-00001-of-00003.gguf";
  writeFileSync(inFolder(shard), readFileSync(join(import.meta.dirname, "../formats/gguf/testing", shard)));
  await expect(rowsOf(shard, shard)).rejects.toThrow("is missing");
});

test("a vocabulary is one member, and a key's type counts", async () => {
  const { members } = listFile(readWholeFile("llama.gguf", {}, { needsTensor: true })).inventory;
  expect(members.filter(({ name }) => name.includes("tokens"))).toHaveLength(1);
  expect(await differences("llama.gguf", replaced("llama.gguf", "count_kv\x04", "count_kv\x05"))).toEqual([
    "(type of llama.attention.head_count_kv): different",
  ]);
});
