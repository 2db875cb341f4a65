import * as files from "../formats/index.ts";
import { DTYPES, type DType } from "../protocol/dtype.ts";
import * as linalg from "../torch/algebra/linalg.ts";
import { Function as CustomFunction } from "../torch/autograd/custom-function.ts";
import * as autograd from "../torch/autograd/operations.ts";
import * as scopes from "../torch/autograd/scopes.ts";
import * as builtIn from "../torch/classes/built-in.ts";
import * as checks from "../torch/classes/checks.ts";
import * as cudaClasses from "../torch/classes/cuda-classes.ts";
import * as identity from "../torch/classes/identity.ts";
import * as registry from "../torch/classes/registry.ts";
import { tic, toc } from "../torch/classes/timer.ts";
import * as cuda from "../torch/cuda/functions.ts";
import { functionsOf } from "../torch/declaration/operation.ts";
import { keep, slice } from "../torch/indexing/items.ts";
import "../torch/methods.ts";
import * as nn from "../torch/nn/index.ts";
import * as operations from "../torch/operations/index.ts";
import * as optim from "../torch/optim/index.ts";
import * as seeds from "../torch/random/seeds.ts";
import * as settings from "../torch/settings.ts";
import { label } from "./label.ts";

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
  /** GPUs. */
  cuda: { ...cuda, ...cudaClasses },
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
  label,
  slice,
  tic,
  toc,
};
