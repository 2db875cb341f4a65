// Writes a description as a pickle of protocol 2. A value that `torch.load(weights_only=True)` allows is written
// with only the instructions that it knows.
import { Tensor } from "../../torch/tensor.ts";
import { bytesWrittenBy, type Sink } from "../io/sink.ts";
import { Source } from "../io/source.ts";
import { bytesOf, checkDepth } from "../members.ts";
import { whyRefused } from "./allowed-calls.ts";
import { StorageReference, packedBytes } from "./storage-table.ts";
import { LONGEST_INTEGER, encodeText } from "./pickle-atoms.ts";
import {
  Bytes,
  Dictionary,
  Global,
  Instance,
  OldString,
  Tuple,
  WholeFloat,
  bytesIn,
  globalAt,
} from "./pickle-model.ts";

/** As text, bytes take up to twice their length, and one string in a file has a limit of 500 MB. */
const LONGEST_ENCODED_BYTES = 250e6;
/** Text from this length on is written once, however often it occurs. */
const SHARED_TEXT = 64;

/** The most frequent instructions are put together in these, which spares an allocation for each value. */
const [FLOAT, WITH_INT32] = [Buffer.alloc(9, "G"), Buffer.alloc(5)];

const MAKING_CODES = { call: "R", new: "\x81", "new with keywords": "\x92" };

/** A pickle in order: its bytes, and between them the elements of any array too large to hold as those. */
export type PicklePart = Buffer | Tensor;

/** Writes a node that holds others, and pauses at each of those for it to be written. */
type Children = IterableIterator<unknown>;

/** `labelOf` names the member that a call stands for. */
export function pickled(root: unknown, labelOf: (call: Instance) => string | undefined): PicklePart[] {
  const [bytes, inserts] = bytesWrittenBy((sink) => new Pickler(sink, labelOf).write(root));
  const parts = inserts.flatMap(([position, tensor], index) => [
    bytes.subarray(inserts[index - 1]?.[0] ?? 0, position),
    tensor,
  ]);
  return [...parts, bytes.subarray(inserts.at(-1)?.[0] ?? 0)];
}

class Pickler {
  private readonly memo = new Map<unknown, number>();
  private readonly globals = new Map<string, Global>();
  private readonly inserts: [position: number, tensor: Tensor][] = [];
  private label = "the value";

  constructor(
    private readonly sink: Sink,
    private readonly labelOf: (call: Instance) => string | undefined,
  ) {}

  write(root: unknown): [position: number, tensor: Tensor][] {
    this.codes("\x80\x02");
    // Not by recursion, which the deepest nesting leaves too little stack for.
    const open: Children[] = [[root].values()];
    while (open.length > 0) {
      // A call and its arguments are two levels of the description, and one of the value.
      checkDepth((open.length - 1) >> 1);
      const next = open.at(-1)!.next();
      const children = next.done ? void open.pop() : this.node(next.value);
      if (children) open.push(children);
    }
    this.codes(".");
    return this.inserts;
  }

  private codes(instructions: string): Sink {
    return this.sink.write(Buffer.from(instructions, "latin1"));
  }

  private node(node: unknown): Children | undefined {
    if (node == null || typeof node === "boolean") this.codes(node == null ? "N" : node ? "\x88" : "\x89");
    else if (typeof node === "number" || typeof node === "bigint") this.number(node);
    else if (node instanceof WholeFloat) this.float(node.value);
    else if (node instanceof Global) this.global(node);
    else if (this.recalls(node)) return undefined;
    else if (typeof node === "string") this.text(node);
    else if (node instanceof OldString) this.oldString(node);
    else if (node instanceof Bytes) this.bytes(node);
    else if (node instanceof Tuple) return this.tuple(node);
    else if (node instanceof Instance) return this.instance(node);
    else if (node instanceof StorageReference) return this.reference(node);
    else if (Array.isArray(node) || node instanceof Dictionary) {
      this.codes(node instanceof Dictionary ? "}" : "]");
      this.remember(node);
      return node instanceof Dictionary ? this.batch(node.pairs, "u") : this.batch(node, "e");
    } else throw new TypeError(`${this.label} holds a storage where Kindling cannot save one`);
    return undefined;
  }

  private withInt32(code: string, value: number): Sink {
    WITH_INT32[0] = code.charCodeAt(0);
    WITH_INT32.writeInt32LE(value, 1);
    return this.sink.write(WITH_INT32);
  }

  private remember(node: unknown): void {
    this.withInt32("r", this.memo.size);
    this.memo.set(node, this.memo.size);
  }

