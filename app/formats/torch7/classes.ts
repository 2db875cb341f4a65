// What a loaded value was in its Torch7 file, where its JavaScript type does not tell.
import { notesOf, withNotes } from "../provenance.ts";
import { TAGS } from "./tokens.ts";

/** The `__class__` of a Lua function, by its tag. Each generation of Torch7 lists the upvalues in its own way. */
export const FUNCTIONS = new Map<number, string>([
  [TAGS.function, "function"],
  [TAGS.olderRecursiveFunction, "function (older)"],
  [TAGS.oldFunction, "function (oldest)"],
]);
/** For a table that has a field named `__class__`, and so looks like an instance. */
export const TABLE = "table";

/** What an object of a class that is not registered keeps beside its fields. */
export const MARKERS: unknown[] = ["__class__", "__version__"];

/** `name` is TABLE, a class of tds, or that of a GPU's tensor or storage. */
export function withTorchClass<Value extends object>(value: Value, name: string): Value {
  return withNotes(value, { torchClass: name });
}

export const torchClassOf = (value: unknown): string | undefined => notesOf(value)?.torchClass;
