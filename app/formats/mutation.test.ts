// However a file is damaged, loading it gives a value or an error of our own, and never a fault in a parser.
import fc from "fast-check";
import { unzipSync, zipSync } from "fflate";
import { inspect } from "node:util";
import { expect, test, vi } from "vitest";
import { torch } from "../library/torch.ts";
import { ROUNDS, SEED } from "../torch/testing/fuzzing/rng.ts";
import { counting } from "../torch/testing/tensors.ts";
import { npyFile } from "./testing/files.ts";
import { fixture, inFolder, loaded, saved } from "./testing/folder.ts";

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

const EDITS = [
  (bytes, at, value) => bytes.with(at, value),
  (bytes, at, value) => bytes.with(at, bytes[at] ^ (1 << (value % 8))),
  (bytes, at, value) => bytes.toSpliced(at, 4, 255, 255, 255, value),
  (bytes, at, value) => bytes.toSpliced(at, (value % 8) + 1),
  (bytes, at, value) => bytes.toSpliced(at, 0, ...bytes.slice(value, value + (at % 24))),
  (bytes, at, value) => (value < 64 ? bytes.slice(0, at) : bytes.with(at, 48 + (value % 10))),
];

/** How V8 and Node speak of a mistake in the code that calls them. */
const ENGINE_WORDS =
  /Cannot (read|convert|set|define)|is not (a function|iterable|defined)|Invalid (array|typed array|string) length|call stack|Received |must be (a|of type)|outside (of )?buffer/;

test.each(Object.keys(SAMPLES))("%s", (name) => {
  const [original, pack] = SAMPLES[name];
  const edits = fc.array(fc.tuple(fc.constantFrom(...EDITS), fc.noBias(fc.nat()), fc.noBias(fc.nat(255))), {
    minLength: 1,
    maxLength: 3,
  });
  let refused = 0;
  const property = fc.property(edits, (chosen) => {
    const bytes = chosen.reduce(
      (list, [edit, at, value]) => (list.length > 0 ? edit(list, at % list.length, value) : list),
      [...original],
    );
    try {
      inspect(loaded(`damaged-${name}`, pack(Uint8Array.from(bytes))));
    } catch (error) {
      refused++;
      expect(error.message.replace(inFolder(`damaged-${name}`), "FILE")).toMatch(
        /^load: cannot read FILE: \S/,
      );
      expect(ENGINE_WORDS.test(error.message) && error.message).toBe(false);
    }
  });
  fc.assert(property, { seed: SEED, numRuns: 300 * ROUNDS });
  expect(refused).toBeGreaterThan(0);
});
