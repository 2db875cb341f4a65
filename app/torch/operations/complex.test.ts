import { expect } from "vitest";
import { torch } from "../../library/torch.ts";
import { asLaidOut, describeFamily, gives, refuses } from "../testing/samples.ts";
import { doubles, floats, ints } from "../testing/tensors.ts";
import * as family from "./complex.ts";

const pair = torch.complex(floats([1, 2]), floats([3, 4]));

describeFamily(family, {
  real: [gives([pair], floats([1, 2])), gives([ints([1])], ints([1]))],
  imag: [gives([pair], floats([3, 4])), refuses([floats([1])], "complex")],
  complex: [
    asLaidOut(
      gives([doubles([1]), floats([2])], (result) =>
        expect([result.dtype, result.tolist()]).toEqual(["complex128", [{ real: 1, imag: 2 }]]),
      ),
    ),
  ],
});
