// Puts a check in front of each built-in that can end the process. None of these is watched by V8 for changes. Replacing
// an iterator, `next`, a species or a method of RegExp.prototype would turn off its quick ways for the whole thread.
import { types } from "node:util";
import { ownValue } from "../../../torch/members.ts";
import { isDense, canIterate, lengthBound, listable, overlongIterators } from "./iterables.ts";
import { checkHeap, checkLength, MAX_GATHERED_LENGTH, MAX_GROWN_LENGTH, MAX_LENGTH } from "./limits.ts";
import { checkJson, checkMatch, checkReplace, checkSplit, LONG_TEXT } from "./texts.ts";

/** An array longer than `MAX_LENGTH` is a hash table, which holds no more than this. */
const MAX_SPARSE_ITEMS = Math.floor(2 ** 25 / 1.5);

/** Fewer keys than this fit in the room that a full heap is given to stop in. */
const MANY_KEYS = 2 ** 23;
/** The least that V8 takes for an index as a string in a list, and for an array of two. */
const [KEY_BYTES, PAIR_BYTES] = [24, 32];

type Method = (this: unknown, ...values: unknown[]) => unknown;

/** Each guard is a method written out in full, so that V8 optimises it for its one built-in. */
function guard(owner: object, name: string, make: (original: Method) => Record<string, Method>): void {
  const original = Reflect.get(owner, name) as Method | undefined;
  if (!original) return;
  const value = make(original)[name];
  Object.defineProperty(value, "length", { value: original.length });
  Object.defineProperty(owner, name, { value });
}

const isLongText = (value: unknown): value is string => typeof value === "string" && value.length > LONG_TEXT;

/** As `fill` reads its bounds. Any other value than a number is not converted twice, and counts as absent. */
function boundOf(index: unknown, length: number, absent: number): number {
  if (typeof index !== "number") return absent;
  return index < 0 ? Math.max(0, length + index) : Math.min(index || 0, length);
}

/** Stops counting once it is too many. */
function flatLength(array: readonly unknown[], depth: number): number {
  if (depth < 1) return array.length;
  let length = 0;
  for (let index = 0; index < array.length && length <= MAX_GROWN_LENGTH; index++) {
    const item = array[index];
    if (Array.isArray(item)) length += flatLength(item, depth - 1);
    else if (item !== undefined) length++;
  }
  return length;
}

function guardArrays(): void {
  guard(Array.prototype, "fill", (original) => ({
    fill(value, start, end) {
      if (Array.isArray(this) && this.length > MAX_LENGTH) {
        const count = boundOf(end, this.length, this.length) - boundOf(start, this.length, 0);
        checkLength("fill", count, count > MAX_LENGTH ? MAX_LENGTH : MAX_SPARSE_ITEMS);
      }
      return original.call(this, value, start, end);
    },
  }));
  guard(Array.prototype, "keys", (original) => ({
    keys() {
      const iterator = original.call(this) as object;
      if (Array.isArray(this) && this.length > MAX_GROWN_LENGTH) overlongIterators.add(iterator);
      return iterator;
    },
  }));
  guard(Array.prototype, "flat", (original) => ({
    flat(depth = 1) {
      if (Array.isArray(this) && typeof depth === "number")
        checkLength("flat", flatLength(this, depth), MAX_GROWN_LENGTH);
      return original.call(this, depth);
    },
  }));
  guard(Array.prototype, "flatMap", (original) => ({
    flatMap(map, receiver) {
      if (typeof map !== "function") return original.call(this, map);
      let length = 0;
      return original.call(this, (item: unknown, index: number, array: unknown) => {
        const part = (map as Method).call(receiver, item, index, array);
        checkLength("flatMap", (length += Array.isArray(part) ? part.length : 1), MAX_GROWN_LENGTH);
        return part;
      });
    },
  }));
  guard(Array, "from", (original) => ({
    from(items, map, receiver) {
      const bound = lengthBound(items);
      if (bound !== undefined) checkLength("Array.from", bound, MAX_GROWN_LENGTH);
      else if (!(Symbol.iterator in (items as object))) {
        const length = ownValue(items as object, "length");
        if (typeof length === "number") checkLength("Array.from", length, MAX_LENGTH);
      } else if (map === undefined || typeof map === "function") {
        return original.call(this, items, (item: unknown, index: number): unknown => {
          checkLength("Array.from", index + 1, MAX_GROWN_LENGTH);
          return map ? (map as Method).call(receiver, item, index) : item;
        });
      }
      // V8 copies an array whole only when it is the one argument.
      return map === undefined ? original.call(this, items) : original.call(this, items, map, receiver);
    },
  }));
  guard(Object.getPrototypeOf(Uint8Array) as object, "from", (original) => ({
    from(items, map, receiver) {
      // V8 makes a list of the items first, which a typed array has no need of.
      if (types.isTypedArray(items) && items.length > MAX_GATHERED_LENGTH) {
        if (map === undefined) return Reflect.construct(this as Method, [items]) as unknown;
        const values = items.slice();
        const read: Method = (_, index) => (map as Method).call(receiver, values[index as number], index);
        return original.call(this, { length: values.length }, read);
      }
      return original.call(this, canIterate(items) ? listable("from", items) : items, map, receiver);
    },
  }));
  const iteratorPrototype = Object.getPrototypeOf(Object.getPrototypeOf([].values())) as object;
  guard(iteratorPrototype, "toArray", (original) => ({
    toArray() {
      const bound = lengthBound(this);
      if (bound !== undefined) {
        checkLength("toArray", bound, MAX_GATHERED_LENGTH);
        return original.call(this);
      }
      const list: unknown[] = [];
      (Reflect.get(iteratorPrototype, "forEach") as Method).call(this, (item: unknown) => {
        checkLength("toArray", list.length + 1, MAX_GROWN_LENGTH);
        list.push(item);
      });
      return list;
    },
  }));
}

