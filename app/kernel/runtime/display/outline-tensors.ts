import { inspect } from "node:util";
import { printInline } from "../../../torch/elements/printing.ts";
import {
  isObject,
  isPlainObject,
  isProxied,
  eachMember,
  namesOf,
  namedResults,
} from "../../../torch/members.ts";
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

function outline(value: unknown, ancestors: readonly unknown[], depth: number, label: string): unknown {
  if (!isObject(value) || isProxied(value)) return value;
  if (value instanceof Tensor) {
    const mostCharacters = LINE_LENGTH - 2 * ancestors.length - `'${label}': ,`.length;
    return { [inspect.custom]: () => fit(printInline(value), mostCharacters) };
  }
  if (ancestors.length > depth || ancestors.includes(value)) return value;
  const outlineMember = (member: unknown, name: string): unknown =>
    outline(member, [...ancestors, value], depth, name);

  const results = namedResults(value);
  if (results)
    return Object.assign(
      [],
      Object.fromEntries(results.map(([name, item]) => [name, outlineMember(item, name)])),
    );
  const isArray = Array.isArray(value);
  if (!isArray && !isPlainObject(value)) return value;
  const changes: PropertyDescriptorMap = Object.create(null) as PropertyDescriptorMap;
  for (const [key, member] of eachMember(value)) {
    if (key === SHOWN_ITEMS) break;
    const outlined = outlineMember(member, String(key));
    if (!Object.is(outlined, member)) changes[String(key)] = { value: outlined, enumerable: true };
  }
  if (namesOf(changes).length === 0) return value;
  const copy: unknown = isArray ? [] : Object.create(Object.getPrototypeOf(value) as object | null);
  return Object.defineProperties(copy, { ...Object.getOwnPropertyDescriptors<object>(value), ...changes });
}

/**
 * A stand-in to print for a value that holds tensors: each takes one short line, and results go by their field
 * names. Any other value comes back as it is.
 */
export function outlineTensors(value: unknown, depth: number): unknown {
  return outline(value, [], depth, "");
}
