import { inspect, types } from "node:util";
import { printInline } from "../../../torch/elements/printing.ts";
import { Tensor } from "../../../torch/tensor.ts";

/** What fits beside the inspector in a window of the usual size. */
const LINE_LENGTH = 88;
/** As many items of an array as `inspect` shows. */
const SHOWN_ITEMS = 100;

/** Drops elements from the end until the text fits. The type and the size always stay. */
function fit(text: string, length: number): string {
  if (text.length <= length || !text.includes(": ")) return text;
  const cut = text.lastIndexOf(", ", length - ", …]]]".length);
  const kept = cut < 0 ? `${text.slice(0, text.indexOf(": "))}: …` : `${text.slice(0, cut)}, …`;
  return kept + "]".repeat(kept.split("[").length - kept.split("]").length);
}

/** The named fields of an operation's results, which are getters that printing would skip. */
export function fieldsOf(array: unknown[]): [string, unknown][] {
  const itemAt = (index: number): unknown => Object.getOwnPropertyDescriptor(array, index)?.value;
  if (array.length > SHOWN_ITEMS || types.isProxy(itemAt(0)) || !(itemAt(0) instanceof Tensor)) return [];
  const names = Object.entries(Object.getOwnPropertyDescriptors(array))
    .filter(([, descriptor]) => "get" in descriptor && !descriptor.enumerable)
    .map(([name]) => name);
  return names.length === array.length ? names.map((name, index) => [name, itemAt(index)]) : [];
}

function outline(value: unknown, ancestors: readonly unknown[], depth: number, label: string): unknown {
  if (typeof value !== "object" || value === null || types.isProxy(value)) return value;
  if (value instanceof Tensor) {
    const mostCharacters = LINE_LENGTH - 2 * ancestors.length - `'${label}': ,`.length;
    return { [inspect.custom]: () => fit(printInline(value), mostCharacters) };
  }
  if (ancestors.length > depth || ancestors.includes(value)) return value;
  const outlineMember = (member: unknown, name: string): unknown =>
    outline(member, [...ancestors, value], depth, name);

  const isArray = Array.isArray(value);
  const fields = isArray ? fieldsOf(value) : [];
  if (fields.length > 0) {
    return Object.assign(
      [],
      Object.fromEntries(fields.map(([name, item]) => [name, outlineMember(item, name)])),
    );
  }
  const prototype = Object.getPrototypeOf(value) as object | null;
  if (!isArray && prototype !== null && prototype !== Object.prototype) return value;
  const names = isArray
    ? Array.from({ length: Math.min(value.length, SHOWN_ITEMS) }, (_, index) => String(index))
    : Object.keys(value);
  const changes = names.flatMap((name): [string, PropertyDescriptor][] => {
    const descriptor = Object.getOwnPropertyDescriptor(value, name);
    const member = outlineMember(descriptor?.value, name);
    return Object.is(member, descriptor?.value) ? [] : [[name, { ...descriptor, value: member }]];
  });
  if (changes.length === 0) return value;
  return Object.defineProperties(isArray ? [] : Object.create(prototype), {
    ...Object.getOwnPropertyDescriptors(value),
    ...Object.fromEntries(changes),
  });
}

/**
 * A stand-in to print for a value that holds tensors: each takes one short line, and results go by their field
 * names. Any other value comes back as it is.
 */
export function outlineTensors(value: unknown, depth: number): unknown {
  return outline(value, [], depth, "");
}
