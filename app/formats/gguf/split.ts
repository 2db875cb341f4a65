// A model in several files, named as llama.cpp names them: model-00002-of-00005.gguf.
import { basename } from "node:path";
import type { Source } from "../io/source.ts";
import type { Header } from "./header.ts";

const SHARD_NAME = /^(.*)-(\d{5})-of-(\d{5})(\.gguf)$/is;

/** They tell how the model is packed, and a file that was merged from shards may still have them. */
export const SPLIT_KEYS = ["split.no", "split.count", "split.tensors.count"] as const;

export const ADVICE = "To read this shard alone, pass { oneShard: true }";

export const isNamedAsShard = ({ path }: Source): boolean => SHARD_NAME.test(basename(path));

/** `index` counts from 0, and `tensorCount` is that of all the shards. */
export function splitOf({ metadata }: Header): { index: number; count: number; tensorCount: number } {
  const [index, count, tensorCount] = SPLIT_KEYS.map((key) => metadata.get(key)?.value).map((value) =>
    typeof value === "number" ? value : NaN,
  );
  return { index, count, tensorCount };
}

/** The names of all the set's files in order, or none if this file is whole. */
export function shardNames({ path }: Source, header: Header): string[] {
  const { index, count } = splitOf(header);
  if (!(count > 1)) return [];
  const [, stem, ordinal, total, extension] = SHARD_NAME.exec(basename(path)) ?? [];
  const digits = (number: number): string => String(number).padStart(5, "0");
  if (Number(ordinal) === index + 1 && Number(total) === count && index >= 0 && index < count)
    return Array.from({ length: count }, (_, each) => `${stem}-${digits(each + 1)}-of-${total}${extension}`);
  throw new Error(
    `it is shard ${index + 1} of ${count}, and the others are found by its name, ` +
      `which must end in "-${digits(index + 1)}-of-${digits(count)}.gguf". ${ADVICE}`,
  );
}
