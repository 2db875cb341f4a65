import type { Limits, Scale } from "../protocol/figure.ts";
import { Ruler } from "./ruler.ts";
import type { Range } from "./value-axis.ts";

/** A range of some width about one value. */
function around(value: number, scale: Scale | undefined): Range {
  const reach = scale === "log" ? value / 2 : Math.abs(value) > 1e-300 ? Math.abs(value) / 10 : 1;
  return {
    low: Math.max(value - reach, -Number.MAX_VALUE),
    high: Math.min(value + (scale === "log" ? value : reach), Number.MAX_VALUE),
  };
}

/** The range of an axis: its limits where it has them, and otherwise what was found, with a share of it to spare. */
export function rangeFor(
  found: Range,
  limits: Limits | undefined,
  scale: Scale | undefined,
  spare: number,
): Range {
  const [low, high] = limits ?? [null, null];
  const known =
    found.low <= found.high ? found : scale === "log" ? { low: 1, high: 10 } : { low: 0, high: 1 };
  const wanted = { low: low ?? known.low, high: high ?? known.high };
  const ruler = new Ruler(wanted, scale);
  const padded = ruler.between(-spare, 1 + spare) ?? (ruler.between(0, 1) && wanted);
  const range = padded ? (spare > 0 ? padded : wanted) : around(low ?? wanted.high, scale);
  return { low: low ?? range.low, high: high ?? range.high };
}
