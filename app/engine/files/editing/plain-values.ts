// The numbers, texts and booleans of a loaded file, which are edited in their containers and keep their types.
import { accessorOf } from "../../../comparison/lister.ts";
import { isNumbers, visitMembers } from "../../../formats/members.ts";
import { storedTypeOf } from "../../../formats/stored-types.ts";
import { spelledValue } from "../../../protocol/file-edits.ts";
import { literal } from "../../../protocol/plain-text.ts";
import { numberIfExact } from "../../../torch/types/scalar.ts";

export type PlainValue = number | bigint | boolean | string | readonly number[];

const LONGEST_LIST = 100;

function isPlainValue(value: unknown): value is PlainValue {
  if (isNumbers(value)) return value.length <= LONGEST_LIST;
  return ["number", "bigint", "boolean", "string"].includes(typeof value);
}

export function codeOf(value: PlainValue): string {
  if (typeof value === "object") return `[${value.map(spelledValue).join(", ")}]`;
  if (typeof value === "string") return literal(value);
  return typeof value === "number" ? spelledValue(value) : `${value}${typeof value === "bigint" ? "n" : ""}`;
}

/** `type` is the one in the file, such as "int" or "numpy.uint8". */
function readNumber(text: string, type = ""): number | bigint {
  const [, unsigned, bits] = /\b(u?)int(\d*)\b/.exec(type) ?? [];
  const spelled = text.trim().replace(/^([+-]?)inf$/i, "$1Infinity");
  const value = Number(spelled.replace(/(?<=^-?\d+)n$/, ""));
  if (spelled === "" || (Number.isNaN(value) && !/^nan$/i.test(spelled)))
    throw new Error(`${literal(text)} is not a number.`);
  if (bits === undefined) return value;
  if (!Number.isInteger(value)) throw new Error(`This value is an integer, and ${spelled} is not.`);
  const whole = /^[+-]?\d+n?$/.test(spelled) ? BigInt(spelled.replace("n", "")) : BigInt(value);
  if (bits && whole !== (unsigned ? BigInt.asUintN(Number(bits), whole) : BigInt.asIntN(Number(bits), whole)))
    throw new Error(`${spelled} does not fit ${type}.`);
  return numberIfExact(whole);
}

/** Text in quotes has escapes, as `literal` writes them. Any other is taken as it is. */
function readText(text: string): string {
  if (!/^".*"$/s.test(text)) return text;
  const json = text.replace(/\\(?:u\{([\da-f]+)\}|.)/gi, (escape, point?: string) =>
    point ? JSON.stringify(String.fromCodePoint(parseInt(point, 16))).slice(1, -1) : escape,
  );
  try {
    return JSON.parse(json) as string;
  } catch (cause) {
    throw new Error('Within quotes, write a quote as \\" and a backslash as \\\\.', { cause });
  }
}

/** One place in a container, which a file may list under several names. */
export class Slot {
  readonly accessors: string[] = [];
  readonly #type: string | undefined;

  constructor(
    private readonly container: object,
    /** From the root, under its first name. */
    readonly keys: readonly unknown[],
  ) {
    this.#type = storedTypeOf(container, this.key);
  }

  private get key(): unknown {
    return this.keys.at(-1);
  }

  get #held(): unknown {
    const { container, key } = this;
    return (container instanceof Map ? container.get(key) : Reflect.get(container, key as string)) as unknown;
  }

  get value(): PlainValue {
    const held = this.#held as PlainValue;
    return typeof held === "object" ? [...held] : held;
  }

  set value(value: PlainValue) {
    const { container, key } = this;
    // A list stays the same one, which knows whether it was a tuple.
    if (typeof value === "object") Object.assign(this.#held as number[], value);
    else if (container instanceof Map) container.set(key, value);
    else Object.defineProperty(container, key as string, { value });
  }

  /** The name of a class or a function is not data. */
  get isEditable(): boolean {
    return this.key !== "__class__" && !this.#type?.startsWith("class");
  }

  read(text: string): PlainValue {
    const held = this.#held as PlainValue;
    if (typeof held === "string") return readText(text);
    if (typeof held === "boolean") {
      if (/^(true|false)$/i.test(text.trim())) return /t/i.test(text);
      throw new Error("This value is true or false.");
    }
    if (typeof held !== "object")
      return readNumber(text, this.#type ?? (typeof held === "bigint" ? "int" : ""));
    const items = text.replace(/^\s*[[(]|,?\s*[\])]\s*$/g, "").split(",");
    if (items.length !== held.length) throw new Error(`This list keeps its length, which is ${held.length}.`);
    return items.map((item, index) => {
      const value = readNumber(item, storedTypeOf(held, index));
      if (typeof value === "bigint") throw new Error(`${item.trim()} is too large for this list.`);
      return value;
    });
  }
}

/** By accessor. */
export function slotsIn(root: unknown): Map<string, Slot> {
  const slots = new Map<string, Slot>();
  const byContainer = new Map<unknown, Map<unknown, Slot>>();
  visitMembers(root, {
    repeats: "simple",
    withHidden: true,
    onLeaf(_name, value, segments) {
      const { container, key } = segments.at(-1) ?? {};
      if (!container || container instanceof Set || !isPlainValue(value)) return;
      const known = byContainer.get(container) ?? new Map<unknown, Slot>();
      const slot =
        known.get(key) ??
        new Slot(
          container,
          segments.map((segment) => segment.key),
        );
      byContainer.set(container, known.set(key, slot));
      slot.accessors.push(segments.map(accessorOf).join(""));
      if (slot.isEditable) slots.set(slot.accessors.at(-1)!, slot);
    },
  });
  return slots;
}
