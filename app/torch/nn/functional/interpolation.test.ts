import { expect, test } from "vitest";
import { torch } from "../../../library/torch.ts";
import { expectDerivatives } from "../../testing/gradients.ts";
import { doubles, valuesOf } from "../../testing/tensors.ts";

const { interpolate } = torch.nn.functional;
const image = doubles([1, 2, 4, 8, 16, 32]).view(1, 1, 2, 3);
const WIDER = { scaleFactor: [1, 1.5], mode: "bilinear" };

// The values are PyTorch's.
test.each([
  [{ size: [3, 2] }, [1, 2, 1, 2, 8, 16]],
  [{ size: [1, 5], mode: "nearest-exact" }, [8, 8, 16, 32, 32]],
  [WIDER, [1, 1.5, 7 / 3, 11 / 3, 8, 12, 56 / 3, 88 / 3]],
  [{ ...WIDER, recomputeScaleFactor: true }, [1, 1.625, 2.75, 4, 8, 13, 22, 32]],
  [{ size: [3, 2], mode: "bilinear", alignCorners: true }, [1, 4, 4.5, 18, 8, 32]],
])("resizes with %j", (settings, values) => {
  for (const result of [interpolate(image, settings), torch.nn.Upsample(settings)(image)])
    expect(valuesOf(result)).toEqual(values.map((value) => expect.closeTo(value, 10)));
  expectDerivatives((x) => interpolate(x, settings), [image]);
});

test("keeps the type, and never gives the input itself", () => {
  expect([interpolate(image.byte(), 4).dtype, interpolate(image.half(), WIDER).dtype]).toEqual([
    "uint8",
    "float16",
  ]);
  expect(interpolate(image, [2, 3], null, "bilinear") === image).toBe(false);
  expect(String(torch.nn.Upsample({ scaleFactor: 2 }))).toBe("Upsample(scale_factor=2.0, mode='nearest')");
});

test.each([
  [{}, "either size or scaleFactor"],
  [{ size: 2, scaleFactor: 2 }, "either size or scaleFactor"],
  [{ size: [2, 2, 2] }, "size to be one number or 2"],
  [{ scaleFactor: 0.1 }, "size to be from 1"],
  [{ size: 2, mode: "linear" }, '3 dimensions for "linear"'],
  [{ size: 2, alignCorners: true }, "alignCorners has no meaning"],
])("refuses %j", (settings, message) => expect(() => interpolate(image, settings)).toThrow(message));
