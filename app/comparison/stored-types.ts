// What a file says of a value that the loaded JavaScript does not.
import { entriesToSave } from "../formats/dictionaries.ts";
import { type Step, membersOf } from "../formats/members.ts";

export class StoredTypes {
  /** By object, the names that were numbers in its file. */
  readonly #numberKeys = new Map<unknown, Set<string>>();

  /** `step` leads to the value, unless that is the root. */
  of(value: unknown, step: Step | undefined): string | undefined {
    const parts = [this.#kindOf(value), step && this.#hasNumberKey(step) && "under a number"];
    return parts.filter(Boolean).join(", ") || undefined;
  }

  #kindOf(value: unknown): string | undefined {
    if (Array.isArray(value)) return "list";
    return value instanceof Set ? "set" : membersOf(value) && "dict";
  }

  #hasNumberKey({ container, key, isHidden }: Step): boolean {
    if (isHidden || typeof key !== "string" || container instanceof Map || !/^-?\d/.test(key)) return false;
    let keys = this.#numberKeys.get(container);
    if (!keys) {
      keys = new Set(
        entriesToSave(container)!.flatMap(([name]) => (typeof name === "number" ? String(name) : [])),
      );
      this.#numberKeys.set(container, keys);
    }
    return keys.has(key);
  }
}
