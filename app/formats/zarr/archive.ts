// A store in a zip archive, which may have the store's own folder at its top.
import { fromArray } from "../../torch/elements/typed-arrays.ts";
import type { Tensor } from "../../torch/tensor.ts";
import { withExtras } from "../extras.ts";
import { ZARR_METADATA } from "../folders.ts";
import type { Source } from "../io/source.ts";
import { bytesOf, checkDepth } from "../members.ts";
import { ZipArchive } from "../zip/archive.ts";
import type { Entry } from "../zip/directory.ts";
import { parseMetadata } from "./json.ts";
import type { ArrayLayout } from "./metadata.ts";
import type { Place } from "./store.ts";

/** Splits the entries below `prefix` by their next name. That of a folder ends in a slash. */
function byNextName(entries: readonly Entry[], prefix: string): Map<string, Entry[]> {
  const parts = new Map<string, Entry[]>();
  for (const entry of entries) {
    const name = entry.name.slice(prefix.length, entry.name.indexOf("/", prefix.length) + 1 || undefined);
    const part = parts.get(name) ?? [];
    part.push(entry);
    parts.set(name, part);
  }
  return parts;
}

/** A key's place among the array's, in row-major order. NaN for any other name. */
function numberOf(key: string, { keyPrefix, separator, shape, keySizes }: ArrayLayout): number {
  if (shape.length === 0) return key === (keyPrefix || "0") ? 0 : NaN;
  const words = key.split(separator);
  if ((keyPrefix && words.shift() !== keyPrefix) || words.length !== shape.length) return NaN;
  return words.reduce((number, word, dim) => {
    const count = Math.ceil(shape[dim] / keySizes[dim]);
    return /^(0|[1-9]\d*)$/.test(word) && Number(word) < count ? number * count + Number(word) : NaN;
  }, 0);
}

/** As native/encoded/zarr_files.h describes it. */
function tableOf(entries: readonly Entry[], prefix: string, layout: ArrayLayout): Tensor {
  const rows = entries
    .map(({ name, headerPosition, packedSize, size, method, isEncrypted, checksum }) => [
      numberOf(name.slice(prefix.length), layout),
      ...[headerPosition, packedSize, size, isEncrypted ? -1 : method, checksum],
    ])
    .filter(([number]) => number >= 0)
    .sort(([a], [b]) => a - b);
  return fromArray(Float64Array.from(rows.flat()), "float64", [rows.length, 6], "int64");
}

export function archiveOf(file: Source): Place {
  // zarr-python updates an entry by adding another of that name. The last counts, and the others are no extras.
  const [archive] = withExtras(() => new ZipArchive(file));

  const placeAt = (prefix: string, entries: readonly Entry[], depth: number): Place => ({
    id: prefix,
    metadata: (name) =>
      archive.has(prefix + name)
        ? parseMetadata(name, archive.entryNamed(prefix + name)!.size, () =>
            archive.use(prefix + name, (entry) => entry.head(entry.size)),
          )
        : undefined,
    list: () =>
      [...byNextName(entries, prefix)].map(([name, inner]) => ({
        name: name.replace(/\/$/, ""),
        open() {
          checkDepth(depth);
          return name.endsWith("/")
            ? placeAt(prefix + name, inner, depth + 1)
            : () => archive.use(prefix + name, bytesOf);
        },
      })),
    hasFolder: (folder) => entries.some(({ name }) => name.startsWith(`${prefix}${folder}/`)),
    chunkFiles: (layout) => ({ archive: file.packedBytes(), table: tableOf(entries, prefix, layout) }),
  });

  const entries = archive.names.flatMap((name) =>
    name.startsWith("__MACOSX/") ? [] : archive.entryNamed(name)!,
  );
  const [top] = entries
    .map(({ name }) => name.split("/"))
    .filter((names) => ZARR_METADATA.includes(names.at(-1)!))
    .sort((a, b) => a.length - b.length);
  const prefix = (top as string[] | undefined)?.with(-1, "").join("/") ?? "";
  const stray = entries.find(({ name }) => !name.startsWith(prefix));
  if (stray) throw new Error(`it holds "${stray.name}" beside the store "${prefix}"; unzip it first`);
  return placeAt(prefix, entries, 0);
}
