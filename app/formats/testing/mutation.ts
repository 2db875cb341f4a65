// However a file is damaged, loading and reading it gives values or an error of our own, and never a fault in a parser.
import fc from "fast-check";
import { inspect } from "node:util";
import { expect } from "vitest";
import { torch } from "../../library/torch.ts";
import { ROUNDS, SEED } from "../../torch/testing/fuzzing/rng.ts";
import { leavesOf } from "../members.ts";
import { loaded } from "./folder.ts";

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

/** Decodes each tensor, or the first corner of one that the damage has made huge. */
function readAll(value) {
  for (const [, leaf] of leavesOf(value, "first")) {
    if (!torch.isTensor(leaf)) continue;
    let corner = leaf;
    for (let dim = 0; corner.numel() > 1e6; dim++)
      corner = corner.narrow(dim, 0, Math.min(corner.size(dim), 2));
    corner.clone();
  }
  inspect(value);
}

/**
 * `pack` makes the file from the damaged bytes. For a format of several files, `load` writes the bytes where they
 * belong, and gives what is loaded.
 */
export function expectToSurviveDamage(
  name,
  original,
  { pack = (bytes) => bytes, load = (bytes) => loaded(`damaged-${name}`, pack(bytes)), runs = 300 } = {},
) {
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
      readAll(load(Uint8Array.from(bytes)));
    } catch (error) {
      refused++;
      expect(error.message).toMatch(error.code === "file" ? /\S/ : /^load: cannot read .+: \S/);
      expect(ENGINE_WORDS.test(error.message) && error.message).toBe(false);
    }
  });
  fc.assert(property, { seed: SEED, numRuns: runs * ROUNDS });
  expect(refused).toBeGreaterThan(0);
}
