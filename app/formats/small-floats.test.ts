import { expect, test } from "vitest";
import { torch } from "../library/torch.ts";
import { withNothingEager } from "./encoded/lazy.ts";
import { fromSmallFloats } from "./small-floats.ts";

const bytes = (...codes) => torch.tensor(codes, { dtype: "uint8" });

test.each([
  ["float4_e2m1fn_x2", [0x10, 0x72, 0x0f], [0, 0.5, 1, 6, -6]],
  ["float6_e2m3fn", [0xc1, 0x87, 0xfc], [0.125, 7.5, 1, -7.5]],
  ["float6_e3m2fn", [0xc1, 0x87, 0xfc], [0.0625, 28, 0.5, -28]],
  ["float8_e4m3fnuz", [0, 1, 0x40, 0x7f, 0x80, 0xff], [0, 2 ** -10, 1, 240, NaN, -240]],
  ["float8_e5m2fnuz", [0, 1, 0x40, 0x7f, 0x80, 0xff], [0, 2 ** -17, 1, 57344, NaN, -57344]],
  ["float8_e8m0fnu", [0, 127, 254, 255], [2 ** -127, 1, 2 ** 127, NaN]],
])("%s", (type, codes, values) => {
  const x = withNothingEager(() => fromSmallFloats(type, bytes(...codes), [values.length]));
  expect([x.dtype, x.memory.isEncoded, x.tolist()]).toEqual(["float32", true, values]);
  const { parts, ...stored } = torch.storedAs(x);
  expect([stored, parts.bytes.tolist()]).toEqual([{ type, bytes: codes.length }, codes]);
});

test("rows need not end on a byte, and the bytes may have any strides", () => {
  expect(fromSmallFloats("float4_e2m1fn_x2", bytes(0x21, 0x43, 0x65), [2, 3]).tolist()).toEqual([
    [0.5, 1, 1.5],
    [2, 3, 4],
  ]);
  const columns = bytes(127, 128, 129, 130).view([2, 2]).t();
  expect(fromSmallFloats("float8_e8m0fnu", columns, [2, 2]).flatten().tolist()).toEqual([1, 4, 2, 8]);
  expect(fromSmallFloats("float8_e8m0fnu", bytes(128), []).item()).toBe(2);
  expect(fromSmallFloats("float6_e2m3fn", bytes(), [0, 4]).shape).toEqual([0, 4]);
  expect(() => fromSmallFloats("float8_e8m0fnu", bytes(1), [2])).toThrow("it has 1 bytes, but");
});
