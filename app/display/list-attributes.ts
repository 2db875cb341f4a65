// A tensor's attributes as names and texts. None of the user's code runs.
import { types } from "node:util";
import { ENCODING, MEMBERS } from "../formats/labels.ts";
import { Unread } from "../formats/members.ts";
import { MOST_FULL_TEXT } from "../protocol/data-file.ts";
import { isComplex } from "../protocol/dtype.ts";
import type { Labels } from "../protocol/labels.ts";
import { counted, fullText } from "../text/numbers.ts";
import { toList } from "../torch/elements/read.ts";
import { DIMENSIONS } from "../torch/labels.ts";
import { eachMember, isContainer, isProxied, type Member } from "../torch/members.ts";
import { describe, Tensor } from "../torch/tensor.ts";

const MOST_ATTRIBUTES = 1000;
const MOST_ITEMS = 1024;
const DEEPEST = 8;

function tensorText(tensor: Tensor): string {
  if (tensor.numel() > MOST_ITEMS || tensor.numel() === 0 || isComplex(tensor.dtype)) return describe(tensor);
  const text = (item: unknown, depth: number): string =>
    Array.isArray(item)
      ? `[${item.map((each) => text(each, depth + 1)).join(depth < tensor.ndim - 1 ? ",\n " : ", ")}]`
      : fullText(typeof item === "bigint" ? item : Number(item), tensor.dtype);
  return text(toList(tensor), 0);
}

/** A kernel describes its variables several times a second. */
const tensorTexts = new WeakMap<Tensor, { version: number; text: string }>();

function leafText(value: unknown): string {
  if (typeof value === "string")
    return value.length > MOST_FULL_TEXT ? `${value.slice(0, MOST_FULL_TEXT)}…` : value;
  if (Object(value) !== value) return String(value);
  if (isProxied(value)) return "an object";
  if (value instanceof Unread) return `Not read, because ${value.__unread__}`;
  if (types.isDate(value))
    return String(Date.prototype.toJSON.call(new Date(Date.prototype.getTime.call(value))));
  if (!(value instanceof Tensor)) return "an object";
  try {
    const version = value.memory.currentVersion();
    if (tensorTexts.get(value)?.version !== version)
      tensorTexts.set(value, { version, text: tensorText(value) });
    return tensorTexts.get(value)!.text;
  } catch (error) {
    // An attribute that cannot be read must not cost the tensor its place in the window.
    return `Not read: ${(error as Error).message}`;
  }
}

/** Nested names are joined with dots. A list of plain values is one attribute. */
export function listAttributes(attributes: object): Labels["attributes"] {
  const listed: [string, string][] = [];
  const add = (name: string, value: unknown, depth: number): void => {
    if (isProxied(value) || !isContainer(value) || value instanceof Unread || depth > DEEPEST)
      return void listed.push([name, leafText(value)]);
    const members: Member[] = [];
    for (const member of eachMember(value)) if (members.push(member) > MOST_ITEMS) break;
    const isList = Array.isArray(value) || ArrayBuffer.isView(value);
    if (isList && members.every(([, item]) => Object(item) !== item)) {
      const items = members.map(([, item]) =>
        typeof item === "string" ? JSON.stringify(item) : String(item),
      );
      return void listed.push([
        name,
        leafText(`[${(items.length > MOST_ITEMS ? items.with(-1, "…") : items).join(", ")}]`),
      ]);
    }
    for (const [key, member] of members) {
      if (listed.length > MOST_ATTRIBUTES) return;
      if (key === DIMENSIONS || key === MEMBERS) continue;
      const own = key === ENCODING ? "encoding" : leafText(key);
      add(depth === 0 ? own : `${name}.${own}`, member, depth + 1);
    }
  };
  add("", attributes, 0);
  // What is said of the tensor itself goes before a header's many fields.
  listed.sort(([a], [b]) => Number(a.includes(".")) - Number(b.includes(".")));
  if (listed.length > MOST_ATTRIBUTES)
    listed.splice(MOST_ATTRIBUTES, Infinity, [
      "…",
      `Only ${counted(MOST_ATTRIBUTES, "attribute")} are listed.`,
    ]);
  return listed.length > 0 ? listed : undefined;
}
