// Writes a pickle of protocol 2, with only what `torch.load(weights_only=True)` allows.
import { Storage } from "../../torch/storage.ts";
import { describe, type Tensor } from "../../torch/tensor.ts";
import { entriesToSave } from "../dictionaries.ts";
import { warn } from "../io/progress.ts";
import type { Sink } from "../io/sink.ts";
import { asTensor, checkDepth, leavesOf, savedAs } from "../members.ts";
import { StoragePlan } from "../storage-plan.ts";
import { STORAGE_CLASSES, UNTYPED_STORAGE } from "./storage-types.ts";

const LONGEST_INTEGER = 255;

export class Pickler {
  /** What each storage holds, with its key. */
  private readonly storages = new Map<Tensor, number>();
  private readonly memo = new Map<object, number>();
  private readonly classes = new Set<string>();
  private readonly plan: StoragePlan;

  constructor(
    private readonly sink: Sink,
    private readonly root: unknown,
  ) {
    this.plan = new StoragePlan(leavesOf(root, "first").map(([, leaf]) => leaf));
  }

  write(): ReadonlyMap<Tensor, number> {
    this.codes("\x80\x02");
    this.value(this.root, "", 0);
    this.codes(".");
    if (this.classes.size > 0)
      warn(
        `instances of ${[...this.classes].slice(0, 3).join(", ")}${this.classes.size > 3 ? " and others" : ""} are saved as plain dictionaries`,
      );
    return this.storages;
  }

  private codes(instructions: string): Sink {
    return this.sink.write(Buffer.from(instructions, "latin1"));
  }

  private value(given: unknown, name: string, depth: number): void {
    const value = savedAs(given, name);
    if (value == null || typeof value === "boolean")
      this.codes(value == null ? "N" : value ? "\x88" : "\x89");
    else if (typeof value === "number" || typeof value === "bigint") this.number(value);
    else if (typeof value === "string") this.text(value);
    else if (this.memo.has(value)) this.codes("j").integer(this.memo.get(value) ?? 0, 4);
    else this.object(value, name, depth);
  }

  private number(value: number | bigint): void {
    if (typeof value === "number" && (!Number.isSafeInteger(value) || Object.is(value, -0))) {
      this.codes("G").write(Buffer.from(Float64Array.of(value).buffer).reverse());
    } else if (value === (Number(value) | 0)) {
      this.codes("J").integer(value, 4);
    } else {
      const length = (value.toString(16).length >> 1) + 1;
      if (length > LONGEST_INTEGER)
        throw new RangeError(`an integer is over the limit of ${LONGEST_INTEGER} bytes`);
      const digits = BigInt.asUintN(length * 8, BigInt(value))
        .toString(16)
        .padStart(length * 2, "0");
      this.codes("\x8a").integer(length, 1).write(Buffer.from(digits, "hex").reverse());
    }
  }

  private text(text: string): void {
    this.codes("X").integer(Buffer.byteLength(text), 4).write(text);
  }

  private remember(value: object): void {
    this.codes("r").integer(this.memo.size, 4);
    this.memo.set(value, this.memo.size);
  }

  private tuple(items: readonly unknown[], name = "", depth = 0): void {
    checkDepth(depth);
    this.codes("(");
    for (const item of items) this.key(item, name, depth + 1);
    this.codes("t");
  }

  /** Python cannot use a list as a key. */
  private key(key: unknown, name: string, depth: number): void {
    if (Array.isArray(key)) this.tuple(key, name, depth);
    else this.value(key, name, depth);
  }

  private object(value: object, name: string, depth: number): void {
    checkDepth(depth);
    if (value instanceof Storage) return this.storage(this.plan.placeStorage(value));
    if (value instanceof Uint8Array)
      return this.call("_codecs\nencode", [Buffer.from(value).toString("latin1"), "latin1"]);
    if (value instanceof Set)
      return this.call("__builtin__\nset", [[...(value as Set<unknown>)]], name, depth);
    const tensor = Array.isArray(value) ? undefined : asTensor(value);
    if (tensor) {
      this.tensor(tensor);
      return this.remember(value);
    }
    const entries = entriesToSave(value);
    if (!entries)
      throw new TypeError(`${name ? `"${name}"` : "the value"} is ${describe(value)}, which cannot be saved`);
    if ("__class__" in value && typeof value.__class__ === "string") this.classes.add(value.__class__);
    const isList = Array.isArray(value);
    this.codes(isList ? "]" : "}");
    this.remember(value);
    this.codes("(");
    for (const [key, member] of entries) {
      if (!isList) this.key(key, name, depth + 1);
      this.value(member, typeof key === "object" ? name : `${name}${name && "."}${key as string}`, depth + 1);
    }
    this.codes(isList ? "e" : "u");
  }

  private call(global: string, args: unknown[], name = "", depth = 0): void {
    this.codes(`c${global}\n`);
    this.tuple(args, name, depth);
    this.codes("R");
  }

  private storage(stored: Tensor): void {
    const key = this.storages.get(stored) ?? this.storages.size;
    this.storages.set(stored, key);
    const typed = STORAGE_CLASSES.get(stored.dtype);
    this.codes("(");
    this.text("storage");
    this.codes(typed ? `ctorch\n${typed}\n` : `ctorch.storage\n${UNTYPED_STORAGE}\n`);
    this.text(String(key));
    this.text("cpu");
    this.number(stored.numel() * (typed ? 1 : stored.elementSize()));
    this.codes("tQ");
  }

  private tensor(tensor: Tensor): void {
    const { stored, offset, strides } = this.plan.place(tensor);
    const isTyped = STORAGE_CLASSES.has(tensor.dtype);
    this.codes(`ctorch._utils\n_rebuild_tensor_v${isTyped ? 2 : 3}\n(`);
    this.storage(stored);
    this.number(offset);
    this.tuple(tensor.sizes);
    this.tuple(strides);
    // It needs no gradient, and has no hooks.
    this.codes(`\x89ccollections\nOrderedDict\n)R${isTyped ? "" : `ctorch\n${tensor.dtype}\n`}tR`);
  }
}
