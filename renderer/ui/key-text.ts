export type Press = Pick<
  KeyboardEvent,
  "key" | "code" | "ctrlKey" | "metaKey" | "altKey" | "shiftKey" | "repeat" | "timeStamp"
>;

/** As the tables spell it. A letter of another alphabet counts as the Latin one on the same key. */
export function keyText({ key, code, ctrlKey, metaKey, altKey, shiftKey }: Press): string {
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
