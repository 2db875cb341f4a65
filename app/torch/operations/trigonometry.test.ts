import { describeFamily, gives } from "../testing/samples.ts";
import { doubles, ints } from "../testing/tensors.ts";
import * as family from "./trigonometry.ts";

const VALUES = [0, 0.5, -1, 2, 1e6, Infinity, NaN];
const like = (model) => [
  gives([doubles(VALUES)], doubles(VALUES.map((value) => model(value)))),
  gives([ints([1])], doubles([model(1)])),
];

describeFamily(family, {
  sin: like(Math.sin),
  cos: like(Math.cos),
  tan: like(Math.tan),
  asin: like(Math.asin),
  acos: like(Math.acos),
  atan: like(Math.atan),
  sinh: like(Math.sinh),
  cosh: like(Math.cosh),
  tanh: like(Math.tanh),
  asinh: like(Math.asinh),
  acosh: like(Math.acosh),
  atanh: like(Math.atanh),

  atan2: [gives([doubles([1, -0]), -1], doubles([(3 * Math.PI) / 4, -Math.PI]))],
  hypot: [gives([doubles([3e200, NaN]), doubles([4e200, Infinity])], doubles([5e200, Infinity]))],
});
