// How a loaded tensor's file holds it, where that is not as its plain elements.
import { isSameView } from "../torch/layout/strides.ts";
import type { PublicTensor } from "../torch/methods.ts";
import type { Memory } from "../torch/native/memory.ts";
import { Tensor, describe, detached } from "../torch/tensor.ts";
import { copyOnWrite } from "./encoded/joined.ts";

export interface StoredAs {
  /** In the format's own words, and short: "Q4_K", "qint8", "sparse_csr", "zstd, in chunks of [1, 512, 512]". */
  readonly type: string;
  /** What it takes in the file. It is left out where finding that would take long. */
  readonly bytes?: number;
  /** The tensors from which its numbers are worked out, by the names that its own library has for them. */
  readonly parts?: () => Readonly<Record<string, Tensor>>;
}

const known = new WeakMap<Memory, { tensor: Tensor; version: number; stored: StoredAs }[]>();

/** For a reader. A writer gets the same object back, so it may carry more of its own. */
export function withStoredAs(tensor: Tensor, stored: StoredAs): Tensor {
  const { memory } = tensor;
  const views = known.get(memory) ?? [];
  views.push({ tensor: detached(tensor), version: memory.currentVersion(), stored });
  known.set(memory, views);
  return tensor;
}

/** Undefined for any other view of its storage, and once that has been written to. */
export function storedAsOf(tensor: Tensor): StoredAs | undefined {
  const found = known.get(tensor.memory)?.findLast((each) => isSameView(each.tensor, tensor));
  return found && found.version === tensor.memory.currentVersion() ? found.stored : undefined;
}

/**
 * How a quantised, sparse or compressed tensor is stored in the file that it was loaded from: its `type` there, the
 * `bytes` that it takes, and its raw `parts`. It is null for any other tensor, for a slice, and after a write.
 * @example torch.storedAs(torch.zeros(2)) // null
 */
export function storedAs(
  input: PublicTensor,
): { type: string; bytes: number | null; parts: Record<string, PublicTensor> } | null {
  if (!(input instanceof Tensor))
    throw new TypeError(`storedAs: expected a tensor, but got ${describe(input)}`);
  const stored = storedAsOf(input);
  if (!stored) return null;
  const parts = Object.entries(stored.parts?.() ?? {}).map(
    ([name, part]) => [name, copyOnWrite(part) as PublicTensor] as const,
  );
  return { type: stored.type, bytes: stored.bytes ?? null, parts: Object.fromEntries(parts) };
}
