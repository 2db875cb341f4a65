import fc from "fast-check";
import { expect, test } from "vitest";
import { torch } from "../../library/torch.ts";
import { DTYPES, ELEMENT_BYTES } from "../../protocol/dtype.ts";
import { readPaste, readTyped } from "./read-values.ts";
import { tabSeparated } from "./tab-separated.ts";

const paste = (text, more) => readPaste(text, { dtype: "float64", rows: 1, columns: 1, ...more });

test.each([
  ["9223372036854775807", "int64", [2n ** 63n - 1n]],
  ["18446744073709551615n", "uint64", [2n ** 64n - 1n]],
  ["9.007199254740993E+15", "int64", [2n ** 53n + 1n]],
  ["-3.00", "int8", [-3]],
  [" TRUE ", "bool", [1]],
  ["-0", "float32", [-0]],
  ["nan", "float16", [NaN]],
  ["−inf", "float64", [-Infinity]],
  ["5e-324", "float64", [5e-324]],
  ["(1e-5-2e+3j)", "complex128", [1e-5, -2000]],
  ["1 + i", "complex64", [1, 1]],
  ["-infi", "complex64", [0, -Infinity]],
  ["2", "complex64", [2, 0]],
])("%s as %s", (text, dtype, values) => {
  expect([...readTyped(text, dtype).values]).toEqual(values);
});

test.each([
  ["256", "uint8", "holds 0 to 255"],
  ["9223372036854775808", "int64", "does not fit in int64"],
  ["1e999999999", "int32", "does not fit"],
  ["1e-999999999", "int32", "not a whole number"],
  ["2.5", "int32", "not a whole number"],
  ["NaN", "int32", "not a whole number"],
  ["2", "bool", "not true, false"],
  ["65520", "float16", "too large for float16"],
  ["1e999", "float64", "too large"],
  ["1e-46", "float32", "would become 0"],
  ["inf", "float8_e4m3fn", "no infinities"],
  ["0x10", "float64", '"0x10" is not a number.'],
  ["2i", "float64", "not a number"],
  ["1,5", "float64", "could mark a fraction"],
  ["", "float64", "is empty"],
])("%s is refused as %s", (text, dtype, message) => {
  expect(() => readTyped(text, dtype)).toThrow(message);
});

test.each([
  "1.5\t2\r\n3\t1000\r\n",
  "\ufeff1.5, 2\n3, 1000\n\n",
  '"1.5","2"\r3,"1,000"',
  "1,5;2\n3;1000",
  "A,=B,\n1.5,2,\n \n3,1000,\n,,",
  "1,5\t2\n3\t1 000",
  "  1.5    2\n  3   1e3",
  "a\t'=b\n1.5\t2\n3\t1000",
])("%j is pasted as a table", (text) => {
  expect(paste(text, { names: ["a", "=b"] })).toEqual({
    rows: 2,
    columns: 2,
    values: Float64Array.of(1.5, 2, 3, 1000),
  });
});

test.each([
  ["1,5", '"1,5" could be one number or 2'],
  ["1,234,567", "could be one number or 3"],
  ["1 234", "could be one number or 2"],
  ["1,5\n2", "select 2 × 1 cells"],
  ["1,234\t2", "thousands or a fraction"],
  ["1,5\t2.5", "different decimal marks"],
  ["1\t2\n3", "row 1 has 2, and row 2 has 1"],
  ["1\t2\n3\t", "row 2, column 2 is empty"],
  ["1\n\n3", "row 2, column 1 is empty"],
  ["b\ta\n1\t2", '"b" in row 1, column 1 is not a number'],
  ['1\t"2', "quotation mark"],
  ["\n", "no text"],
  ["mass\twidth\n1\t2", "not the names of these columns"],
  ["1\n".repeat(100_001), "at most 100,000"],
])("paste %# is refused", (text, message) => {
  expect(() => paste(text, { names: ["a", "b"] })).toThrow(message);
});

test("the selection or the type settles what a comma means", () => {
  expect([...paste("1,5\n2,5", { rows: 2, columns: 1 }).values]).toEqual([1.5, 2.5]);
  expect([...paste("1,5\n2,5", { rows: 2, columns: 2 }).values]).toEqual([1, 5, 2, 5]);
  expect([...paste("1,5", { dtype: "int32" }).values]).toEqual([1, 5]);
});

test.each(DTYPES.filter((dtype) => dtype !== "bool"))(
  "any %s that is copied is pasted as itself",
  async (dtype) => {
    const length = 6 * ELEMENT_BYTES[dtype];
    await fc.assert(
      fc.asyncProperty(fc.uint8Array({ minLength: length, maxLength: length }), async (bytes) => {
        const tensor = torch.tensor(bytes).view(dtype).view(2, 3);
        const text = await tabSeparated(tensor.cdata);
        const { values } = paste(text, { dtype });
        const parts = dtype.startsWith("complex")
          ? torch.tensor(values).view("complex128")
          : torch.tensor(values);
        expect(parts.to(dtype).view(2, 3).tolist()).toEqual(tensor.tolist());
      }),
    );
  },
);
