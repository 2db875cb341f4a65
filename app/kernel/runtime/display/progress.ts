import { inspect } from "node:util";
import { edgeOf } from "../../../torch/autograd/recording.ts";
import { isPlainObject } from "../../../torch/members.ts";
import { Tensor, detached } from "../../../torch/tensor.ts";
import { Bar } from "./bar.ts";

interface ProgressOptions {
  /** Shown before the bar. */
  readonly label?: string;
  /** How many items there are, where they do not say so themselves. */
  readonly total?: number;
}

interface Progress {
  /** Shown after the bar: text, a number, or an object such as `{ loss }`. Set it as often as you like. */
  note: unknown;
}

function isCount(value: unknown): value is number {
  return Number.isSafeInteger(value) && (value as number) >= 0;
}

function lengthOf(items: unknown): number | undefined {
  if (items instanceof Tensor) return items.shape[0];
  const { length, size } = Object(items) as { length?: unknown; size?: unknown };
  // A string's length counts halves of characters.
  return typeof items === "string" ? [...items].length : [items, length, size].find(isCount);
}

function checkOptions(options: ProgressOptions): void {
  if (typeof options !== "object" || options === null)
    throw new TypeError(`progress: expected options such as { label: "epochs" }, got ${inspect(options)}`);
  const { label = "", total = 0, ...others } = options;
  const [unknown] = Object.keys(others);
  if (unknown) throw new TypeError(`progress: unknown option "${unknown}". The options are label and total`);
  if (typeof label !== "string") throw new TypeError(`progress: label must be text, got ${inspect(label)}`);
  if (!isCount(total))
    throw new RangeError(`progress: total must be a whole number from 0 up, got ${inspect(total)}`);
}

/** A note is kept after its loop, and a tracked loss in it would keep all that it was computed from. */
function withoutGraph(note: unknown): unknown {
  const plain = (value: unknown): unknown => (edgeOf(value) ? detached(value as Tensor) : value);
  if (!isPlainObject(note) || !Object.values(note).some(edgeOf)) return plain(note);
  return Object.fromEntries(Object.entries(note).map(([name, value]) => [name, plain(value)]));
}

function countTo(end: number): Iterator<number> {
  let index = 0;
  return { next: () => (index < end ? { done: false, value: index++ } : { done: true, value: undefined }) };
}

/** Not a generator, which would make each turn several times dearer. */
function follow<Item>(source: Iterator<Item>, bar: Bar): IterableIterator<Item> {
  return {
    [Symbol.iterator]() {
      return this;
    },
    next() {
      bar.turn();
      let result: IteratorResult<Item>;
      try {
        result = source.next();
      } catch (error) {
        bar.end("ended");
        throw error;
      }
      if (result.done) bar.end("done");
      return result;
    },
    return(value: unknown) {
      bar.end("ended");
      return source.return?.(value) ?? { done: true, value };
    },
  };
}

async function* followAsync<Item>(source: AsyncIterable<Item>, start: () => Bar): AsyncGenerator<Item> {
  const bar = start();
  try {
    bar.turn();
    for await (const item of source) {
      yield item;
      bar.turn();
    }
    bar.end("done");
  } finally {
    bar.end("ended");
  }
}

/**
 * Counts from 0 up to `count`, and shows a bar with the rate and the time left.
 * @example
 * const steps = progress(1000, { label: "training" });
 * for (const step of steps) steps.note = { loss: 1 / (step + 1) };
 */
export function progress(count: number, options?: ProgressOptions): Progress & Iterable<number>;
/**
 * Gives the items, or a tensor's rows, and shows a bar with the rate and the time left.
 * @example for (const name of progress(["a", "b"], { label: "files" })) console.log(name);
 */
export function progress<Item>(items: Iterable<Item>, options?: ProgressOptions): Progress & Iterable<Item>;
/** Gives the items to `for await`, and shows a bar with the rate and, given a total, the time left. */
export function progress<Item>(
  items: AsyncIterable<Item>,
  options?: ProgressOptions,
): Progress & AsyncIterable<Item>;
export function progress(items: unknown, options: ProgressOptions = {}): Progress {
  checkOptions(options);
  let bar: Bar | undefined;
  let note: unknown;
  const start = (): Bar => (bar = new Bar(options.label ?? "", options.total ?? lengthOf(items), note));
  const noted = {
    get note(): unknown {
      return note;
    },
    set note(next: unknown) {
      note = withoutGraph(next);
      bar?.setNote(note);
    },
  };
  const source = Object(items) as Iterable<unknown> & AsyncIterable<unknown>;
  if (isCount(items))
    return Object.assign(noted, { [Symbol.iterator]: () => follow(countTo(items), start()) });
  if (typeof source[Symbol.iterator] === "function")
    return Object.assign(noted, { [Symbol.iterator]: () => follow(source[Symbol.iterator](), start()) });
  if (typeof source[Symbol.asyncIterator] === "function")
    return Object.assign(noted, { [Symbol.asyncIterator]: () => followAsync(source, start) });
  throw new TypeError(
    `progress: expected a whole number from 0 up, or something to iterate over, got ${inspect(items, { depth: 0 })}`,
  );
}
