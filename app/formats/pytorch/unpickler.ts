// Follows a pickle's instructions, of protocols 0 to 5, to a description of its value.
import { Budget } from "../dictionaries.ts";
import { noteExtra } from "../extras.ts";
import type { ByteReader } from "../io/byte-reader.ts";
import { inlineArrayFor } from "../pickle/joblib.ts";
import { numpyPartsOf } from "./numpy-values.ts";
import { ATOMS, line } from "./pickle-atoms.ts";
import {
  Bytes,
  Dictionary,
  Global,
  Instance,
  Persistent,
  WholeFloat,
  callOf,
  listOf,
  pathOf,
  textOf,
  tuple,
  type Making,
} from "./pickle-model.ts";

function damaged(cause: string): Error {
  return new Error(`its pickle is damaged: ${cause}`);
}

export class Unpickler {
  readonly persistents: Persistent[] = [];
  readonly bytes = new Set<Bytes>();
  private stack: unknown[] = [];
  private marks: number[] = [];
  private memo = new Map<number, unknown>();
  private readonly budget = new Budget();
  private depth = 0;

  constructor(
    private readonly reader: ByteReader,
    /** Sees each node as it is made, even one that the pickle then drops, and gives what stands for it. */
    private readonly revise: (node: unknown) => unknown = (node) => node,
  ) {}

  /** Reads one pickle, and leaves the reader just after it. */
  read(): unknown {
    for (;;) {
      const code = String.fromCharCode(this.reader.unsigned(1));
      if (code === ".") return this.pop();
      const atom = ATOMS[code];
      const value = atom ? atom(this.reader) : this.follow(code);
      this.budget.spend(
        1,
        typeof value === "object" && value !== null && !(value instanceof WholeFloat) ? 1 : 0,
      );
      if (value instanceof Bytes) this.bytes.add(value);
      if (value !== undefined) this.stack.push(this.revise(value));
    }
  }

  /** The same for a pickle that refers to nothing in those before it, or in one that it interrupts. */
  readApart(): unknown {
    const outer = [this.stack, this.marks, this.memo] as const;
    if (++this.depth > 2) throw damaged("it has pickles within an array's pickle");
    [this.stack, this.marks, this.memo] = [[], [], new Map<number, unknown>()];
    const value = this.read();
    [this.stack, this.marks, this.memo] = outer;
    this.depth--;
    return value;
  }

  /** Gives what the instruction pushes, if anything. The comments are the names in Python's pickletools. */
  private follow(code: string): unknown {
    const { reader } = this;
    // prettier-ignore
    switch (code) {
      case "\x80": return void reader.unsigned(1); // PROTO
      case "\x95": return void reader.int64(); // FRAME
      case "(": return void this.marks.push(this.stack.length); // MARK
      case "0": return void (this.marks.at(-1) === this.stack.length ? this.marks.pop() : this.drop()); // POP
      case "1": return void this.popMarked(); // POP_MARK
      case "2": return this.top(); // DUP

      case "]": return []; // EMPTY_LIST
      case "l": return this.popMarked(); // LIST
      case ")": return tuple(); // EMPTY_TUPLE
      case "t": return tuple(this.popMarked()); // TUPLE
      case "\x85": case "\x86": case "\x87": return tuple(this.popSome(code.charCodeAt(0) - 0x84)); // TUPLE1 to TUPLE3
      case "}": return new Dictionary(); // EMPTY_DICT
      case "d": return this.dictionary(this.popMarked()); // DICT
      case "\x8f": return callOf("builtins.set"); // EMPTY_SET
      case "\x91": return callOf("builtins.frozenset", this.popMarked()); // FROZENSET
      case "a": return this.append(this.popSome(1)); // APPEND
      case "e": case "\x90": return this.append(this.popMarked()); // APPENDS, ADDITEMS
      case "s": return this.assign(this.popSome(2)); // SETITEM
      case "u": return this.assign(this.popMarked()); // SETITEMS

      case "p": return this.remember(Number(line(reader))); // PUT
      case "q": return this.remember(reader.unsigned(1)); // BINPUT
      case "r": return this.remember(reader.unsigned(4)); // LONG_BINPUT
      case "\x94": return this.remember(this.memo.size); // MEMOIZE
      case "g": return this.recall(Number(line(reader))); // GET
      case "h": return this.recall(reader.unsigned(1)); // BINGET
      case "j": return this.recall(reader.unsigned(4)); // LONG_BINGET

      case "c": return this.namedGlobal(); // GLOBAL
      case "\x93": return this.global(this.popSome(2)); // STACK_GLOBAL
      case "R": return this.instance(this.popSome(2), "call"); // REDUCE
      case "\x81": return this.instance(this.popSome(2), "new"); // NEWOBJ
      case "\x92": return this.instance(this.popSome(3), "new with keywords"); // NEWOBJ_EX
      case "i": return this.oldInstance([this.namedGlobal(), ...this.popMarked()]); // INST
      case "o": return this.oldInstance(this.popMarked()); // OBJ
      case "b": return this.build(this.pop()); // BUILD
      case "P": return this.persistent(line(reader)); // PERSID
      case "Q": return this.persistent(this.pop()); // BINPERSID
      case "\x97": throw new Error("its arrays were pickled out of band, and are not in it; dump it with no buffer_callback"); // NEXT_BUFFER
      default: throw damaged(`byte ${reader.position - 1} is no instruction`);
    }
  }

