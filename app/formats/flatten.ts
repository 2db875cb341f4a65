// Lays nested data out for the formats that hold values under flat names.
import { isObject } from "../torch/members.ts";
import { describe } from "../torch/tensor.ts";
import type { Losses } from "./losses.ts";
import {
  type PathSegment,
  Unread,
  asTensor,
  isModuleVersion,
  isNumbers,
  membersOf,
  visitMembers,
} from "./members.ts";
import { headerOf } from "./numpy/arrays.ts";
import { textShapeOf } from "./numpy/texts.ts";
import { withStoredFloats } from "./stored-types.ts";

export interface Leaf {
  /** The keys that lead to it, joined with dots. */
  readonly name: string;
  readonly value: unknown;
  readonly isAttribute: boolean;
}

/** As a column of text with missing values is. */
export const isTextsWithNulls = (value: unknown): value is (string | null)[] =>
  Array.isArray(value) &&
  value.every((item) => item === null || typeof item === "string") &&
  value.includes(null) &&
  value.some((item) => item !== null);

function fitted(name: string, value: unknown, segment: PathSegment | undefined): unknown {
  // An integer of over 64 bits, as in the state of NumPy's generators, is kept by its digits.
  if (typeof value === "bigint") return asTensor(value) ? value : String(value);
  const isData = isObject(value)
    ? Array.isArray(value) || value instanceof Unread || (membersOf(value) ?? asTensor(value))
    : typeof value !== "function" && typeof value !== "symbol";
  if (!isData) throw new TypeError(`"${name}" is ${describe(value)}, which cannot be saved`);
  return withStoredFloats(value ?? null, segment?.container, segment?.key);
}

/**
 * Every value under each of its names, with metadata and attributes. An array of texts and an empty container are
 * one value each, as is whatever the format says `isArray`, such as records. A value that is all there is gets
 * `loneName`.
 */
export function flatLeaves(
  root: unknown,
  loneName: string,
  losses: Losses,
  isArray: (value: unknown, name: string) => boolean = () => false,
): Leaf[] {
  const leaves: Leaf[] = [];
  visitMembers(root, {
    repeats: "acyclic",
    withHidden: "saved",
    isWhole: (value, name) =>
      isArray(value, name) ||
      isNumbers(value) ||
      isTextsWithNulls(value) ||
      !!textShapeOf(value, headerOf(value, root, name)) ||
      (value !== root && membersOf(value)?.length === 0),
    onLeaf(path, value, segments) {
      if (isModuleVersion(segments)) return;
      const name = segments.length > 0 ? path : loneName;
      const isAttribute = segments.some(({ isHidden }) => isHidden);
      const isKept = isAttribute && (typeof value === "number" || isNumbers(value));
      leaves.push({ name, value: isKept ? value : fitted(name, value, segments.at(-1)), isAttribute });
    },
    // A repeated container is saved only under its first name, so this name is reported as left out.
    onRepeat: (name) => losses.add(name, null),
  });
  return leaves;
}

export function addFlat<Value>(members: Map<string, Value>, name: string, value: Value): void {
  if (members.has(name)) throw new Error(`two members would both be named "${name}"`);
  members.set(name, value);
}

export function checkKeptSome(members: ReadonlyMap<string, unknown>, leaves: readonly Leaf[]): void {
  if (members.size === 0 && leaves.some(({ isAttribute }) => !isAttribute))
    throw new Error("there is no tensor to save");
}
