import { describeFamily, gives } from "../testing/samples.ts";
import { doubles, floats, halves, ints, longs } from "../testing/tensors.ts";
import * as family from "./exponential.ts";

describeFamily(family, {
  exp: [gives([longs([0, 1])], doubles([1, Math.E])), gives([halves([1, 12])], halves([Math.E, Infinity]))],
  exp2: [gives([ints([-1, 3])], doubles([0.5, 8]))],
  expm1: [gives([doubles([1, -Infinity])], doubles([Math.E - 1, -1]))],
  log: [gives([doubles([1, 0, -1])], doubles([0, -Infinity, NaN]))],
  log2: [gives([ints([8])], doubles([3]))],
  log10: [gives([floats([1000])], floats([3]))],
  log1p: [gives([doubles([1, -1, -2])], doubles([Math.LN2, -Infinity, NaN]))],
  logaddexp: [
    gives(
      [doubles([1000, -Infinity, NaN]), doubles([1000, -Infinity, 1])],
      doubles([1000 + Math.LN2, -Infinity, NaN]),
    ),
  ],
  sigmoid: [gives([floats([0, -1000, Infinity, NaN])], floats([0.5, 0, 1, NaN]))],
  erf: [gives([doubles([1, -Infinity])], doubles([0.8427007929497149, -1]))],
  erfc: [gives([doubles([1, -Infinity])], doubles([0.15729920705028513, 2]))],
  lgamma: [gives([longs([5, 0])], doubles([Math.log(24), Infinity]))],
});
