import { type DType, ELEMENT_BYTES, isComplex } from "../../protocol/dtype.ts";
import { asType } from "../../torch/elements/copy.ts";
import { toArray } from "../../torch/elements/typed-arrays.ts";
import { Tensor, describe, viewOf } from "../../torch/tensor.ts";
import { noteBytesAfter } from "../extras.ts";
import { NoTensorError, startsWith, within, type Format } from "../format.ts";
import { ByteReader } from "../io/byte-reader.ts";
import { warn } from "../io/progress.ts";
import { piecesOf, type Sink } from "../io/sink.ts";
import { Source } from "../io/source.ts";
import { Unread, asBytes, asTensor, loneTensor, warnOfUnread } from "../members.ts";
import { pickled } from "../pytorch/pickler.ts";
import { Unpickler } from "../pytorch/unpickler.ts";
import { withStoredFloats } from "../stored-types.ts";
import { NUMPY_TYPES, byteCountOf, codeOf, headerOf, readArrayMember, whyNoTensor } from "./arrays.ts";
import { MAGIC, headerBytes, parseNpyHeader, type NpyHeader } from "./npy-header.ts";
import { planTexts, textShapeOf } from "./texts.ts";

const LONGEST_HEADER = 1 << 20;
const CODES = new Map([...NUMPY_TYPES].map(([code, dtype]) => [dtype, code]));

const isNpy = (head: Buffer): boolean => startsWith(head, MAGIC);

function splitNpy(file: Source): [data: Source, header: NpyHeader] {
  const start = file.head(12);
  if (!isNpy(start)) throw new Error("it does not start as a NumPy file does");
  file.checkHas(0, 12, "the header");
  const version = start[6];
  if (version < 1 || version > 3)
    throw new Error(`it has format version ${version}, and only 1 to 3 are known`);
  const [position, length] = version === 1 ? [10, start.readUInt16LE(8)] : [12, start.readUInt32LE(8)];
  if (length > LONGEST_HEADER) throw new Error(`its header claims ${length} bytes, over the limit of 1 MiB`);
  const header = parseNpyHeader(
    file.readBytes(position, length, "the header").toString(version < 3 ? "latin1" : "utf8"),
  );
  return [file.part(position + length, file.size - position - length, "the array"), header];
}

/** The type itself, or float32 for one that NumPy lacks. */
export function npyTypeOf(dtype: DType): DType {
  return CODES.has(dtype) ? dtype : "float32";
}

const descriptionOf = (dtype: DType): string =>
  `${ELEMENT_BYTES[dtype] === 1 ? "|" : "<"}${CODES.get(dtype)}`;

/** All that comes before the elements. */
export function npyHeader(dtype: DType, sizes: readonly number[]): Buffer {
  return headerBytes({ description: descriptionOf(dtype), fortranOrder: false, shape: [...sizes] });
}

type Plan = [header: NpyHeader, bytes: number, write: (sink: Sink) => void];

function bigEndianBytes(tensor: Tensor): Buffer {
  const bytes = Buffer.from(toArray(asBytes(tensor)).buffer);
  const width = tensor.elementSize() / (isComplex(tensor.dtype) ? 2 : 1);
  return width === 2 ? bytes.swap16() : width === 4 ? bytes.swap32() : width === 8 ? bytes.swap64() : bytes;
}

/** A tensor that still has the type it was loaded with keeps its byte order and its layout. */
function planTensor(tensor: Tensor, loadedAs: NpyHeader | undefined): Plan {
  const { sizes, strides } = tensor;
  const dtype = npyTypeOf(tensor.dtype);
  const { description, fortranOrder } =
    loadedAs && codeOf(loadedAs) === CODES.get(dtype)
      ? loadedAs
      : { description: descriptionOf(dtype), fortranOrder: false };
  const inOrder = fortranOrder ? viewOf(tensor, sizes.toReversed(), strides.toReversed()) : tensor;
  const write = (sink: Sink): void => {
    for (const piece of piecesOf(inOrder, 1 << 20)) {
      if (description.startsWith(">")) sink.write(bigEndianBytes(asType(piece, dtype)));
      else sink.elements(asType(piece, dtype));
    }
  };
  return [{ description, fortranOrder, shape: [...sizes] }, tensor.numel() * ELEMENT_BYTES[dtype], write];
}

