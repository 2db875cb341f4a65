// Reads a Torch7 file to tensors, storages and descriptions of its tables and objects.
import { isUtf8 } from "node:buffer";
import { MAX_RANK } from "../../protocol/view.ts";
import type { DType } from "../../protocol/dtype.ts";
import { Storage } from "../../torch/storage.ts";
import { allocate, type Tensor } from "../../torch/tensor.ts";
import { typeOfClass } from "../../torch/types/class-names.ts";
import { Budget } from "../dictionaries.ts";
import { checkDepth } from "../members.ts";
import { loadedView } from "../storage-plan.ts";
import { TAGS, type Tokens } from "./tokens.ts";
import { notesOf, withNotes } from "../provenance.ts";

/** The `__class__` of a Lua function, by its tag. Each generation of Torch7 lists the upvalues in its own way. */
export const FUNCTIONS = new Map<number, string>([
  [TAGS.function, "function"],
  [TAGS.olderRecursiveFunction, "function (older)"],
  [TAGS.oldFunction, "function (oldest)"],
]);
/** For a table that has a field named `__class__`, and so looks like an instance. */
export const TABLE = "table";

/** What an object of a class that is not registered keeps beside its fields. */
export const MARKERS: unknown[] = ["__class__", "__version__"];

/** `name` is TABLE, a class of tds, or that of a GPU's tensor or storage. */
export function withTorchClass<Value extends object>(value: Value, name: string): Value {
  return withNotes(value, { torchClass: name });
}

export const torchClassOf = (value: unknown): string | undefined => notesOf(value)?.torchClass;

export class Table {
  readonly keys: unknown[] = [];
  readonly values: unknown[] = [];

  /** `className` is for the containers of tds. */
  constructor(readonly className?: string) {}
}

export class LuaFunction {
  upvalues: unknown;

  /** The tag tells how the upvalues are listed. */
  constructor(
    readonly tag: number,
    readonly code: Uint8Array,
  ) {}
}

export class TorchObject {
  state: unknown;

  constructor(
    readonly className: string,
    readonly version: number,
  ) {}
}

/** The element type of a tensor or storage class, on the CPU or on a GPU. */
export function typeOf(className: string, kind: "Tensor" | "Storage"): DType | undefined {
  if (!className.endsWith(kind)) return undefined;
  return typeOfClass(
    `${className
      .slice(0, -kind.length)
      .replace(/\.Cuda$/, ".Float")
      .replace(".Cuda", ".")}Tensor`,
  );
}

export class Parser {
  private readonly byIndex = new Map<number, unknown>();
  private readonly budget = new Budget();

  constructor(private readonly tokens: Tokens) {}

  value(depth = 0, isKey = false): unknown {
    const { tokens } = this;
    checkDepth(depth);
    this.budget.spend(1);
    const tag = tokens.int();
    if (tag === TAGS.nil && isKey) throw new Error("a table in it has a nil key, so it is damaged");
    if (tag === TAGS.nil) return null;
    if (tag === TAGS.number) return tokens.double();
    if (tag === TAGS.boolean) return tokens.int() !== 0;
    if (tag === TAGS.string) {
      const bytes = tokens.bytes(tokens.int());
      return isUtf8(bytes) ? bytes.toString() : new Uint8Array(bytes);
    }
    if (tag === TAGS.oldFunction) return this.luaFunction(tag, undefined, depth);
    if (!(tag > 0 && tag <= TAGS.function)) {
      throw new Error(
        `it has a value of the unknown kind ${tag}, so it is damaged, is not from Torch7, or has a class that writes itself in its own way`,
      );
    }
    const index = tokens.int();
    if (this.byIndex.has(index)) return this.byIndex.get(index);
    this.budget.spend(0, 1);
    if (tag === TAGS.table) return this.table(index, tokens.int(), undefined, depth);
    if (tag === TAGS.object) return this.object(index, depth);
    return this.luaFunction(tag, index, depth);
  }

  private remember<Value>(index: number, value: Value): Value {
    this.byIndex.set(index, value);
    return value;
  }

  private luaFunction(tag: number, index: number | undefined, depth: number): LuaFunction {
    const made = new LuaFunction(tag, new Uint8Array(this.tokens.bytes(this.tokens.int())));
    if (index !== undefined) this.remember(index, made);
    made.upvalues = this.value(depth + 1);
    return made;
  }

  private table(index: number, count: number, className: string | undefined, depth: number): Table {
    const table = this.remember(index, new Table(className));
    for (let place = 1; place <= count; place++) {
      table.keys.push(className === "tds.Vec" ? place : this.value(depth + 1, true));
      table.values.push(this.value(depth + 1));
    }
    return table;
  }

  private object(index: number, depth: number): unknown {
    const { tokens } = this;
    const text = (): string => tokens.bytes(tokens.int()).toString();
    // The oldest files have no version before the class's name.
    const first = text();
    const version = /^V (\d+)$/.exec(first)?.[1];
    const className = version === undefined ? first : text();
    const [tensorType, storageType] = [typeOf(className, "Tensor"), typeOf(className, "Storage")];
    const numbers = tensorType
      ? this.tensor(tensorType, depth)
      : storageType && new Storage(tokens.elements(tokens.long(), storageType).memory, storageType);
    if (numbers)
      return this.remember(index, className.includes(".Cuda") ? withTorchClass(numbers, className) : numbers);
    if (className === "tds.Hash" || className === "tds.Vec")
      return this.table(index, tokens.long(), className, depth);
    const object = this.remember(index, new TorchObject(className, Number(version ?? 0)));
    object.state = this.value(depth + 1);
    return object;
  }

  private tensor(dtype: DType, depth: number): Tensor {
    const { tokens } = this;
    const rank = tokens.int();
    if (rank < 0 || rank > MAX_RANK) throw new Error(`it has a tensor of ${rank} dimensions`);
    const [sizes, strides] = [0, 1].map(() => Array.from({ length: rank }, () => tokens.long()));
    const offset = tokens.long() - 1;
    const storage = this.value(depth + 1);
    // To Torch7, a tensor with no dimensions is empty.
    if (rank === 0 || sizes.includes(0)) return allocate(rank === 0 ? [0] : sizes, dtype, "cpu");
    if (!(storage instanceof Storage) || storage.dtype !== dtype)
      throw new Error("it has a tensor without a storage of its own type");
    return loadedView(storage, offset, sizes, strides);
  }
}
