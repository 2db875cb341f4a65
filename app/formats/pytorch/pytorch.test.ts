import { unzipSync, zipSync } from "fflate";
import { existsSync } from "node:fs";
import { expect, test } from "vitest";
import { torch } from "../../library/torch.ts";
import { withExtras } from "../extras.ts";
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

test("a subclass of Tensor keeps its data, and a tensor its attributes", () => {
  const { distributed, masked, tagged } = loaded("a.pt", fixture("subclasses.pt"));
  expect([distributed.__class__, distributed._local_tensor.tolist()]).toEqual([
    "torch.distributed.tensor.DTensor",
    [1, 2],
  ]);
  expect([masked._masked_data.tolist(), masked._masked_mask.tolist()]).toEqual([
    [3, 4],
    [true, false],
  ]);
  expect([tagged.tolist(), tagged.__attributes__]).toEqual([[5], { unit: "m" }]);
  expect(Object.keys(tagged)).not.toContain("__attributes__");
});

test("frozen TorchScript shows its constants, and notes its code", () => {
  const [module, extras] = withExtras(() => loaded("a.pt", fixture("frozen.pt")));
  expect(Object.values(module.__constants__).map((tensor) => tensor.tolist())).toEqual([[[1, 2]], [3]]);
  expect(extras.map(([name]) => name)).toContainEqual(expect.stringMatching(/^code\/.*\.py$/));
});

test("an archive that starts with a storage, as TorchScript's do, is known under any name", () => {
  const { "archive/data.pkl": main, ...others } = unzipSync(saved("a.pt", torch.ones(1)));
  const archive = zipSync({ "archive/data/0": others["archive/data/0"], "archive/data.pkl": main });
  expect(loaded("a.torchscript", archive).tolist()).toEqual([1]);
});

test("a storage that no tensor uses is shown, or else refused", () => {
  const withStray = (value) =>
    zipSync({ ...unzipSync(saved("a.pt", value)), "archive/data/7": Uint8Array.of(1, 2) });
  expect(plainly(loaded("a.pt", withStray({})))).toEqual({
    __storages__: { "data/7": ["uint8", [2], [1, 2]] },
  });
  expect(() => loaded("a.pt", withStray(torch.ones(1)))).toThrow(
    'storages that no tensor uses, such as "data/7"',
  );
});

test("a file that was saved to twice is refused", () => {
  const saves = [
    fixture("zip.pt"),
    saved("a.pt", torch.ones(1)),
    fixture("legacy.pt"),
    Buffer.from("\x80\x02N.", "latin1"),
  ];
  for (const first of saves) {
    for (const second of saves)
      expect(() => loaded("a.pt", Buffer.concat([first, second]))).toThrow("it holds several saves");
    expect(() => loaded("a.pt", Buffer.concat([first, Buffer.from("more")]))).toThrow(
      "4 bytes follow its data",
    );
    expect(() => loaded("a.pt", Buffer.concat([first, Buffer.alloc(100)]))).not.toThrow();
  }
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