  /** Refers to a node that has been written, after the instructions `first`. */
  private recalls(node: unknown, first = ""): boolean {
    const index = this.memo.get(node);
    if (index === undefined) return false;
    if (first) this.codes(first);
    this.withInt32("j", index);
    return true;
  }

  private float(value: number): void {
    FLOAT.writeDoubleBE(value, 1);
    this.sink.write(FLOAT);
  }

  private number(value: number | bigint): void {
    if (typeof value === "number" && (!Number.isSafeInteger(value) || Object.is(value, -0)))
      this.float(value);
    else if (value === (Number(value) | 0)) this.withInt32("J", value);
    else {
      const length = (value.toString(16).length >> 1) + 1;
      if (length > LONGEST_INTEGER) throw new RangeError("an integer is over the limit of 64 KiB");
      const digits = BigInt.asUintN(length * 8, BigInt(value))
        .toString(16)
        .padStart(length * 2, "0");
      this.sized("\x8a", "\x8b", Buffer.from(digits, "hex").reverse());
    }
  }

  /** For the instructions that come in pairs, with a length of one byte or of four. */
  private sized(short: string, long: string, bytes: Buffer): void {
    const isShort = bytes.length < 256;
    this.codes(isShort ? short : long)
      .integer(bytes.length, isShort ? 1 : 4)
      .write(bytes);
  }

  private text(text: string, mayShare = true): void {
    const bytes = encodeText(text);
    this.withInt32("X", bytes.length).write(bytes);
    if (mayShare && text.length >= SHARED_TEXT) this.remember(text);
  }

  private oldString(node: OldString): void {
    this.sized("U", "T", node.bytes);
    this.remember(node);
  }

  private global(given: Global): void {
    const { module, name } = given;
    const key = `${module.length} ${module} ${name}`;
    const node = this.globals.get(key) ?? given;
    if (this.recalls(node)) return;
    if (/^[\w.]+$/.test(module) && /^\w+$/.test(name)) this.codes(`c${module}\n${name}\n`);
    else {
      // Python looks up a nested class only in protocol 4, and a line's end in a name must not end the name.
      for (const text of [module, name]) this.text(text, false);
      this.codes("\x80\x04\x93\x80\x02");
    }
    this.globals.set(key, node);
    this.remember(node);
  }

  private bytes(node: Bytes): void {
    const { content, isBytearray } = node;
    const data = content instanceof Tensor ? content : bytesIn(node);
    if (!data) throw new TypeError(`${this.label} holds bytes that were never read`);
    const size = data instanceof Tensor ? data.numel() * data.elementSize() : data.size;
    if (isBytearray) this.global(globalAt("builtins.bytearray"));
    if (size > LONGEST_ENCODED_BYTES) {
      this.codes("\x8e").integer(size, 8);
      this.inserts.push([this.sink.position, data instanceof Tensor ? data : bytesOf(data)]);
    } else {
      const buffer = (data instanceof Tensor ? Source.ofBytes(packedBytes(data), "") : data).head(size);
      this.global(globalAt("_codecs.encode"));
      this.text(buffer.toString("latin1"), false);
      this.text("latin1");
      this.codes("\x86R");
    }
    if (isBytearray) this.codes("\x85R");
    this.remember(node);
  }

  private *batch(nodes: readonly unknown[], end: string): Children {
    if (nodes.length === 0) return;
    this.codes("(");
    yield* nodes;
    this.codes(end);
  }

  private *reference(node: StorageReference): Children {
    yield node.id;
    this.codes("Q");
  }

  private *tuple(node: Tuple): Children {
    if (node.length === 0) return void this.codes(")");
    yield* this.batch(node, "t");
    // A value in a cycle has already been written from inside itself, and other references point to that copy.
    if (!this.recalls(node, "0")) this.remember(node);
  }

  private *instance(call: Instance): Children {
    const outer = this.label;
    this.label = this.labelOf(call) ?? outer;
    const refusal = whyRefused(call);
    if (refusal) throw new TypeError(`${this.label} ${refusal}`);
    yield call.callable;
    if (call.making === "new with keywords") for (const index of [0, 1]) yield call.args[index];
    else if (call.args.length === 0) this.codes(")");
    else yield* this.batch(call.args, "t");
    this.codes(MAKING_CODES[call.making]);
    if (!this.recalls(call, "0")) {
      this.remember(call);
      yield* this.batch(call.items, "e");
      yield* this.batch(call.pairs, "u");
      if (call.state !== undefined) {
        yield call.state;
        this.codes("b");
      }
    }
    this.label = outer;
  }
}