  private popSome(count: number): unknown[] {
    if (this.stack.length - count < (this.marks.at(-1) ?? 0))
      throw damaged("an instruction lacks its values");
    return this.stack.splice(this.stack.length - count);
  }

  private pop(): unknown {
    return this.popSome(1)[0];
  }

  /** An object with a function of its own to set its state is followed by that call, whose result is dropped. */
  private drop(): void {
    const [call, target] = [this.pop(), this.stack.at(-1)];
    if (
      call instanceof Instance &&
      target instanceof Instance &&
      call.args.length === 2 &&
      call.args[0] === target
    )
      target.state = call.args[1];
  }

  private top(): unknown {
    if (this.stack.length === 0) throw damaged("an instruction lacks its values");
    return this.stack.at(-1);
  }

  private popMarked(): unknown[] {
    const mark = this.marks.pop();
    if (mark === undefined) throw damaged("an instruction lacks its mark");
    return this.stack.splice(mark);
  }

  private append(items: unknown[]): void {
    const target = this.top();
    const list = target instanceof Instance ? target.items : target;
    if (!Array.isArray(list)) throw damaged("it appends to what is not a list");
    for (const item of items) list.push(item);
  }

  private assign(pairs: unknown[], target = this.top()): void {
    if (!(target instanceof Dictionary) || pairs.length % 2 !== 0)
      throw damaged("it sets keys of what is not a dictionary");
    for (const item of pairs) target.pairs.push(item);
  }

  private dictionary(pairs: unknown[]): Dictionary {
    const made = new Dictionary();
    this.assign(pairs, made);
    return made;
  }

  private remember(key: number): void {
    this.memo.set(key, this.top());
  }

  private recall(key: number): unknown {
    if (!this.memo.has(key)) throw damaged("it refers to a value that it never gave");
    return this.memo.get(key);
  }

  private global(words: unknown[]): Global {
    const [module, name] = words.map(textOf);
    if (module === undefined || name === undefined) throw damaged("a name is not text");
    return new Global(module, name);
  }

  private namedGlobal(): Global {
    return this.global([0, 1].map(() => Buffer.from(line(this.reader), "latin1").toString()));
  }

  private instance([callable, args, keywords]: unknown[], making: Making): Instance | Bytes | number {
    if (!Array.isArray(args)) throw damaged("a call's arguments are not a tuple");
    const [path, [first, encoding]] = [pathOf(callable), args as unknown[]];
    // Protocol 2 spells bytes as text to be encoded.
    if (path === "_codecs.encode" && typeof first === "string" && /^latin-?1$/.test(textOf(encoding) ?? ""))
      return new Bytes(first);
    if (path === "builtins.bytes" && args.length === 0) return new Bytes("");
    if (path === "numpy.ma.core.MaskedConstant") return NaN;
    return new Instance(callable, keywords === undefined ? args : [args, keywords], making);
  }

  /** Python calls an old class only if there are arguments. */
  private oldInstance([callable, ...args]: unknown[]): Instance {
    return new Instance(callable, args, args.length === 0 ? "new" : "call");
  }

  private build(state: unknown): void {
    const target = this.top();
    if (!(target instanceof Instance)) throw damaged("it gives a state to what is not an object");
    target.state = state;
    const array = inlineArrayFor(target, this.reader, () => this.readApart());
    if (array === undefined) return;
    this.stack[this.stack.length - 1] = array;
    const { data } = numpyPartsOf(array) ?? {};
    if (data instanceof Bytes) this.bytes.add(data);
  }

  private persistent(id: unknown): unknown {
    // In PyTorch's legacy format a module's class comes with its source code, which is passed over.
    const [kind, type, , source] = listOf(id);
    if (textOf(kind) === "module" && type instanceof Global) {
      noteExtra(`the source of ${type.path}`, () => textOf(source));
      return type;
    }
    const reference = new Persistent(id);
    this.persistents.push(reference);
    return reference;
  }
}
