// Writes what one file holds in another format. It fails, writing nothing, where a tensor would be lost.
import type { PublicTensor } from "../../torch/methods.ts";
import { squeeze } from "../../torch/operations/reshaping.ts";
import { Tensor } from "../../torch/tensor.ts";
import { onFile, readFile } from "../file-call.ts";
import type { Format, Options } from "../format.ts";
import { formatToRead, formatToWrite, isTable } from "../formats.ts";
import { png } from "../image/index.ts";
import { replaceFile } from "../io/replace-file.ts";
import { load, save } from "../load.ts";
import { ATTRIBUTES, bytesOf, withHidden } from "../members.ts";
import { npz } from "../numpy/npz.ts";
import { pytorch } from "../pytorch/format.ts";
import { standInOf } from "../pytorch/storage-table.ts";
import { safetensors } from "../safetensors/format.ts";
import { readTable } from "../table/index.ts";
import { readNotes } from "../table/left-out.ts";
import { type WholeFile, readWholeFile } from "../whole-file.ts";
import { asArrays, asOneArray, withTextMetadata } from "./flatten.ts";
import { Losses } from "./losses.ts";
import { exposeHidden, removeUnread } from "./nest.ts";

type Contents = Pick<WholeFile, "format" | "value" | "isPyTorch" | "extras">;

/**
 * A table with text goes by its columns, where the target has room for them. Its column names, units and notes
 * become attributes.
 */
function readAsTable(path: string, options: Options, target: Format): unknown {
  const columns = isTable(target) || target.holdsAnything || target.holds ? readTable(path, options) : {};
  const value = Object.values(columns).some(Array.isArray) ? columns : (load(path, options) as PublicTensor);
  const names =
    value instanceof Tensor && value.columns && !isTable(target) ? { columns: value.columns } : {};
  if (Object.hasOwn(value, ATTRIBUTES)) return value;
  const notes = readFile(path, (source) => readNotes(source, options));
  return withHidden(value, ATTRIBUTES, { ...names, ...Object.fromEntries(notes) });
}

function read(path: string, options: Options, target: Format): Contents {
  const format = readFile(path, formatToRead);
  if (!isTable(format)) return readWholeFile(path, options, { needsTensor: false });
  return { format, value: readAsTable(path, options, target), isPyTorch: false, extras: [] };
}

function fitted({ format, value, isPyTorch }: Contents, target: Format, losses: Losses): unknown {
  if (target === format) {
    // Every other format saves the attributes that it loads.
    if (isTable(target)) losses.addHidden("", value);
    return value;
  }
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

function copy(input: string, output: string): void {
  const bytes = readFile(input, bytesOf);
  onFile("save", "write", output, (path) => replaceFile(path, (sink) => sink.elements(bytes)));
}

export function convert(input: string, output: string, options: Options): void {
  const target = onFile("save", "write", output, formatToWrite);
  const contents = read(input, options, target);
  // Saving would lose the chunks that hold a PNG's text, colour profile and later frames.
  if (target === png && contents.format === png && Object.keys(options).length === 0)
    return copy(input, output);
  const losses = new Losses(contents.isPyTorch);
  const value = onFile("save", "write", output, () => {
    losses.addExtras(contents.extras);
    return fitted(contents, target, losses);
  });
  save(value, output);
  losses.report();
}
