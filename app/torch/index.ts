import * as files from "../formats/index.ts";
import { DTYPES, type DType } from "../protocol/dtype.ts";
import * as linalg from "./algebra/linalg.ts";
import { Function as CustomFunction } from "./autograd/custom-function.ts";
import * as autograd from "./autograd/operations.ts";
import * as scopes from "./autograd/scopes.ts";
import * as builtIn from "./classes/built-in.ts";
import * as checks from "./classes/checks.ts";
import * as identity from "./classes/identity.ts";
import * as registry from "./classes/registry.ts";
import { tic, toc } from "./classes/timer.ts";
import * as cuda from "./cuda.ts";
import { functionsOf } from "./declaration/namespace.ts";
import { keep, slice } from "./indexing/items.ts";
import "./methods.ts";
import * as nn from "./nn/index.ts";
import * as operations from "./operations/index.ts";
import * as optim from "./optim/index.ts";
import * as seeds from "./random/seeds.ts";
import * as settings from "./settings.ts";

const elementTypes = Object.fromEntries(DTYPES.map((dtype) => [dtype, dtype])) as {
  readonly [Name in DType]: Name;
};

/** PyTorch's other names for element types. */
const typeAliases = {
  half: "float16",
  float: "float32",
  double: "float64",
  short: "int16",
  int: "int32",
  long: "int64",
  cfloat: "complex64",
  cdouble: "complex128",
} as const;

/** Everything that a user can call. What is here is kept in every later release. */
export const torch = {
  ...functionsOf(operations),
  /** Decompositions, solvers and norms. */
  linalg: functionsOf(linalg),
  /** Backward passes, custom functions and gradient checks. */
  autograd: { ...functionsOf(autograd), Function: CustomFunction },
  /** Layers, losses and the functions behind them. */
  nn: { ...nn },
  /** Optimisers. */
  optim: { ...optim },
  cuda: { ...cuda },
  ...elementTypes,
  ...typeAliases,
  ...builtIn,
  ...checks,
  ...files,
  ...identity,
  ...registry,
  ...scopes,
  ...seeds,
  ...settings,
  keep,
  slice,
  tic,
  toc,
};
