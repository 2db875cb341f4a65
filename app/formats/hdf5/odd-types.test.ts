import { describe, expect, test, vi } from "vitest";
import { mutations } from "../image/testing/images.ts";
import { Source } from "../io/source.ts";
import { loaded } from "../testing/folder.ts";
import { layoutsIn } from "./headers/datatype.ts";
import { Headers } from "./headers/headers.ts";
import { fixture } from "./testing/fixtures.ts";

vi.spyOn(console, "warn").mockImplementation(() => {});

const FLOATS = [100, -0.375, Infinity, NaN];
const EXPECTED = {
  "signed 12": ["int16", [-5, 2047, -2048]],
  "shifted 12": ["uint16", [5, 4095, 0]],
  "signed 24": ["int32", [-5, 2 ** 23 - 1]],
  "signed 60": ["int64", [-5, 2n ** 59n - 1n]],
  bfloat16: ["bfloat16", FLOATS],
  float8: ["float8_e5m2", [96, -0.375]],
  "float 20": ["float32", [...FLOATS, 2 ** -40]],
  "float 48": ["float64", [...FLOATS, 2 ** 900]],
  rebiased: ["float64", FLOATS],
};

const typed = (tensor) => [tensor.dtype, tensor.tolist()];

describe.each(["old", "new", "shared"])("with %s headers", (kind) => {
  const bytes = fixture(`odd-types-${kind}.h5`);

  test("datasets and attributes in unusual bits have their numbers, in either byte order", () => {
    const root = loaded("a.h5", bytes);
    const crowded = root.crowded.__attributes__;
    for (const order of ["little", "big"]) {
      for (const [name, expected] of Object.entries(EXPECTED)) {
        const dataset = root[order][name];
        for (const tensor of [dataset, dataset.__attributes__.copy, crowded[`${order} ${name}`]])
          expect(typed(tensor), `${order} ${name}`).toEqual(expected);
      }
    }
    expect(crowded.huge.tolist()).toEqual(Array(5000).fill(7));
    expect(root.long.toTypedArray()).toEqual(
      Int16Array.from({ length: 40000 }, (_, index) => (index % 7) - 3),
    );
    expect(typed(root.float4)).toEqual(["float32", [0.5, 6, -4]]);
    expect(root.extended.__unread__).toMatch(/floats of a kind that no tensor has/);
  });
});

test("mutated headers are read or give a clean error", () => {
  const original = fixture("odd-types-shared.h5");
  const addresses = [...original.toString("latin1").matchAll(/OHDR/g)].map(({ index }) => index);
  // Most of the file is padding, or the one long dataset.
  const used = [...original.keys()].filter((position) => position < 30000 && original[position] !== 0);
  const messages = new Set();
  for (const mutate of mutations(400)) {
    const bytes = Buffer.from(original);
    for (const [index, byte] of mutate(Buffer.from(used.map((position) => original[position]))).entries())
      bytes[used[index]] = byte;
    try {
      const headers = new Headers(Source.ofBuffer(bytes));
      for (const address of addresses) {
        headers.fillValue(address);
        headers.attributeDatatypes(address).forEach((message) => layoutsIn(message));
      }
    } catch (error) {
      messages.add(error.message);
    }
  }
  expect(messages.size).toBeGreaterThan(0);
  expect(
    [...messages].filter((message) => !/^(it is (damaged|cut short)|a header has no)/.test(message)),
  ).toEqual([]);
});
