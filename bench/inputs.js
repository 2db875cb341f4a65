// Short ways to describe a row's inputs.

/** @import { Input } from "./rows.js" */

/** @type {(dtype: string) => (...shape: number[]) => Input} */
const ofType =
  (dtype) =>
  (...shape) => ({ dtype, shape });
export const [float32, float64] = ["float32", "float64"].map(ofType);

/** @type {(...shape: number[]) => Input} */
export const tracked = (...shape) => ({ ...float32(...shape), tracked: true });

/** @type {(below: number, ...shape: number[]) => Input} */
export const indices = (below, ...shape) => ({ dtype: "int64", shape, below });
