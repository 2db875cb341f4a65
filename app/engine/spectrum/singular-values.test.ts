import { describe, expect, test } from "vitest";
import { torch } from "../../library/torch.ts";
import { scanSpectrum } from "./spectrum-scan.ts";

const operandOf = (a, b?) => ({ ...a.cdata, minus: b?.cdata });
const spectrumOf = (a, extent = "all", b?) => scanSpectrum(operandOf(a, b), extent).result;

/** A matrix whose singular values are known without decomposing it. */
function withValues(rows, values) {
  const [left, right] = [rows, values.length].map(
    (size) => torch.linalg.qr(torch.randn(size, values.length)).Q,
  );
  return left.mul(torch.tensor(values)).matmul(right.t());
}

function expectNear(found, expected, tolerance = 1e-13) {
  expect(found.length).toBe(expected.length);
  expect(Math.max(...expected.map((value, at) => Math.abs(found[at] - value))) / expected[0]).toBeLessThan(
    tolerance,
  );
}

describe("all singular values", () => {
  test.each([
    [1, 1],
    [2, 2],
    [33, 33],
    [110, 97],
    [400, 131],
    [40_000, 70],
  ])("of %i × %i, and of its transpose, reach 12 orders below the largest", async (rows, columns) => {
    const values = Array.from({ length: columns }, (_, at) => 10 ** ((-12 * at) / columns));
    const matrix = withValues(rows, values);
    for (const each of [matrix, matrix.t().contiguous()]) {
      const found = await spectrumOf(each);
      expectNear(found.values, values);
      expect(found.finalCount).toBe(columns);
      expect(found.norm).toBeCloseTo(Math.hypot(...values), 12);
    }
  });

  test.each([1e300, 1e-300])("hold at a scale of %d", async (scale) => {
    expectNear((await spectrumOf(withValues(5, [3, 2, 1]).mul(scale))).values, [3 * scale, 2 * scale, scale]);
  });

  test("take integers, booleans, complex numbers and zeros", async () => {
    const [a, b] = [
      torch.tensor([
        [2n ** 62n + 3n, 0n],
        [0n, 4n],
      ]),
      torch.tensor([
        [2n ** 62n, 0n],
        [0n, 0n],
      ]),
    ];
    expectNear((await spectrumOf(a, "all", b)).values, [4, 3]);
    expectNear((await spectrumOf(torch.ones(40, 90).bool())).values, [60, ...Array(39).fill(0)]);
    const [one, i] = [
      { real: 1, imag: 0 },
      { real: 0, imag: 1 },
    ];
    const complex = torch.tensor(
      [
        [one, i],
        [i, { real: -1, imag: 0 }],
      ],
      { dtype: "complex64" },
    );
    for (const extent of ["all", "leading"]) expectNear((await spectrumOf(complex, extent)).values, [2, 0]);
    expect([...(await spectrumOf(torch.zeros(3, 2))).values]).toEqual([0, 0]);
  });

  test("are refused with the cause", async () => {
    await expect(
      spectrumOf(
        torch.tensor([
          [1, NaN],
          [Infinity, 1],
        ]),
      ),
    ).rejects.toThrow("holds a NaN");
    await expect(
      spectrumOf(
        torch.tensor([
          [1, -Infinity],
          [0, 1],
        ]),
      ),
    ).rejects.toThrow("holds an infinity");
    expect(() => spectrumOf(torch.ones(1).expand(8193, 9000))).toThrow("shorter side of 8,192");
  });

  test("report progress, and stop when cancelled", async () => {
    const scan = scanSpectrum(operandOf(torch.randn(1, 4096).expand(8192, 4096)), "all");
    await expect.poll(() => scan.progress(), { timeout: 60_000 }).toBeGreaterThan(0.05);
    scan.cancel();
    await expect(scan.result).rejects.toThrow();
    expect(scan.progress()).toBeLessThan(0.9);
  });
});

test("leading values are final where they stand out, and lower bounds elsewhere", async () => {
  const values = Array.from({ length: 300 }, (_, at) => (at < 8 ? 20 - at : 1 - at / 1000));
  const found = await spectrumOf(withValues(400, values), "leading");
  expect(found.finalCount).toBe(8);
  expectNear(found.values.slice(0, 8), values.slice(0, 8), 1e-10);
  expect(
    found.values.filter((value, at) => value <= values[at] + 1e-12 && value > 0.8 * values[at]),
  ).toHaveLength(64);
});

test("leading values that are only rounding are final", async () => {
  const found = await spectrumOf(torch.randn(400, 3).matmul(torch.randn(3, 300)), "leading");
  expect(found.finalCount).toBe(64);
  expect(found.values[3] / found.values[0]).toBeLessThan(1e-14);
});