/** NumPy's type "O" in any spelling, alone or as that of a field, where it follows the field's name. */
const HOLDS_OBJECTS = /(^|,\s*['"])[<>|=]?(O\d*|object_?)(['"]|$)/;

/** An array of objects is a pickle, which is written again only if a .pt file could hold its calls. */
export function checkPickleIn(name: string, value: unknown): void {
  const bytes = value instanceof Unread ? value.stored?.bytes : undefined;
  const header = headerOf(value);
  if (!bytes || !header || !HOLDS_OBJECTS.test(header.fields ?? header.description)) return;
  const reader = new ByteReader(Source.ofBytes(bytes, ""), "the pickle");
  pickled(
    within(`member "${name}"`, () => new Unpickler(reader).read()),
    () => `"${name}"`,
  );
}

function planArray(value: unknown, loadedAs: NpyHeader | undefined): Plan | undefined {
  if (value instanceof Unread) {
    const [header, bytes] = [headerOf(value), value.stored?.bytes];
    return header && bytes && [header, bytes.numel(), (sink) => sink.elements(bytes)];
  }
  const shape = textShapeOf(value, loadedAs);
  if (shape) return planTexts(value, shape, loadedAs);
  const tensor = asTensor(value);
  return tensor && planTensor(tensor, loadedAs);
}

/** The size of a value's .npy file and a function that writes it, or undefined if NumPy has no array for it. */
export function planNpy(
  value: unknown,
  loadedAs = headerOf(value),
): [size: number, write: (sink: Sink) => void] | undefined {
  const plan = planArray(value, loadedAs);
  if (!plan) return undefined;
  const [header, bytes, write] = [headerBytes(plan[0]), plan[1], plan[2]];
  return [header.length + bytes, (sink) => write(sink.write(header))];
}

export function warnOfWidening(values: Iterable<unknown>): void {
  const types = [...values].flatMap((value) => (value instanceof Tensor ? value.dtype : []));
  const lacking = new Set(types.filter((dtype) => !CODES.has(dtype)));
  if (lacking.size > 0)
    warn(`NumPy has no ${[...lacking].join(" or ")}, so the same values are saved as float32`);
}

/** The array at the start of a file, its header, and what follows it. */
export function readFirstArray(file: Source): [value: unknown, header: NpyHeader, rest: Source] {
  const [data, header] = splitNpy(file);
  const value = readArrayMember(data, header);
  const end = byteCountOf(header) ?? data.size;
  return [value, header, data.part(end, data.size - end, "the rest")];
}

/** The lists that were loaded from a file of several arrays, and are saved as one again. */
const appended = new WeakSet<object>();

/** numpy.save adds an array to an open file each time that it is called. */
function readArrays(file: Source): unknown {
  let [value, , rest] = readFirstArray(file);
  const arrays = [value];
  while (isNpy(rest.head(MAGIC.length))) {
    [value, , rest] = within(`array ${arrays.length + 1}`, () => readFirstArray(rest));
    arrays.push(value);
  }
  noteBytesAfter(rest, 0);
  if (rest.size > 0) warn(`${rest.size} bytes follow the array that its header describes, and were not read`);
  if (arrays.length === 1) return value;
  warn(`it holds ${arrays.length} arrays, one after another, and loads as a list of them`);
  warnOfUnread(arrays);
  appended.add(arrays);
  return arrays;
}

export const npy: Format = {
  extensions: [".npy"],
  mediaType: { name: "application/x-numpy-array", description: "NumPy array", magic: MAGIC },
  recognizes: isNpy,
  holdsOnly: "one array",
  read(file) {
    const [, header] = splitNpy(file);
    if (!NUMPY_TYPES.has(codeOf(header))) throw new NoTensorError(whyNoTensor(header));
    return readArrays(file);
  },
  readOther: readArrays,
  write(value, sink) {
    const arrays = appended.has(value as object)
      ? (value as unknown[])
      : [loneTensor(withStoredFloats(value))];
    warnOfWidening(arrays);
    for (const [index, array] of arrays.entries()) {
      const plan = planNpy(array);
      if (!plan)
        throw new TypeError(`this format holds only arrays, but item ${index} is ${describe(array)}`);
      checkPickleIn(String(index), array);
      plan[1](sink);
    }
  },
};
