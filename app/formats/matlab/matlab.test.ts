import { unzipSync } from "fflate";
import { readFileSync } from "node:fs";
import { describe, expect, test, vi } from "vitest";
import { torch } from "../../library/torch.ts";
import { withNothingEager } from "../encoded/lazy.ts";
import { withExtras } from "../extras.ts";
import { fixture } from "../hdf5/testing/fixtures.ts";
import { loaded, plainly } from "../testing/folder.ts";
import { expectToSurviveDamage } from "../testing/mutation.ts";
import { COMPLEX, LOGICAL, writerOf } from "./testing/elements.ts";

const warnings = [];
vi.spyOn(console, "warn").mockImplementation((message) => warnings.push(message));
const files = unzipSync(readFileSync(new URL("testing/files.zip", import.meta.url)));
const opened = (name) => loaded(name, files[name]);
const newest = loaded("v7.3.mat", fixture("fixture.mat"));
const complex = (real, imag) => ({ real, imag });

test.each([
  ["v4.mat", 4],
  ["v6.mat", 15],
  ["v7.mat", 15],
])("%s gives what version 7.3 does", (file, count) => {
  for (const root of [opened(file), withNothingEager(() => opened(file))]) {
    const shared = Object.keys(root).filter((name) => name in newest && name !== "vast");
    expect(shared).toHaveLength(count);
    for (const name of shared) {
      expect(JSON.stringify(plainly(root[name])), name).toBe(JSON.stringify(plainly(newest[name])));
      expect(root[name].__attributes__?.__encoding__, name).toEqual(
        newest[name].__attributes__?.__encoding__,
      );
    }
    expect(root.phases.tolist()).toEqual([[complex(1, 2), complex(3, -4)]]);
    expect(root.turns.flatten().tolist()).toEqual([
      complex(0, 0),
      complex(1, 2),
      complex(0, 3),
      complex(0, 0),
    ]);
  }
});

test("text of three dimensions has its rows along the second", () => {
  expect(opened("v7.mat").pages).toEqual([
    ["éc", "😀d"],
    ["eg", "fh"],
  ]);
});

test("a sparse matrix takes no room for its zeros, and says how it is stored", () => {
  const { vast, matrix } = opened("v7.mat");
  expect([vast.shape.join(), vast.narrow(0, 6, 2).tolist()]).toEqual(["1000000000,1", [[0], [5]]]);
  const { type, parts } = torch.storedAs(vast);
  expect([type, parts.data.tolist(), parts.ir.tolist(), parts.jc.tolist()]).toEqual([
    "sparse",
    [5],
    [7],
    [0, 1],
  ]);
  expect([torch.storedAs(matrix).type, torch.storedAs(opened("v6.mat").matrix)]).toEqual(["zlib", null]);
});

test.each(["octave6.mat", "octave7.mat"])(
  "%s is read in spite of Octave's own lengths and classes",
  (file) => {
    for (const root of [opened(file), withNothingEager(() => opened(file))]) {
      const [[{ column, after }, grid, zeros]] = root.nested;
      expect([root.grid, grid, column]).toEqual([
        ["ab", "cd"],
        ["ab", "cd"],
        ["x", "y", "z"],
      ]);
      expect([after.item(), zeros.shape.join(), zeros.sum().item()]).toEqual([2n ** 60n + 1n, "100,100", 0]);
      expect([root.accents, root.face, root.flags.tolist()]).toEqual([["äb", "öd"], "a😀b", [[false, true]]]);
      expect(root.none.__attributes__.__encoding__).toEqual({
        class: "struct",
        shape: [0, 0],
        fields: ["a"],
      });
      expect(root.__attributes__.__members__.shared.MATLAB_global.item()).toBe(1);
    }
  },
);

