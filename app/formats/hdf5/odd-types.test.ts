import { describe, expect, test, vi } from "vitest";
import { loaded } from "../testing/folder.ts";
import { expectUsedBytesToSurviveDamage } from "./testing/damage.ts";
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

test("damaged headers give values or a clean error", () =>
  expectUsedBytesToSurviveDamage("odd-types-shared.h5", 40));
