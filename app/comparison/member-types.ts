// What a file says of a value that the loaded JavaScript does not.
import { entriesToSave } from "../formats/dictionaries.ts";
import { type PathSegment, isNumbers, membersOf } from "../formats/members.ts";
import { textTypeOf } from "../formats/numpy/arrays.ts";
import { pairsOf, slotsOf } from "../formats/pytorch/layouts.ts";
import { originOf } from "../formats/provenance.ts";
import { storedTypeOf } from "../formats/stored-types.ts";
import type { PlainMember } from "../protocol/data-file.ts";
import { digestOf } from "./describe-value.ts";

const MOST_LISTED_TYPES = 8;

function kindOf(value: unknown): string | undefined {
  if (Array.isArray(value)) return "list";
  return value instanceof Set ? "set" : membersOf(value) && "dict";
}

/** A list of numbers is one member, so its type tells those of its items. */
function itemTypesOf(numbers: number[]): string | undefined {
  const types = numbers.map((_, index) => storedTypeOf(numbers, index));
  if (types.every((type) => type === types[0])) return types[0] && `of ${types[0]}`;
  const listed = `of ${types.slice(0, MOST_LISTED_TYPES).join(", ")}`;
  return types.length > MOST_LISTED_TYPES ? `${listed} and more, ${digestOf(types.map(String))}` : listed;
}

/** Python holds two OrderedDicts unequal if their order is another, which JavaScript may have lost. */
export function keyOrderOf(container: unknown): PlainMember["order"] {
  if (storedTypeOf([container], 0) !== "collections.OrderedDict") return undefined;
  const keys = [...slotsOf(pairsOf(originOf(container)), false).keys()].map(String);
  return { sorted: digestOf(keys.toSorted()), given: digestOf(keys) };
}

export class MemberTypes {
  /** By object, the names that were numbers in its file. */
  readonly #numberKeys = new Map<unknown, Set<string>>();

  /** `segment` leads to the value, unless that is the root. */
  of(value: unknown, segment: PathSegment | undefined): string | undefined {
    const isMember = segment && !segment.isHidden;
    const stored = isMember ? storedTypeOf(segment.container, segment.key) : storedTypeOf([value], 0);
    const parts = [
      stored,
      textTypeOf(value, segment?.container, segment?.key) ?? (!stored && kindOf(value)),
      isNumbers(value) && itemTypesOf(value),
      isMember && this.#hasNumberKey(segment) && "under a number",
    ];
    return parts.filter(Boolean).join(" ") || undefined;
  }

  #hasNumberKey({ container, key }: PathSegment): boolean {
    if (typeof key !== "string" || container instanceof Map || !/^-?\d/.test(key)) return false;
    let keys = this.#numberKeys.get(container);
    if (!keys) {
      const names = entriesToSave(container)!.flatMap(([name]) =>
        typeof name === "number" ? String(name) : [],
      );
      this.#numberKeys.set(container, (keys = new Set(names)));
    }
    return keys.has(key);
  }
}
