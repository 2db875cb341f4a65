import { unzipSync, zipSync } from "fflate";
import { test, vi } from "vitest";
import { torch } from "../library/torch.ts";
import { counting } from "../torch/testing/tensors.ts";
import { npyFile } from "./testing/files.ts";
import { fixture, saved } from "./testing/folder.ts";
import { expectToSurviveDamage } from "./testing/mutation.ts";

vi.spyOn(console, "warn").mockImplementation(() => {});

const tensors = { a: counting(2, 3), b: counting(2).half() };
const texts = npyFile({ descr: "<U1", shape: [2], data: Uint32Array.of(97, 98) });
const same = (bytes) => bytes;

/** Damages the pickle inside the archive, where a checksum would otherwise catch it first. */
function insideArchive(name) {
  const entries = unzipSync(fixture(name));
  const main = Object.keys(entries).find((entry) => entry.endsWith("data.pkl"));
  return [entries[main], (bytes) => zipSync({ ...entries, [main]: bytes }, { level: 0 })];
}

const SAMPLES = {
  "a.npy": [saved("a.npy", tensors.a), same],
  "stored.npz": [saved("a.npz", tensors), same],
  "deflated.npz": [zipSync({ "a.npy": saved("a.npy", tensors.a) }), same],
  "text.npz": [texts, (bytes) => zipSync({ "a.npy": bytes })],
  "a.safetensors": [saved("a.safetensors", tensors), same],
  "a.index.json": [Buffer.from('{"weight_map":{"a":"a.npz","b":"a.npz"}}'), same],
  "legacy.pt": [fixture("legacy.pt"), same],
  "zip.pt": insideArchive("zip.pt"),
  "protocol-5.pt": insideArchive("protocol-5.pt"),
  "subclasses.pt": insideArchive("subclasses.pt"),
  "binary.t7": [
    torch.serialize({ ...tensors, list: [1, "x", true, { __class__: "nn.A", c: tensors.a.get(0) }] }),
    same,
  ],
  "ascii.t7": [
    Buffer.from(
      "3\n1\n1\n2\n1\na\n4\n2\n3\nV 1\n15\ntorch.IntTensor\n1\n2\n1\n1\n4\n3\n3\nV 1\n16\ntorch.IntStorage\n2\n7 8\n",
    ),
    same,
  ],
};

test.each(Object.keys(SAMPLES))("%s", (name) => {
  const [original, pack] = SAMPLES[name];
  expectToSurviveDamage(name, original, { pack });
});
