import { load } from "../formats/load.ts";
import { DTYPES, type DType } from "../protocol/dtype.ts";
import * as linalg from "./algebra/linalg.ts";
import type { Declared } from "./declaration/operation.ts";
import type { FunctionsOf } from "./declaration/signatures.ts";
import { slice } from "./indexing/items.ts";
import "./methods.ts";
import type { PublicTensor } from "./methods.ts";
import * as operations from "./operations/index.ts";
import { manualSeed } from "./random/generator.ts";
import * as utilities from "./utilities.ts";

function functionsOf<All extends Record<string, Declared>>(declared: All): FunctionsOf<All, PublicTensor> {
  const entries = Object.entries(declared).map(([name, { forms }]) => [name, forms.function]);
  return Object.fromEntries(entries.filter(([, form]) => form)) as FunctionsOf<All, PublicTensor>;
}

const elementTypes = Object.fromEntries(DTYPES.map((dtype) => [dtype, dtype])) as {
  readonly [Name in DType]: Name;
};

/** Everything that a user can call. What is here is kept in every later release. */
export const torch = {
  ...functionsOf(operations),
  linalg: functionsOf(linalg),
  ...elementTypes,
  ...utilities,
  load,
  manualSeed,
  slice,
};
