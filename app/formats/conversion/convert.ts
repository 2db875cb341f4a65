// Writes what one file holds in another format. It fails, writing nothing, where a tensor would be lost.
import type { PublicTensor } from "../../torch/methods.ts";
import { Tensor } from "../../torch/tensor.ts";
import type { Extras } from "../extras.ts";
import { onFile, readFile } from "../file-call.ts";
import type { Format, Options } from "../format.ts";
import { extensionOf, formatToRead, formatToWrite } from "../formats.ts";
import { replaceFile } from "../io/replace-file.ts";
import { load, save } from "../load.ts";
import { Losses, warnOfLeftOut } from "../losses.ts";
import { ATTRIBUTES, bytesOf, withHidden } from "../members.ts";
import { readTable } from "../table/index.ts";
import { readNotes } from "../table/left-out.ts";
import { readWholeFile } from "../whole-file.ts";
import { pickArray } from "./pick.ts";

/** The PNG chunk that holds one. */
const LATER_FRAME = "fdAT";

/**
 * A table with text goes by its columns, where the target has room for them. Its column names, units and notes
 * become attributes.
 */
function readAsTable(path: string, options: Options, { holdsOnly }: Format): unknown {
  const columns = holdsOnly === "one array" ? {} : readTable(path, options);
  const value = Object.values(columns).some(Array.isArray) ? columns : (load(path, options) as PublicTensor);
  const names =
    value instanceof Tensor && value.columns && holdsOnly !== "columns" ? { columns: value.columns } : {};
  if (Object.hasOwn(value, ATTRIBUTES)) return value;
  const notes = readFile(path, (source) => readNotes(source, options));
  return withHidden(value, ATTRIBUTES, { ...names, ...Object.fromEntries(notes) });
}

function copy(input: string, output: string): void {
  const bytes = readFile(input, bytesOf);
  onFile("save", "write", output, (path) => replaceFile(path, (sink) => sink.elements(bytes)));
}

export function convert(input: string, output: string, options: Options): void {
  const target = onFile("save", "write", output, formatToWrite);
  const format = readFile(input, formatToRead);
  const isSameKind =
    format === target && (format.extensions.length === 1 || extensionOf(input) === extensionOf(output));
  if (isSameKind && format.isCopied && Object.keys(options).length === 0) return copy(input, output);
  const { value, extras }: { value: unknown; extras: Extras } =
    format.holdsOnly === "columns"
      ? { value: readAsTable(input, options, target), extras: [] }
      : readWholeFile(input, options, { needsTensor: false });
  const losses = new Losses(value);
  const picked = onFile("save", "write", output, () => {
    if (extras.some(([name]) => name.startsWith(LATER_FRAME)))
      throw new Error("the image is animated, and its later frames would be lost");
    if (!target.holdsOnly) return value;
    if (target !== format) return pickArray(value, target.holdsOnly === "columns", losses);
    losses.addHidden("", value);
    return value;
  });
  save(picked, output);
  losses.report();
  const leftOut = new Set(extras.flatMap(([name, , scope]) => (scope ? [] : name)));
  warnOfLeftOut([...leftOut], "which the file holds apart from its data");
}
