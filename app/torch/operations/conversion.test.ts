import { expect, test } from "vitest";
import { DTYPES } from "../../protocol/dtype.ts";
import { torch } from "../../library/torch.ts";
import { describeOnEachInstructionSet } from "../testing/instruction-sets.ts";
import { describeFamily, gives, refuses } from "../testing/samples.ts";
import { counting, doubles, floats, ints, longs } from "../testing/tensors.ts";
import * as family from "./conversion.ts";

const converts = (dtype, values) => [gives([doubles([0, 1.5, 100])], torch.tensor(values, dtype))];

describeFamily(family, {
  typeAs: [gives([doubles([1.5]), ints([])], ints([1]))],
  type: [
    gives([floats([1])], "torch.FloatTensor"),
    gives([doubles([1]), "torch.IntTensor"], ints([1])),
    gives([doubles([1]), torch.FloatTensor], floats([1])),
    refuses([ints([1]), "torch.Nothing"], "a tensor class"),
  ],
  clone: [gives([counting(2, 3)], counting(2, 3))],
  contiguous: [gives([counting(2, 3)], (result) => expect(result.stride()).toEqual([3, 1]))],
  to: [
    gives([doubles([-1.9]), "int32"], ints([-1])),
    gives([ints([1]), floats(0)], floats([1])),
    refuses([ints(1), "int"], "one of"),
  ],
  bool: converts("bool", [false, true, true]),
  byte: converts("uint8", [0, 1, 100]),
  char: converts("int8", [0, 1, 100]),
  short: converts("int16", [0, 1, 100]),
  int: converts("int32", [0, 1, 100]),
  long: converts("int64", [0, 1, 100]),
  half: converts("float16", [0, 1.5, 100]),
  bfloat16: converts("bfloat16", [0, 1.5, 100]),
  float: converts("float32", [0, 1.5, 100]),
  double: converts("float64", [0, 1.5, 100]),
  copy_: [
    gives([ints([0, 0], [0, 0]), doubles([1.5, 2])], ints([1, 2], [1, 2])),
    refuses([counting(2), counting(3)], "cannot broadcast"),
  ],
  fill_: [
    gives([ints([0, 0]), 2.9], ints([2, 2])),
    refuses([ints([0]), NaN], "does not fit"),
    refuses([counting(1).expand(2), 1], "expanded"),
  ],
  zero_: [gives([counting(2)], doubles([0, 0]))],
});

/** Every finite value of a small floating type that is not negative, in order. */
function ladder(exponentBits, mantissaBits, count) {
  const bias = 2 ** (exponentBits - 1) - 1;
  return Array.from({ length: count }, (_, bits) => {
    const [exponent, fraction] = [bits >> mantissaBits, (bits % 2 ** mantissaBits) / 2 ** mantissaBits];
    return exponent === 0 ? fraction * 2 ** (1 - bias) : (1 + fraction) * 2 ** (exponent - bias);
  });
}

describeOnEachInstructionSet(() => {
  test("small whole numbers survive any pair of types", () => {
    const values = counting(1100).remainder(8);
    const numeric = DTYPES.filter((dtype) => dtype !== "bool");
    for (const from of numeric) {
      for (const to of numeric)
        expect(values.to(from).to(to).double().tolist(), `${from} ${to}`).toEqual(values.tolist());
    }
  });

  test.each([
    ["float16", ladder(5, 10, 0x7c00), Infinity],
    ["bfloat16", ladder(8, 7, 0x7f80), Infinity],
    ["float8_e5m2", ladder(5, 2, 0x7c), Infinity],
    ["float8_e4m3fn", ladder(4, 3, 0x7f), 448],
  ])("%s keeps each of its values, and rounds ties to even", (dtype, values, overflow) => {
    const rounded = (given) => floats(given).to(dtype).tolist();
    expect(rounded(values)).toEqual(values);
    expect(rounded(values.map((value) => -value))).toEqual(values.map((value) => -value));
    const ties = values.slice(1).map((value, index) => (value + values[index]) / 2);
    expect(rounded(ties)).toEqual(ties.map((_, index) => values[index + (index % 2)]));
    expect(rounded([NaN, Infinity, 3.4e38])).toEqual([NaN, overflow, overflow]);
  });

  test("64-bit integers keep their range", () => {
    const largest = torch.tensor([2n ** 64n - 1n], "uint64");
    expect([largest.double().item(), largest.long().item()]).toEqual([2 ** 64, -1]);
    expect(
      doubles([2 ** 63])
        .to("uint64")
        .item(),
    ).toBe(2n ** 63n);
    expect(
      longs([2 ** 32 + 5])
        .int()
        .item(),
    ).toBe(5);
  });
});
