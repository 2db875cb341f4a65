import { describeFamily, gives } from "../testing/samples.ts";
import { doubles, halves, longs } from "../testing/tensors.ts";
import * as family from "./exponential.ts";

describeFamily(family, {
  exp: [gives([longs([0, 1])], doubles([1, Math.E])), gives([halves([1, 12])], halves([Math.E, Infinity]))],
});
