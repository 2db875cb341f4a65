/** Starts every name in generated code, and so none of the user's. */
export const PREFIX = "$k_";

/** The bit of `flags` that asks for the variables. Unlike the others, it can wait for a loop of arithmetic to end. */
export const PUBLISH_VARIABLES = 4;

/** Lowered code calls this on a name, to ask whether using it runs no getter or setter. Linking replaces the call. */
export const IS_STORED = `${PREFIX}isStored`;

/** Starts the parameters of an arrow function that only assigns, as `(x) => seen.x = x` does. Its value is an accident. */
export const ONLY_ASSIGNS = `/*${PREFIX}assigns*/`;

/** Starts a string that leads a sequence. V8 quotes it in an error, and the rest of it says what the user wrote there. */
export const WRITTEN_AS = `${PREFIX}as `;

export const ARITHMETIC_OPERATORS = ["+", "-", "*", ".*", "/", "%", "**", "&", "|", "^", "<<", ">>"] as const;
export const COMPARISON_OPERATORS = ["<", "<=", ">", ">=", "==", "!=", "===", "!=="] as const;

export type ArithmeticOperator = (typeof ARITHMETIC_OPERATORS)[number];
export type ComparisonOperator = (typeof COMPARISON_OPERATORS)[number];
export type BinaryOperator = ArithmeticOperator | ComparisonOperator | "@";
export type UnaryOperator = "-" | "+" | "~";

/** How a number was written in place: `128`, `128.0` or `1e3`. Its value alone does not tell. */
export type Notation = "integer" | "point" | "exponent";

/**
 * `notation` is that of the operand that is a literal, if one is. `isInner` says that the result goes straight to another
 * operator or to `handOver`, and so may be a temporary.
 */
export type Operation = (left: unknown, right: unknown, notation?: Notation, isInner?: boolean) => unknown;

/** The operators and the operations that let integers wrap only if their number is a literal. */
export const WRAPPING_OPERATORS: readonly string[] = ["+", "-", "*", ".*", "**"];
export const WRAPPING_CALL = /^(?:add|sub|mul|pow)_?$/;

/** One run of a cell. An asynchronous function belongs to the run in which it was called. */
export interface Run {
  stopped: boolean;
}

/**
 * What lowered code calls, mostly once an inline test has met an object. Each member is a parameter of the
 * function that wraps the code, since V8 optimises those far better than globals.
 */
export interface Helpers {
  binary: Record<BinaryOperator, Operation>;
  unary: Record<UnaryOperator, (operand: unknown, isInner?: boolean) => unknown>;
  /** `left op= right`, less the assignment. */
  compound: Record<ArithmeticOperator, Operation>;
  /** For a link of `a < b < c`, which is an error if it meets a tensor. */
  chained: Record<ComparisonOperator, Operation>;
  /** For a comparison whose result may be meant as a mask. With an array, it gives a stand-in that the library refuses. */
  masking: Record<ComparisonOperator, Operation>;
  /** Whether a compound operator worked in place, so that nothing is to be assigned. */
  isSameTensor(before: unknown, after: unknown): boolean;
  isTruthy(value: unknown): boolean;
  /** The members of `Math`, and under that name the object itself, from before any cell could replace them. */
  math: Record<string, unknown>;

  slice(start: unknown, stop: unknown, step: unknown): unknown;
  ellipsis: unknown;
  /** `target[key]` for a key that is an object or null. */
  readByObject(target: unknown, key: unknown): unknown;
  /** `target[key]` once the plain read has given undefined. */
  readMissing(target: unknown, key: unknown): unknown;
  readList(target: unknown, indices: unknown[]): unknown;
  /** True for arrays and typed arrays, whose elements JavaScript writes. */
  isArray(target: unknown): boolean;
  isTypedArray(value: unknown): boolean;
  /** Whether it is a typed array of a built-in class, since a subclass may have its own `length`. */
  isMeasurable(value: unknown): boolean;
  /** Whether it is `depth` levels of arrays over numbers alone. This reads them all, or gives up. */
  holdsNumbers(value: unknown, depth: number, isReread: boolean): boolean;
  /** Whether the global of this name is a plain value, with no getter or setter. */
  isStoredGlobal(name: string): boolean;
  takesIndex(target: unknown, key: unknown): boolean;
  takesList(target: unknown, indices: unknown[]): boolean;
  /** Stands in for `target[...indices]`: `value` reads and writes it, and `operand` serves `compound`. */
  reference(target: unknown, indices: unknown[]): { value: unknown; operand: unknown };
  /** `++` or `--` on a reference. */
  step(reference: unknown, operator: "+" | "-", prefix: boolean): unknown;
  /** Keeps a method's `this` across a rewritten `?.`. Null and undefined pass through. */
  bind(method: unknown, receiver: unknown): unknown;
  /** Gives `recipient` back, or throws `message` if it belongs to the tensor library. */
  refuseTuple(recipient: unknown, message: string): unknown;
  /**
   * What to pass for a literal in a call of `recipient`'s `method`, or of `recipient` itself if that is null. Only the tensor
   * library gets anything but the number.
   */
  literal(recipient: unknown, method: string | null, value: number, notation: Notation): unknown;
  /** The same for the result of a `masking` comparison. */
  maskFor(recipient: unknown, method: string | null, value: unknown): unknown;
  /** The class of tensors, and the two namespaces whose functions give temporaries. */
  Tensor: unknown;
  torch: unknown;
  functional: unknown;
  /** Comes just before such a call, to say that its result may be a temporary. */
  innerCall(recipient: unknown, method: string | null): void;
  /** For an operand of such a call. It stops being a temporary unless the tensor library is to get it. */
  handOver(recipient: unknown, method: string | null, value: unknown): void;
  /** What to pass as the first argument of `includes`, `get` and their kind, so that a 0-d tensor counts as its number. */
  keyFor(collection: unknown, method: string, key: unknown): unknown;
  /** Gives a new Map or Set back, once `keyFor` knows of its keys. */
  noteKeys(collection: unknown): unknown;
  /** A 0-d tensor's element, and any other value as it is. `test` names the member of `Number` that will get it. */
  scalarOf(value: unknown, test?: string): unknown;
  /** Says that an object has just been given a `#field`, which a module could not otherwise count among its parts. */
  notePrivateField(owner: object, name: string, read: () => unknown): void;
  /** Takes generated names out of the message of an error that the user's code is about to catch. */
  mendError(thrown: unknown): void;
  /** What to spread in place of `items`, written as `text`. It throws for more items than an array holds. */
  spread(items: unknown, text: string): unknown;
  /** Throws if `receiver`, whose `push` has given the greatest length, is an array. */
  checkPushed(receiver: unknown): void;
  /** The same as `spread`, for whatever a typed array's constructor is given. */
  listed(items: unknown): unknown;
  /** Gives a shallow copy back, once `torch.save` knows what it was copied from. */
  noteCopy(copy: unknown, source: unknown): unknown;
  /** The same for an object that was made from the entries of `source`, perhaps under other names. */
  noteRebuilt(copy: unknown, source: unknown): unknown;

  /** One shared word, which is zero unless the main thread wants something. */
  flags: Int32Array;
  safepoint(): void;
  currentRun(): Run;
  /** Gives `value` back, or throws if the run has been stopped. */
  resume(run: Run, value?: unknown): unknown;
}

export function helper(name: keyof Helpers): string {
  return PREFIX + name;
}
