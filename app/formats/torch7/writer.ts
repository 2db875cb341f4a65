// Writes Torch7's binary format.
import type { DType } from "../../protocol/dtype.ts";
import { typename, version } from "../../torch/classes/registry.ts";
import { Storage } from "../../torch/storage.ts";
import { describe, type Tensor } from "../../torch/tensor.ts";
import { className } from "../../torch/types/class-names.ts";
import { entriesToSave } from "../dictionaries.ts";
import { warn } from "../io/progress.ts";
import type { Sink } from "../io/sink.ts";
import { Unread, asTensor, checkDepth, isModuleVersion, visitMembers } from "../members.ts";
import { StoragePlan } from "../storage-plan.ts";
import { FUNCTIONS, MARKERS, TABLE, torchClassOf } from "./classes.ts";
import { typeOf } from "./parser.ts";
import { TAGS } from "./tokens.ts";

type Entries = [key: unknown, value: unknown][];

/** The class of a GPU's tensor or storage if it came as one and still has that type, and otherwise the CPU's. */
function classFor(value: object, dtype: DType, kind: "Tensor" | "Storage"): string {
  const loaded = torchClassOf(value) ?? "";
  return typeOf(loaded, kind) === dtype ? loaded : className(dtype, kind);
}

const fromOne = (entries: Entries): Entries => entries.map(([, item], place) => [place + 1, item]);

export class Writer {
  private readonly indices = new Map<object, number>();
  private readonly storageIndices = new Map<object, number>();
  private readonly attributeNames: string[] = [];
  private lastIndex = 0;
  private readonly plan: StoragePlan;

  constructor(
    private readonly sink: Sink,
    private readonly root: unknown,
  ) {
    const leaves: unknown[] = [];
    visitMembers(root, {
      repeats: "first",
      withHidden: true,
      onLeaf: (name, value, steps) => {
        if (!steps.some(({ isHidden }) => isHidden)) leaves.push(value);
        else if (!isModuleVersion(steps)) this.attributeNames.push(name);
      },
    });
    this.plan = new StoragePlan(leaves);
  }

  write(): void {
    this.value(this.root, "", 0);
    const [first, ...others] = this.attributeNames;
    if (this.attributeNames.length > 0)
      warn(
        `left out "${first}"${others.length > 0 ? ` and ${others.length} more` : ""}, because Torch7 has no attributes; .pt keeps them`,
      );
  }

  private int(value: number): Sink {
    return this.sink.integer(value, 4);
  }

  private text(text: string | Uint8Array): void {
    this.int(Buffer.byteLength(text)).write(text);
  }

  private value(value: unknown, name: string, depth: number): void {
    checkDepth(depth);
    const label = name ? `"${name}"` : "the value";
    if (value instanceof Unread)
      throw new TypeError(`${label} was never read, because ${value.__unread__}; leave it out`);
    if (value == null) return void this.int(TAGS.nil);
    if (typeof value === "boolean") return void this.int(TAGS.boolean).integer(Number(value), 4);
    if (typeof value === "bigint" && BigInt(Number(value)) !== value)
      throw new RangeError(`${label} is ${value}, which a Lua number cannot hold`);
    if (typeof value === "number" || typeof value === "bigint")
      return void this.int(TAGS.number).write(new Uint8Array(Float64Array.of(Number(value)).buffer));
    if (typeof value === "string" || value instanceof Uint8Array) {
      this.int(TAGS.string);
      return this.text(value);
    }
    if (value instanceof Storage)
      return this.storage(this.plan.placeStorage(value), classFor(value, value.dtype, "Storage"));
    const tensor = Array.isArray(value) ? undefined : asTensor(value);
    if (tensor) return this.tensor(value, tensor);
    const entries = entriesToSave(value);
    if (!entries) throw new TypeError(`${label} is ${describe(value)}, which cannot be saved`);
    this.container(value, entries, name, depth);
  }

  /** Writes the tag and the index, and tells whether the value is new and so must follow. */
  private begins(tag: number, value: object, indices = this.indices): boolean {
    const isNew = !indices.has(value);
    if (isNew) indices.set(value, ++this.lastIndex);
    this.int(tag).integer(indices.get(value) ?? 0, 4);
    return isNew;
  }

