import { addon } from "../native/addon.ts";
import { entry } from "../native/entry.ts";

/** An entry with whatever signature the addon gives it, for calls that the library would never make. */
export const anyEntry = (name) => entry(name, addon.routines[name].signature);
