import { functionsOf } from "../../declaration/operation.ts";
import * as operations from "../functional.ts";

/** Layers call the forms that users do, since `detectNonFinite` watches no others. */
export const F = functionsOf(operations);
