import { type DType, ELEMENT_BYTES } from "../../protocol/dtype.ts";
import { asType } from "../../torch/elements/copy.ts";
import type { Tensor } from "../../torch/tensor.ts";
import { startsWith, type Format } from "../format.ts";
import { warn } from "../io/progress.ts";
import { piecesOf, type Sink } from "../io/sink.ts";
import type { Source } from "../io/source.ts";
import { loneTensor } from "../members.ts";
import { NUMPY_TYPES, readArray } from "./arrays.ts";
import { parseNpyHeader, type NpyHeader } from "./npy-header.ts";

const MAGIC = "\x93NUMPY";
const LONGEST_HEADER = 1 << 20;
const CODES = new Map([...NUMPY_TYPES].map(([code, dtype]) => [dtype, code]));

export const isNpy = (head: Buffer): boolean => startsWith(head, MAGIC);

export function splitNpy(file: Source): [data: Source, header: NpyHeader] {
  const start = file.head(12);
  if (!isNpy(start)) throw new Error("it does not start as a NumPy file does");
  file.checkHas(0, 12, "the header");
  const version = start[6];
  if (version < 1 || version > 3)
    throw new Error(`it has format version ${version}, and only 1 to 3 are known`);
  const [position, length] = version === 1 ? [10, start.readUInt16LE(8)] : [12, start.readUInt32LE(8)];
  if (length > LONGEST_HEADER) throw new Error(`its header claims ${length} bytes, over the limit of 1 MiB`);
  const header = parseNpyHeader(file.readBytes(position, length, "the header").toString());
  return [file.part(position + length, file.size - position - length, "the array"), header];
}

/** The type itself, or float32 for one that NumPy lacks. */
export function npyTypeOf(dtype: DType): DType {
  return CODES.has(dtype) ? dtype : "float32";
}

/** All that comes before the elements. */
export function npyHeader(dtype: DType, sizes: readonly number[]): Buffer {
  const order = ELEMENT_BYTES[dtype] === 1 ? "|" : "<";
  const shape = sizes.join(", ") + (sizes.length === 1 ? "," : "");
  const dictionary = `{'descr': '${order}${CODES.get(dtype)}', 'fortran_order': False, 'shape': (${shape}), }`;
  // The array starts at a multiple of 64 bytes.
  const text = `${dictionary.padEnd(Math.ceil((dictionary.length + 11) / 64) * 64 - 11)}\n`;
  const header = Buffer.from(`${MAGIC}\x01\x00\x00\x00${text}`, "latin1");
  header.writeUInt16LE(text.length, 8);
  return header;
}

/** The size of a tensor's .npy file, and a function that writes it. */
export function planNpy(tensor: Tensor): [size: number, write: (sink: Sink) => void] {
  const dtype = npyTypeOf(tensor.dtype);
  const header = npyHeader(dtype, tensor.sizes);
  const write = (sink: Sink): void => {
    sink.write(header);
    for (const piece of piecesOf(tensor, 1 << 20)) sink.elements(asType(piece, dtype));
  };
  return [header.length + tensor.numel() * ELEMENT_BYTES[dtype], write];
}

export function warnOfWidening(tensors: Iterable<Tensor>): void {
  const lacking = new Set([...tensors].map(({ dtype }) => dtype).filter((dtype) => !CODES.has(dtype)));
  if (lacking.size > 0)
    warn(`NumPy has no ${[...lacking].join(" or ")}, so the same values are saved as float32`);
}

export const npy: Format = {
  extensions: [".npy"],
  recognizes: isNpy,
  read(file) {
    const [data, header] = splitNpy(file);
    const tensor = readArray(data, header);
    const end = tensor.numel() * tensor.elementSize();
    if (isNpy(data.part(end, data.size - end, "the rest").head(MAGIC.length)))
      warn("more arrays follow in this file, and only the first was read");
    return tensor;
  },
  write(value, sink) {
    const tensor = loneTensor(value);
    warnOfWidening([tensor]);
    planNpy(tensor)[1](sink);
  },
};