describe.each([false, true])("big-endian: %s", (isBigEndian) => {
  const { array, struct, numbers, letters, tagged, compressed, file } = writerOf(isBigEndian);
  const read = (...variables) => loaded("made.mat", file(variables));
  const scalar = (value, name = "") => array(name, "double", [1, 1], [Uint8Array.of(value)]);

  test("numbers have their class's type, however narrowly they are stored", () => {
    const long = Int16Array.from({ length: 3000 }, (_, index) => index - 1);
    const root = read(
      array("short", "double", [1, 2], [Int16Array.of(-2, 300)]),
      array("long", "single", [1000, 3], [long]),
      array("pairs", "int16", [1000, 3], [long, new Uint8Array(3000).fill(9)], COMPLEX),
      array("wide", "int64", [1, 1], [BigInt64Array.of(2n ** 60n + 1n), Uint8Array.of(2)], COMPLEX),
      array("holes", "cell", [1, 1], [tagged(14, Buffer.alloc(0))]),
    );
    expect(plainly(root.short)).toEqual(["float64", [1, 2], [[-2, 300]]]);
    expect(plainly(root.long.select(0, 0))).toEqual(["float32", [3], [-1, 999, 1999]]);
    expect([root.pairs.dtype, root.pairs.select(0, 2).tolist()[1]]).toEqual(["complex64", complex(1001, 9)]);
    expect([root.wide.real.item(), root.wide.imag.item()]).toEqual([2n ** 60n + 1n, 2]);
    expect(plainly(root.holes[0][0])).toEqual(["float64", [0, 0], []]);
  });

  test("text in each encoding", () => {
    const units = Uint16Array.from("é😀€x".split(""), (unit) => unit.charCodeAt(0));
    const texts = read(
      array("units", "char", [1, 5], [units]),
      array("utf16", "char", [1, 5], [numbers(units, 17)]),
      array(
        "utf32",
        "char",
        [1, 4],
        [
          numbers(
            Uint32Array.from("é😀€x", (each) => each.codePointAt(0)),
            18,
          ),
        ],
      ),
      array("utf8", "char", [2, 2], [tagged(16, Buffer.from("aé€b"))]),
      array("latin", "char", [1, 2], [Uint8Array.of(0xe9, 0x78)]),
      array("blanks", "char", [1, 2], [new Uint16Array(0)]),
    );
    expect(Object.values(texts)).toEqual(["é😀€x", "é😀€x", "é😀€x", ["a€", "éb"], "éx", "  "]);
  });

  test("a logical sparse matrix has bytes under the tag of doubles, and any may have room to spare", () => {
    const indices = [Int32Array.of(1, 0, 0), Int32Array.of(0, 1, 2)];
    const { flags, spare, broken } = read(
      array("flags", "sparse", [2, 2], [...indices, numbers(Uint8Array.of(1, 1), 9)], LOGICAL),
      array("spare", "sparse", [2, 2], [...indices, Uint8Array.of(5, 6)]),
      array("broken", "sparse", [1, 2], [...indices, Uint8Array.of(5, 6)]),
    );
    expect([flags.flatten().tolist(), spare.flatten().tolist()]).toEqual([
      [false, true, true, false],
      [0, 6, 5, 0],
    ]);
    expect([broken.__unread__, broken.ir.tolist()]).toEqual([
      expect.stringMatching(/the index 1/),
      [1, 0, 0],
    ]);
  });

  test("objects are unread with their class, and their data is kept for comparing", () => {
    const objects = [
      array("when", "opaque", null, [letters("MCOS"), letters("datetime"), scalar(1)]),
      array("old", "object", [1, 1], [letters("inline"), Int32Array.of(8), letters("")]),
      struct("s", [
        ["f", array("", "function", [1, 1], [scalar(1)])],
        ["after", scalar(2)],
      ]),
    ];
    const [root, extras] = withExtras(() => loaded("made.mat", file(objects, compressed(scalar(3)))));
    const classes = [root.when, root.old, root.s.f].map(({ __unread__ }) => /"(.+)"/.exec(__unread__)[1]);
    expect(classes).toEqual(["datetime", "inline", "function_handle"]);
    expect([Object.keys(root), root.s.after.item()]).toEqual([["when", "old", "s"], 2]);
    expect(extras.map(([name]) => name)).toEqual(["data of objects"]);
  });

  test("no value is lost quietly to another of its name", () => {
    const { s, x } = read(
      scalar(1, "x"),
      struct(
        "s",
        [1, 2, 3].map((value) => ["a", scalar(value)]),
      ),
      scalar(2, "x"),
    );
    expect([Object.keys(s), x.item()]).toEqual([["a", "_1_a", "_2_a"], 2]);
    expect(warnings.at(-1)).toMatch(/several variables named "x"/);
  });

  test.each([Float32Array, Int32Array, Uint8Array])(
    "a large complex array is not inflated as it loads: %o",
    (Imaginary) => {
      const real = Float32Array.from({ length: 90_000 }, (_, index) => index % 1000);
      const whole = compressed(
        array("z", "single", [300, 300], [real, new Imaginary(90_000).fill(7)], COMPLEX),
      );
      const { z } = withNothingEager(() => read(whole));
      expect([z.memory.isEncoded, z.select(0, 1).tolist()[299]]).toEqual([true, complex(701, 7)]);
      whole[whole.length - 1] ^= 1;
      const damaged = withNothingEager(() => read(whole, scalar(1, "x")));
      expect(() => damaged.z.clone()).toThrow(
        /the variable "z" of .*made.mat is damaged: its checksum is wrong/,
      );
    },
  );

  test("a compressed struct's large fields stay compressed", () => {
    const field = (value) => array("", "double", [1500, 1000], [new Uint8Array(1.5e6).fill(value)]);
    const fields = [
      ["a", field(1)],
      ["n", scalar(5)],
      ["b", field(2)],
    ];
    const { a, n, b } = withNothingEager(() => read(compressed(struct("s", fields)))).s;
    expect([a, n, b].map((each) => [each.memory.isEncoded, each.mean().item()])).toEqual([
      [true, 1],
      [false, 5],
      [true, 2],
    ]);
  });
});

