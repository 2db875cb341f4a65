import type { KeyboardEvent as ReactKeyboardEvent } from "react";

export type Press = Pick<
  KeyboardEvent,
  "key" | "code" | "ctrlKey" | "metaKey" | "altKey" | "shiftKey" | "repeat" | "timeStamp"
>;

/**
 * A key press as the tables of commands spell it, such as "Ctrl+Shift+Z". A letter of another alphabet counts as the
 * Latin one on the same key.
 */
export function shortcutText({ key, code, ctrlKey, metaKey, altKey, shiftKey }: Press): string {
  const latin = /^[^ -~]$/.test(key) ? /^Key(.)$/.exec(code)?.[1] : undefined;
  const name =
    key === "_" ? "-" : (latin ?? (key.length === 1 ? key.toUpperCase() : key.replace("Arrow", "")));
  // Some layouts need Shift for a digit.
  const modifiers = [
    (ctrlKey || metaKey) && "Ctrl",
    altKey && "Alt",
    shiftKey && !/^\d$/.test(key) && "Shift",
  ];
  return [...modifiers.filter(Boolean), name].join("+");
}

/** The key, in lower case, if it is free to be a shortcut: not typed into a field, modified or already used. */
export function plainKey({
  key,
  target,
  ctrlKey,
  metaKey,
  altKey,
  defaultPrevented,
}: ReactKeyboardEvent): string {
  const isTyped = (target as Element).closest("input:not([type=range]), textarea, select, [role=menu]");
  return isTyped || ctrlKey || metaKey || altKey || defaultPrevented ? "" : key.toLowerCase();
}
