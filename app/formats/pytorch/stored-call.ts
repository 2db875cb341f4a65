// What a quantised or sparse tensor keeps of the call that it was loaded from, so that it is saved and compared as that.
import type { Sizes } from "../../torch/layout/shape.ts";
import { Tensor } from "../../torch/tensor.ts";
import { joined } from "../encoded/joined.ts";
import { noteStoredForm } from "../extras.ts";
import { Unread, asBytes, unread, visitMembers } from "../members.ts";
import { type StoredAs, storedAsOf } from "../stored-as.ts";
import type { Instance } from "./pickle-model.ts";

const byteCountOf = (part: Tensor): number => storedAsOf(part)?.bytes ?? part.numel() * part.elementSize();

export class StoredCall implements StoredAs {
  constructor(
    readonly type: string,
    readonly call: Instance,
    /** The call's first arguments as data. A quantised tensor has its integers in place of its storage. */
    readonly args: readonly unknown[],
    private readonly tensors: Readonly<Record<string, Tensor>>,
    /** What else the call says, such as whether it is coalesced. */
    readonly settings: Readonly<Record<string, unknown>>,
  ) {}

  get bytes(): number {
    return Object.values(this.tensors).reduce((sum, part) => sum + byteCountOf(part), 0);
  }

  readonly parts = (): Readonly<Record<string, Tensor>> => this.tensors;
}

const callsOfUnread = new WeakMap<Unread, StoredCall>();

export function storedCallOf(value: unknown): StoredCall | undefined {
  const stored =
    value instanceof Tensor ? storedAsOf(value) : value instanceof Unread && callsOfUnread.get(value);
  return stored instanceof StoredCall ? stored : undefined;
}

/** For a call whose numbers cannot be had. It shows its parts, and can still be saved as it came. */
export function unreadCall(reason: string, shape: Sizes, stored: StoredCall): Unread {
  let end = 0;
  const pieces = Object.values(stored.parts())
    .map(asBytes)
    .map((tensor) => ({ tensor, start: [(end += tensor.numel()) - tensor.numel()] }));
  const type = [stored.type, ...Object.values(stored.settings).map(String)].join(" ");
  const member = unread(
    reason,
    { shape, ...stored.parts() },
    { type, shape, bytes: joined([end], "uint8", pieces) },
  );
  callsOfUnread.set(member, stored);
  return member;
}

/** Other integers and scales, or a zero that is stored, can stand for the same numbers. */
export function noteStoredCalls(root: unknown): void {
  const onLeaf = (name: string, leaf: unknown): void => {
    const stored = leaf instanceof Tensor ? storedCallOf(leaf) : undefined;
    if (stored) noteStoredForm(`${name} as stored`.trim(), () => ({ ...stored.parts(), ...stored.settings }));
  };
  // The callback runs only for a comparison, which spares an ordinary load the walk.
  noteStoredForm("", () => visitMembers(root, { repeats: "first", withHidden: true, onLeaf }));
}