test("sizes are checked before anything is made", () => {
  const { array, letters, file } = writerOf();
  const read = (variable) => loaded("made.mat", file([variable])).x;
  expect(() => read(array("x", "double", [1e6, 1e6], [Uint8Array.of(1)]))).toThrow(
    /"x": it is damaged: .* has 1 numbers/,
  );
  expect(() => read(array("x", "cell", [1e6, 1e6], []))).toThrow(/lacks some of its parts/);
  expect(read(array("x", "cell", [2e9, 0], [])).__unread__).toMatch(/limit of 4 million/);
  expect(read(array("x", "struct", [1e6, 1e6], [Int32Array.of(8), letters("")])).__unread__).toMatch(
    /limit of 4 million/,
  );
  expect(read(array("x", "char", [1e6, 1e6], [letters("")])).__unread__).toMatch(/limit of 128 MiB/);
  let nested = array("", "cell", [0, 0], []);
  for (let depth = 0; depth < 1600; depth++) nested = array("x", "cell", [1, 1], [nested]);
  expect(() => read(nested)).toThrow(/nested deeper than the limit/);
});

test.each([
  ["# Created by Octave 10.3.0\n# name: a\n", /Octave's own format.*save -v7/],
  [" 1.00000000e+00 2.00000000e+00\n", /give it the extension .txt/],
  ["something else", /does not start as a MATLAB file does/],
  [files["v4.mat"].subarray(0, -3), /cut short/],
  [files["v6.mat"].subarray(0, -3), /cut short/],
  [files["v7.mat"].subarray(0, -3), /cut short/],
])("a refusal gives its cause: %#", (bytes, cause) => {
  expect(() => loaded("other.mat", bytes)).toThrow(cause);
});

test.each(["v4.mat", "v6.mat", "v7.mat", "octave7.mat"])("%s survives damage", (name) => {
  expectToSurviveDamage(name, files[name], { runs: 150 });
  withNothingEager(() => expectToSurviveDamage(name, files[name], { runs: 50 }));
});
