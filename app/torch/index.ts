import { load } from "../formats/load.ts";
import { DTYPES, type DType } from "../protocol/dtype.ts";
import type { FunctionsOf } from "./declaration/signatures.ts";
import { slice } from "./indexing/items.ts";
import "./methods.ts";
import type { PublicTensor } from "./methods.ts";
import * as operations from "./operations/index.ts";
import { manualSeed } from "./random/generator.ts";
import * as utilities from "./utilities.ts";

const functions = Object.fromEntries(
  Object.entries(operations).flatMap(([name, { forms }]) => (forms.function ? [[name, forms.function]] : [])),
) as unknown as FunctionsOf<typeof operations, PublicTensor>;

const elementTypes = Object.fromEntries(DTYPES.map((dtype) => [dtype, dtype])) as {
  readonly [Name in DType]: Name;
};

/** Everything that a user can call. What is here is kept in every later release. */
export const torch = { ...functions, ...elementTypes, ...utilities, load, manualSeed, slice };
