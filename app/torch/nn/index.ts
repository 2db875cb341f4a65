// What is under `torch.nn`.
import { functionsOf } from "../declaration/namespace.ts";
import * as operations from "./functional.ts";

/** Layers and losses as plain functions, which keep no state. */
export const functional = functionsOf(operations);