/** Listing the properties of a sequence makes a string of each index, and `bytesEach` in all. */
function checkIndexKeys(operation: string, value: unknown, bytesEach: number): void {
  const { length } =
    typeof value === "string" || ArrayBuffer.isView(value) || Array.isArray(value) ? (value as string) : "";
  if (length > MANY_KEYS && (!Array.isArray(value) || isDense(value)))
    checkHeap(operation, length * bytesEach);
}

function guardKeys(): void {
  guard(Object, "keys", (original) => ({
    keys(value) {
      checkIndexKeys("Object.keys", value, KEY_BYTES);
      return original(value);
    },
  }));
  guard(Object, "entries", (original) => ({
    entries(value) {
      checkIndexKeys("Object.entries", value, KEY_BYTES + PAIR_BYTES);
      return original(value);
    },
  }));
  guard(JSON, "stringify", (original) => ({
    stringify(value, replacer, space) {
      // A typed array is written as an object, with a key for each element. A Buffer says otherwise.
      if (ArrayBuffer.isView(value) && !("toJSON" in value) && !replacer)
        checkIndexKeys("JSON.stringify", value, KEY_BYTES);
      return original(value, replacer, space);
    },
  }));
}

function guardTexts(): void {
  guard(String.prototype, "split", (original) => ({
    split(separator, limit) {
      if (isLongText(this)) checkSplit(this, separator, limit);
      return original.call(this, separator, limit);
    },
  }));
  guard(String.prototype, "match", (original) => ({
    match(pattern) {
      if (isLongText(this)) checkMatch(this, pattern);
      return original.call(this, pattern);
    },
  }));
  guard(String.prototype, "replace", (original) => ({
    replace(pattern, replacement) {
      if (isLongText(this)) checkReplace("replace", this, pattern, replacement);
      return original.call(this, pattern, replacement);
    },
  }));
  guard(String.prototype, "replaceAll", (original) => ({
    replaceAll(pattern, replacement) {
      if (isLongText(this)) checkReplace("replaceAll", this, pattern, replacement);
      return original.call(this, pattern, replacement);
    },
  }));
  guard(JSON, "parse", (original) => ({
    parse(text, reviver) {
      // A file's bytes are often given as they were read.
      const source = Buffer.isBuffer(text) ? String(text) : text;
      if (isLongText(source)) checkJson(source);
      return original.call(this, source, reviver);
    },
  }));
}

/** Makes this thread's built-ins throw a RangeError for a result that V8 would end the process for. */
export function guardBuiltIns(): void {
  guardArrays();
  guardKeys();
  guardTexts();
}
