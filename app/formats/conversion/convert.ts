// Writes what one file holds in another format. It fails, writing nothing, where a tensor would be lost.
import type { PublicTensor } from "../../torch/methods.ts";
import { squeeze } from "../../torch/operations/reshaping.ts";
import { Tensor } from "../../torch/tensor.ts";
import { onFile } from "../file-call.ts";
import type { Format, Options } from "../format.ts";
import { formatToRead, formatToWrite, isTable } from "../formats.ts";
import { withOpenFile } from "../io/open-file.ts";
import { save } from "../load.ts";
import { ATTRIBUTES, withHidden } from "../members.ts";
import { npz } from "../numpy/npz.ts";
import { pytorch } from "../pytorch/format.ts";
import { standInOf } from "../pytorch/storage-table.ts";
import { safetensors } from "../safetensors/format.ts";
import { readTable } from "../table/index.ts";
import { type WholeFile, readWholeFile } from "../whole-file.ts";
import { asArrays, asOneArray, withTextMetadata } from "./flatten.ts";
import { Losses } from "./losses.ts";
import { exposeHidden, removeUnread } from "./nest.ts";

type Contents = Pick<WholeFile, "format" | "value" | "isPyTorch" | "extras">;

/** A table with text goes by its columns, where the target has room for them. */
function read(path: string, options: Options, target: Format): Contents {
  const format = onFile("load", "read", path, (absolute) => withOpenFile(absolute, formatToRead));
  if (isTable(format) && (isTable(target) || target.holdsAnything || target.holds)) {
    const value = readTable(path, options);
    if (Object.values(value).some(Array.isArray)) return { format, value, isPyTorch: false, extras: [] };
  }
  return readWholeFile(path, options, { needsTensor: false });
}

function fitted({ format, value, isPyTorch }: Contents, target: Format, losses: Losses): unknown {
  if (target === format) return value;
  const { columns } = value instanceof Tensor ? (value as PublicTensor) : {};
  if (columns) withHidden(value as Tensor, ATTRIBUTES, { columns });
  if (target === safetensors) return withTextMetadata(value, target, isPyTorch, losses);
  if (target === npz) return asArrays(value, target, losses);
  if (target.holdsAnything) {
    removeUnread(value, (member) => target === pytorch && standInOf(member) !== undefined, losses);
    if (target !== pytorch) exposeHidden(value, losses);
    return value;
  }
  const array = asOneArray(value, isTable(target), losses);
  // A grey image has a last dimension of 1.
  return isTable(target) && array instanceof Tensor && array.ndim === 3 ? squeeze(array, 2) : array;
}

export function convert(input: string, output: string, options: Options): void {
  const target = onFile("save", "write", output, formatToWrite);
  const contents = read(input, options, target);
  const losses = new Losses(contents.isPyTorch);
  const value = onFile("save", "write", output, () => fitted(contents, target, losses));
  for (const [name, , isOptional] of contents.extras) if (!isOptional) losses.add(name, undefined, true);
  save(value, output);
  losses.report();
}
