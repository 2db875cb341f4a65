// Saves an edited value through a format's writer, and tells beforehand what that loses.
import { existsSync } from "node:fs";
import { basename } from "node:path";
import { counted } from "../../text/numbers.ts";
import { Tensor } from "../../torch/tensor.ts";
import { writeFitted } from "../convert.ts";
import { faultText } from "../file-call.ts";
import { extensionOf, FORMATS, formatToWrite } from "../formats.ts";
import { withOpenFile } from "../io/open-file.ts";
import { listed, warningsOf } from "../io/progress.ts";
import { Sink } from "../io/sink.ts";
import { save } from "../load.ts";
import { leavesOf } from "../members.ts";
import { pytorch } from "../pytorch/format.ts";
import { storedAsOf } from "../stored-as.ts";
import { table } from "../table/format.ts";
import type { WholeFile } from "../whole-file.ts";
import { firstEntryName } from "../zip/archive.ts";

/** Lets a writer make its checks and give its warnings, without reading any tensor. */
class RehearsalSink extends Sink {
  constructor() {
    super(() => {});
  }

  override write(): this {
    return this;
  }

  override elements(): this {
    return this;
  }

  override patch(): void {}
}

/** What these writers choose afresh, even for a file of their own format. */
const NOT_KEPT: Readonly<Record<string, string>> = {
  ".csv": "the numbers are spelled afresh, and any text columns, comments and notes are left out",
  ".png": "a palette becomes colours, and the orientation is applied",
  ".npz": "the arrays are not compressed",
  ".zarr": "the chunks and compressors are chosen afresh",
};

/** The formats that keep the most of each that has no writer. */
const NEAREST: Readonly<Record<string, string>> = {
  ".gguf": ".safetensors",
  ".onnx": ".safetensors",
  ".json": ".safetensors",
  ".pkl": ".pt",
  ".pt2": ".pt",
  ".jpg": ".png",
};

function storedFormsLost({ value }: WholeFile): string[] {
  const packed = leavesOf(value).flatMap(([, leaf]) => (leaf instanceof Tensor && storedAsOf(leaf)) || []);
  const types = [...new Set(packed.map(({ type }) => type.split(",")[0]))];
  return types.length > 0
    ? [`${counted(packed.length, "tensor")} stored as ${listed(types)} will be plain numbers`]
    : [];
}

const isOldPyTorch = ({ format, paths }: WholeFile): boolean =>
  format === pytorch &&
  existsSync(paths[0]) &&
  withOpenFile(paths[0], (file) => !firstEntryName(file.head(512)));

/** Throws where a tensor would be lost. */
export function lossesOf(file: WholeFile, extension: string): string[] {
  const target = formatToWrite(`name${extension}`);
  const isOwn = target === file.format;
  const rehearse = (value: unknown): void => {
    // Spelling out a table or packing an image takes as long as the save itself.
    if (![".csv", ".png"].includes(target.extensions[0]))
      target.write?.(value, new RehearsalSink(), {}, extension);
  };
  const notKept = isOwn || file.format === table ? NOT_KEPT[file.format.extensions[0]] : undefined;
  return [
    ...(notKept === undefined ? [] : [notKept]),
    ...(isOwn && isOldPyTorch(file) ? ["the zip container of PyTorch 1.6 replaces the older one"] : []),
    ...(file.paths.length > 1 ? [`its ${file.paths.length} files become one`] : []),
    ...(isOwn ? [] : storedFormsLost(file)),
    ...warningsOf(() => writeFitted(file, target, `name${extension}`, rehearse)),
  ];
}

export interface Rewrite {
  readonly extension: string;
  readonly isOwnFormat: boolean;
  readonly losses: readonly string[];
}

/** The file's own format if it has a writer, and otherwise the nearest that holds every tensor. */
export function nearestRewrite(file: WholeFile): Rewrite {
  const { format, paths, value } = file;
  const [first] = format.extensions;
  const named = extensionOf(basename(paths.at(0) ?? ""));
  const own = format.extensions.includes(named) ? named : first;
  const hasWriter =
    first !== ".json" && FORMATS.some((each) => each === format && (each.write ?? each.writeAt));
  const others = [NEAREST[first] ?? (value instanceof Tensor ? ".npy" : ".npz"), ".npz", ".pt"];
  let refusal: unknown;
  for (const extension of new Set(hasWriter ? [own, ...others] : others)) {
    try {
      return { extension, isOwnFormat: hasWriter && extension === own, losses: lossesOf(file, extension) };
    } catch (error) {
      refusal ??= error;
    }
  }
  throw new Error(faultText(refusal).replace(/^cannot write [^:]*: /, ""), { cause: refusal });
}

export function rewrite(file: WholeFile, path: string): void {
  // The writer would remove that set, which the dialog has not asked about.
  if (existsSync(`${path}.index.json`)) throw new Error("a sharded set has that name; choose another");
  // The user has been told of these already.
  warningsOf(() => writeFitted(file, formatToWrite(path), path, (value) => save(value, path)));
}
