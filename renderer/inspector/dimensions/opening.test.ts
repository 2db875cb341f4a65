import { expect, test } from "vitest";
import { picksText } from "../../../app/protocol/slicing.ts";
import { openingSlicing } from "./opening.ts";

/** `order` lists the dimensions from the one whose elements are neighbours. */
function opened(shape, order, chunks?, names?) {
  const strides = [];
  order.reduce((stride, dimension) => (strides[dimension] = stride) * shape[dimension], 1);
  const labels = names && { dimensions: names.map((name) => ({ name })) };
  return picksText(openingSlicing({ shape, strides }, chunks, labels), shape);
}

test.each([
  ["a scan, through its middle", [128, 96, 24, 2], [0, 1, 2, 3], ":, :, 12, 0"],
  ["a column-major picture", [480, 640, 3], [0, 1, 2], ":, :, 0"],
  ["a column-major array with its channels first", [3, 480, 640], [0, 1, 2], "0, :, :"],
  ["a small column-major tensor, as it prints", [10, 4, 5], [0, 1, 2], "0, :, :"],
  ["a row-major volume", [1000, 1000, 1000], [2, 1, 0], "500, :, :"],
  ["a batch of activations", [32, 512, 768], [2, 1, 0], "0, :, :"],
  ["a huge picture with its channels last", [9000, 9000, 3], [2, 1, 0], ":, :, 0"],
  ["attention heads that were transposed", [1, 32, 4096, 128], [3, 1, 2, 0], "0, 0, :, :"],
  ["activations with their channels last in memory", [8, 256, 56, 56], [1, 3, 2, 0], "0, 0, :, :"],
  ["a huge permuted volume", [1000, 1000, 1000], [0, 2, 1], ":, 500, :"],
])("%s", (_name, shape, order, expected) => {
  expect(opened(shape, order)).toBe(expected);
});

test.each([
  [[1, 720, 1440], "0, :, :"],
  [[64, 64, 64], "0, :, :"],
  [[4000, 4, 4], ":, 0, :"],
])("chunks of %j", (chunks, expected) => {
  expect(opened([4000, 720, 1440], [2, 1, 0], chunks, ["time", "lat", "lon"])).toBe(expected);
});

test("a microscope's stack opens halfway along z, on its first channel", () => {
  expect(opened([40, 2, 256, 256], [3, 2, 1, 0], undefined, [..."ZCYX"])).toBe("20, 0, :, :");
});
