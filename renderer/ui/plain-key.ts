import type { KeyboardEvent } from "react";

/** The key, in lower case, if it is free to be a shortcut: not typed into a field, modified or already used. */
export function plainKey({ key, target, ctrlKey, metaKey, altKey, defaultPrevented }: KeyboardEvent): string {
  const isTyped = (target as Element).closest("input:not([type=range]), textarea, select, [role=menu]");
  return isTyped || ctrlKey || metaKey || altKey || defaultPrevented ? "" : key.toLowerCase();
}
