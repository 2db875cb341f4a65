import { RESIZING } from "../support/spatial.ts";
import { F } from "./functions.ts";
import { pythonFloat } from "./printing.ts";
import { stateless } from "./stateless.ts";

/** One number is printed as it was given. */
const unlisted = (list: unknown[]): unknown => (list.length === 1 ? list[0] : list);

/**
 * Resizes its input with `interpolate`.
 * @example torch.nn.Upsample({ scaleFactor: 2 })(torch.ones(1, 3, 4, 5)).shape // [1, 3, 8, 10]
 */
export const Upsample = stateless("Upsample", F.interpolate, RESIZING, {
  shown: ({ size, scaleFactor, mode }) => ({
    ...(Array.isArray(scaleFactor)
      ? { scaleFactor: unlisted(scaleFactor.map(pythonFloat)) }
      : { size: Array.isArray(size) ? unlisted(size) : size }),
    mode: `'${String(mode)}'`,
  }),
});