  private classOf(name: string, classVersion = 1): void {
    this.text(`V ${classVersion}`);
    this.text(name);
  }

  private container(value: object, entries: Entries, name: string, depth: number): void {
    const { __class__: marked, __version__: markedVersion } = value as Record<string, unknown>;
    const registered = typename(value);
    const loaded = torchClassOf(value);
    const type = registered ?? (typeof marked === "string" && loaded === undefined ? marked : undefined);
    const tag = registered ? undefined : [...FUNCTIONS].find(([, word]) => word === type)?.[0];
    if (tag !== undefined) {
      this.luaFunction(tag, value, name, depth);
    } else if (loaded !== undefined && loaded !== TABLE && !registered) {
      this.tdsContainer(value, loaded, entries, name, depth);
    } else if (type === undefined) {
      const isList = Array.isArray(value) || value instanceof Set;
      if (this.begins(TAGS.table, value)) this.entries(isList ? fromOne(entries) : entries, name, depth);
    } else if (this.begins(TAGS.object, value)) {
      this.classOf(
        type,
        version(value) ?? (Number.isSafeInteger(markedVersion) ? (markedVersion as number) : 1),
      );
      const fields = registered ? entries : entries.filter(([key]) => !MARKERS.includes(key));
      if (fields.length === 1 && fields[0][0] === "__state__")
        return this.value(fields[0][1], name, depth + 1);
      this.begins(TAGS.table, fields);
      this.entries(fields, name, depth);
    }
  }

  private luaFunction(tag: number, value: object, name: string, depth: number): void {
    const { code, upvalues } = value as Record<string, unknown>;
    if (!(code instanceof Uint8Array)) throw new TypeError(`"${name}" is a Lua function without its code`);
    if (tag === TAGS.oldFunction) this.int(tag);
    else if (!this.begins(tag, value)) return;
    this.text(code);
    this.value(upvalues, `${name}${name && "."}upvalues`, depth + 1);
  }

  private tdsContainer(value: object, loaded: string, entries: Entries, name: string, depth: number): void {
    if (!this.begins(TAGS.object, value)) return;
    // An empty vector loads as an object, which may have been given names since.
    const isVector = loaded === "tds.Vec" && (Array.isArray(value) || entries.length === 0);
    this.classOf(isVector ? loaded : "tds.Hash");
    this.sink.integer(entries.length, 8);
    this.members(Array.isArray(value) ? fromOne(entries) : entries, !isVector, name, depth);
  }

  private entries(entries: Entries, name: string, depth: number): void {
    this.int(entries.length);
    this.members(entries, true, name, depth);
  }

  private members(entries: Entries, hasKeys: boolean, name: string, depth: number): void {
    for (const [key, member] of entries) {
      if (key == null) throw new TypeError(`a Lua table cannot have the key ${key}`);
      if (hasKeys) this.value(key, name, depth + 1);
      this.value(member, typeof key === "object" ? name : `${name}${name && "."}${key as string}`, depth + 1);
    }
  }

  private tensor(identity: object, tensor: Tensor): void {
    if (!this.begins(TAGS.object, identity)) return;
    const type = classFor(identity, tensor.dtype, "Tensor");
    this.classOf(type);
    const { stored, offset, strides } = this.plan.place(tensor);
    // Torch7 has no 0-d tensors, and its empty tensor has no dimensions.
    const layout =
      tensor.ndim === 0
        ? [1, 1]
        : tensor.ndim === 1 && tensor.numel() === 0
          ? []
          : [...tensor.sizes, ...strides];
    this.int(layout.length / 2);
    for (const value of [...layout, offset + 1]) this.sink.integer(value, 8);
    if (tensor.numel() === 0) this.int(TAGS.nil);
    else this.storage(stored, type.replace(/Tensor$/, "Storage"));
  }

  private storage(stored: Tensor, type: string): void {
    if (!this.begins(TAGS.object, stored, this.storageIndices)) return;
    this.classOf(type);
    this.sink.integer(stored.numel(), 8).elements(stored);
  }
}
