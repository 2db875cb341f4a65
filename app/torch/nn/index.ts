// What is under `torch.nn`.
import { functionsOf } from "../declaration/operation.ts";
import * as operations from "./functional.ts";
import * as fillers from "./init.ts";
import * as clipping from "./utils.ts";

/** Layers and losses as plain functions, which keep no state. */
export const functional = functionsOf(operations);

/** Limits on gradients. */
export const utils = functionsOf(clipping);

/** Ways to give parameters their first values. */
export const init = functionsOf(fillers);

export * from "./modules/index.ts";
