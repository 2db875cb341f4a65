import { existsSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

// Not import.meta.dirname: a Node too old for Kindling must get far enough to be told so.
export const root = join(fileURLToPath(import.meta.url), "../../..");

/** @type {(...parts: string[]) => string} */
export const inRoot = (...parts) => join(root, ...parts);

/** @type {(...parts: string[]) => string} */
export const inBuild = (...parts) => join(root, "build", ...parts);

/** False in an installed package, from which npm leaves the lock file out. */
export const isCheckout = existsSync(inRoot("package-lock.json"));
