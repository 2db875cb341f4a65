import { call, routine } from "../torch/native/call.ts";
import { viewOf, type Tensor } from "../torch/tensor.ts";
import { parseNpyHeader } from "./npy-header.ts";
import type { SourceFile } from "./source-file.ts";

const MAGIC = Buffer.from("\x93NUMPY", "latin1");
const LONGEST_HEADER = 1 << 16;

const swapBytes = routine("swapBytes");

/** A Fortran-ordered array keeps its layout, as a view with reversed strides. */
export function readNpy(file: SourceFile): Tensor {
  const start = file.readBytes(0, Math.min(file.size, 12), "the header");
  if (!start.subarray(0, 6).equals(MAGIC)) throw new Error("it does not start as a NumPy file does");
  file.checkHas(0, 12, "the header");
  const version = start[6];
  if (version < 1 || version > 3)
    throw new Error(`it has format version ${version}, and only 1 to 3 are known`);
  const [position, length] = version === 1 ? [10, start.readUInt16LE(8)] : [12, start.readUInt32LE(8)];
  if (length > LONGEST_HEADER)
    throw new Error(`its header claims ${length} bytes, over the limit of ${LONGEST_HEADER}`);

  const { dtype, bigEndian, fortranOrder, shape } = parseNpyHeader(
    file.readBytes(position, length, "the header").toString(),
  );
  const tensor = file.readTensor(
    position + length,
    fortranOrder ? shape.toReversed() : shape,
    dtype,
    "the array",
  );
  if (bigEndian) call().tensor(tensor).run(swapBytes);
  return fortranOrder ? viewOf(tensor, shape, tensor.strides.toReversed()) : tensor;
}
