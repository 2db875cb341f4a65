import { existsSync } from "node:fs";
import { expect, test } from "vitest";
import { fixture, inFolder, loaded, plainly, saved } from "../testing/folder.ts";

const pickle = (text) => loaded("a.bin", Buffer.from(text, "latin1"));

test.each(["zip.pt", "protocol-5.pt", "legacy.pt"])("%s, as PyTorch wrote it from a GPU", (name) => {
  const { cycle, module, ...state } = loaded(name, fixture(name));
  expect(plainly(state)).toEqual({
    base: ["float32", [6], [0, 1, 2, 3, 4, 5]],
    odd: ["float32", [3], [1, 3, 5]],
    wide: ["uint16", [1], [65535]],
    conjugate: ["complex64", [1], [{ real: 1, imag: -2 }]],
    arguments: { __class__: "argparse.Namespace", rate: 0.1 },
    array: [
      "int16",
      [3, 2],
      [
        [0, 3],
        [1, 4],
        [2, 5],
      ],
    ],
    plain: [2.5, ["é"], [2], "cuda:1", new Set([1]), Uint8Array.of(255), -(2n ** 70n)],
    keys: { 0: new Map([[[1, 2], 3]]) },
  });
  expect([cycle[1] === cycle, module.__class__, module._parameters.weight.tolist()]).toEqual([
    true,
    "__main__.Scale",
    [2],
  ]);
  expect(state.odd.zero_() && state.base.tolist()).toEqual([0, 0, 2, 0, 4, 0]);
});

test("a call in a pickle is described and never made", () => {
  const command = `touch ${inFolder("made")}`;
  expect(pickle(`cos\nsystem\n(V${command}\ntR.`)).toEqual({ __class__: "os.system", __args__: [command] });
  expect(existsSync(inFolder("made"))).toBe(false);
});

test("no key reaches a prototype", () => {
  const result = pickle("\x80\x02}(V__proto__\n}Vadded\nK\x01su.");
  expect([Object.keys(result), result.added, {}.added]).toEqual([["__proto__"], undefined, undefined]);
});

test("keys that were numbers are saved as numbers again", () => {
  const bytes = saved("a.pt", pickle("\x80\x02}(K\x07\x88V8\n\x89u."));
  expect(bytes.includes(Buffer.from("(J\x07\0\0\0\x88X\x01\0\0\x008\x89u", "latin1"))).toBe(true);
});

test("a copy of an optimiser's state keeps its integer keys", () => {
  expect(
    saved("a.pt", { ...pickle("\x80\x02}K\x07\x88s.") }).includes(Buffer.from("(J\x07\0\0\0\x88u", "latin1")),
  ).toBe(true);
});

test("deep nesting loads up to the limit", () => {
  const nested = (depth) => pickle(`\x80\x02N${"\x85".repeat(depth)}.`);
  expect(nested(1400).flat(Infinity)).toEqual([null]);
  expect(() => nested(100000)).toThrow("nested deeper than the limit");
});

test.each([
  ["\x80\x02X\xff\xff\xff\x7f", "cut short"],
  ["\x80\x02h\x05.", "never gave"],
  ["\x80\x02\xff", "byte 2 is no instruction"],
  ["\x80\x02K\x01Q.", "not a storage"],
  ["weights", "neither a zip archive nor a pickle"],
])("a bad pickle is refused (%#)", (text, cause) => {
  expect(() => pickle(text)).toThrow(cause);
});
