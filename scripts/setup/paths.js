import { join } from "node:path";
import { fileURLToPath } from "node:url";

// Not import.meta.dirname: a Node too old for Kindling must get far enough to be told so.
export const root = join(fileURLToPath(import.meta.url), "../../..");

/** @type {(...parts: string[]) => string} */
export const inRoot = (...parts) => join(root, ...parts);

/** @type {(...parts: string[]) => string} */
export const inBuild = (...parts) => join(root, "build", ...parts);
