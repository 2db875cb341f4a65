// Which tensors go in which shard, and what the files are called, by the rules of huggingface_hub.
import { describe } from "../../torch/tensor.ts";

export const DEFAULT_SHARD_SIZE = "5GB";
export const INDEX_SUFFIX = ".index.json";

/** From a number of bytes, or text such as "5GB" (powers of 1000) or "512MiB" (of 1024). */
export function shardBytesOf(size: unknown): number {
  const [, amount, prefix, binary] =
    (typeof size === "string" && /^\s*(\d+\.?\d*|\.\d+)\s*([KMGT])(I?)B\s*$/.exec(size.toUpperCase())) || [];
  const bytes = prefix ? Number(amount) * (binary ? 1024 : 1000) ** ("KMGT".indexOf(prefix) + 1) : size;
  if (typeof bytes === "number" && bytes >= 1) return Math.floor(bytes);
  throw new TypeError(
    `maxShardSize must be a number of bytes, or a size such as "5GB", but got ${describe(size)}`,
  );
}

/** A shard is filled in order, and an item that is too large for any has one of its own. Headers do not count. */
export function inShards<Item>(
  items: readonly Item[],
  bytesOf: (item: Item) => number,
  most: number,
): Item[][] {
  const shards: Item[][] = [];
  let [open, filled] = [[] as Item[], 0];
  for (const item of items) {
    const bytes = bytesOf(item);
    if (bytes > most) {
      shards.push([item]);
      continue;
    }
    if (filled + bytes > most) {
      shards.push(open);
      [open, filled] = [[], 0];
    }
    open.push(item);
    filled += bytes;
  }
  return open.length > 0 || shards.length === 0 ? [...shards, open] : shards;
}

const padded = (number: number): string => String(number).padStart(5, "0");

/** `single` is the name or path that the set has as one file. `place` counts from 0. */
export const shardNameOf = (single: string, place: number, count: number): string =>
  single.replace(/\.safetensors$/i, `-${padded(place + 1)}-of-${padded(count)}$&`);

/** Whether a name or path is that of the set as one file, of its index, or of a shard from any save. */
export const isOfSet = (single: string, name: string): boolean =>
  name === single + INDEX_SUFFIX ||
  name === single ||
  name.replace(/-\d{5,}-of-\d{5,}(?=\.safetensors$)/i, "") === single;

/** The set that a path names, by the path that it has as one file. */
export const singleOf = (path: string): string => path.replace(/\.index\.json$/i, "");
