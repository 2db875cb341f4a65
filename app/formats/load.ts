import type { PublicTensor } from "../torch/methods.ts";
import { isModule } from "../torch/nn/modules/internals.ts";
import { checkRoomForZeros } from "./dense-size.ts";
import { checkedOptions, onFile, readFile } from "./file-call.ts";
import { warnOfOtherFiles } from "./folder/left-out.ts";
import { readFolder } from "./folder/read.ts";
import { isPlainFolder } from "./folders.ts";
import type { Options } from "./format.ts";
import { extensionOf, formatToRead, formatToWrite } from "./formats.ts";
import type { ImageOptions } from "./image/format.ts";
import { replaceFile } from "./io/replace-file.ts";
import { readingGettersOnce } from "./members.ts";
import { pytorch } from "./pytorch/format.ts";
import type { TableOptions } from "./table/options.ts";
import { warnIfShard } from "./whole-file.ts";

/**
 * Reads a file: one array as a tensor, and a container as plain objects and arrays. No file ever runs code.
 * [Formats](../formats.md) describes each format and its options. A [folder](../formats/folders.md) loads as its
 * model's weights, or else as a tree of its files.
 */
export function load(
  path: `${string}.${"npy" | "csv" | "tsv" | "txt" | "png" | "jpg" | "jpeg"}`,
  options?: TableOptions & Readonly<ImageOptions>,
): PublicTensor;
export function load(path: `${string}.${"safetensors" | "npz" | "json"}`): Record<string, PublicTensor>;
export function load(path: string | URL, options?: Options): unknown;
export function load(path: string | URL, options: Options = {}): unknown {
  const folder = onFile(
    "load",
    "read",
    path,
    (absolute) => isPlainFolder(absolute) && readFolder(absolute, options),
  );
  if (folder) return folder.value;
  return readFile(path, (source) => {
    const format = formatToRead(source);
    const value = format.read(source, checkedOptions(options, format.readOptions));
    warnIfShard(source.path);
    return value;
  });
}

/**
 * Writes a value in the format that the path's extension names. The old file stays whole until the new one
 * is.
 */
export function save(value: unknown, path: string | URL, options: Options = {}): void {
  if (typeof value === "string" && typeof path === "object" && !(path instanceof URL)) {
    throw new TypeError("save: the value comes first, and then the path");
  }
  if (isModule(value)) throw new TypeError("save: a file holds no code, so save the module's stateDict()");
  onFile("save", "write", path, (absolute) => {
    const format = formatToWrite(absolute);
    const checked = checkedOptions(options, format.writeOptions);
    const { write, writeAt } = format;
    readingGettersOnce(() => {
      checkRoomForZeros(value, absolute, format === pytorch);
      if (writeAt) writeAt(value, absolute, checked);
      else replaceFile(absolute, (sink) => write?.(value, sink, checked, extensionOf(absolute)));
      warnOfOtherFiles(value);
    });
  });
}
