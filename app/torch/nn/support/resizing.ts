// The settings that `interpolate` and `Upsample` share.
import {
  REFUSED,
  choice,
  flag,
  kind,
  optional,
  readList,
  real,
  wholes,
} from "../../declaration/parameters.ts";

const readReal = real("scaleFactor").read;

const factors = kind<number | readonly number[], readonly number[]>("numbers above 0", (argument) => {
  const values = readList([argument].flat(), readReal);
  return values !== REFUSED && values.every((value) => value > 0 && value < Infinity) ? values : REFUSED;
});

export const RESIZING = [
  optional(wholes("size")),
  optional(factors("scaleFactor")),
  optional(choice("mode", ["nearest", "nearest-exact", "linear", "bilinear", "trilinear"]), "nearest"),
  optional(flag("alignCorners")),
  optional(flag("recomputeScaleFactor")),
] as const;
