// Writes Torch7's binary format.
import type { DType } from "../../protocol/dtype.ts";
import { typename, version } from "../../torch/classes/registry.ts";
import { isObject } from "../../torch/members.ts";
import { Storage } from "../../torch/storage.ts";
import { describe, type Tensor } from "../../torch/tensor.ts";
import { className } from "../../torch/types/class-names.ts";
import { entriesToSave } from "../dictionaries.ts";
import { warn, listed } from "../io/progress.ts";
import type { Sink } from "../io/sink.ts";
import { Losses, cannotHoldUnread } from "../losses.ts";
import {
  ATTRIBUTES,
  Unread,
  asTensor,
  checkDepth,
  hiddenOf,
  isRecord,
  visitMembers,
  membersOf,
} from "../members.ts";
import { StoragePlan } from "../storage-plan.ts";
import { FUNCTIONS, MARKERS, TABLE, torchClassOf, typeOf } from "./parser.ts";
import { TAGS } from "./tokens.ts";

type Entries = [key: unknown, value: unknown][];

/** The class of a GPU's tensor or storage if it came as one and still has that type, and otherwise the CPU's. */
function classFor(value: object, dtype: DType, kind: "Tensor" | "Storage"): string {
  const loaded = torchClassOf(value) ?? "";
  return typeOf(loaded, kind) === dtype ? loaded : className(dtype, kind);
}

const fromOne = (entries: Entries): Entries => entries.map(([, item], place) => [place + 1, item]);

const hasNames = (value: unknown): boolean => value instanceof Map || isRecord(value);
const nameAt = (name: string, key: unknown): string =>
  isObject(key) ? name : `${name}${name && "."}${String(key)}`;

/** Metadata and attributes, less the versions of modules, which mean nothing outside PyTorch. */
function exposed(owner: unknown): Entries {
  return hiddenOf(owner).flatMap(([key, hidden]): Entries => {
    if (key !== ATTRIBUTES || !Object.hasOwn(hidden as object, "_metadata")) return [[key, hidden]];
    const others = membersOf(hidden)!.filter(([name]) => name !== "_metadata");
    return others.length > 0 ? [[key, Object.fromEntries(others)]] : [];
  });
}

class Writer {
  private readonly indices = new Map<object, number>();
  private readonly storageIndices = new Map<object, number>();
  private readonly losses: Losses;
  private readonly longIntegers: string[] = [];
  private readonly attributes = new Set<unknown>();
  private lastIndex = 0;
  private readonly plan: StoragePlan;

  constructor(
    private readonly sink: Sink,
    private readonly root: unknown,
  ) {
    const leaves: unknown[] = [];
    visitMembers(root, { repeats: "first", withHidden: "saved", onLeaf: (_, value) => leaves.push(value) });
    this.plan = new StoragePlan(leaves);
    this.losses = new Losses(root);
  }

  write(): void {
    if (!hasNames(this.root)) this.losses.addHidden("", this.root);
    this.value(this.root, "", 0);
    this.losses.report();
    if (this.longIntegers.length > 0)
      warn(`saved the digits of ${listed(this.longIntegers)} as text, because a Lua number would round them`);
  }

  /**
   * The members that a table can hold. Torch7 has no attributes, so those become members too: a table's own go into
   * it, and a tensor's beside it.
   */
  private fitted(container: object, entries: Entries, name: string): Entries {
    const isList = !hasNames(container);
    const [kept, added]: Entries[] = [[], isList ? [] : exposed(container)];
    for (const [key, member] of entries) {
      if (key == null || Number.isNaN(key) || member instanceof Unread) {
        this.losses.add(nameAt(name, key), member, this.attributes.has(container));
        if (isList) kept.push([key, null]);
        continue;
      }
      kept.push([key, member]);
      if (!isObject(member) || hasNames(member)) continue;
      if (isList || isObject(key)) this.losses.addHidden(nameAt(name, key), member);
      else for (const [kind, hidden] of exposed(member)) added.push([nameAt(nameAt("", key), kind), hidden]);
    }
    const keys = new Set(added.length > 0 ? kept.map(([key]) => key) : []);
    for (const [key, hidden] of added) {
      if (keys.has(key)) throw new Error(`two members would both be named "${String(key)}"`);
      this.attributes.add(hidden);
    }
    return kept.concat(added);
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
    if (value instanceof Unread) throw cannotHoldUnread(name, value);
    if (value == null) return void this.int(TAGS.nil);
    if (typeof value === "boolean") return void this.int(TAGS.boolean).integer(Number(value), 4);
    if (typeof value === "bigint" && !(Number.isFinite(Number(value)) && BigInt(Number(value)) === value)) {
      this.longIntegers.push(label);
      return this.value(String(value), name, depth);
    }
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
    // One that was written before is only referred to.
    this.container(value, this.indices.has(value) ? entries : this.fitted(value, entries, name), name, depth);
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
      if (hasKeys) this.value(key, name, depth + 1);
      this.value(member, nameAt(name, key), depth + 1);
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

export function writeTorch7(value: unknown, sink: Sink): void {
  new Writer(sink, value).write();
}
