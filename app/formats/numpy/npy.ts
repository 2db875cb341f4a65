import { type DType, ELEMENT_BYTES } from "../../protocol/dtype.ts";
import { asType } from "../../torch/elements/copy.ts";
import { Tensor, describe, viewOf } from "../../torch/tensor.ts";
import { noteBytesAfter } from "../extras.ts";
import { NoTensorError, within, type Options } from "../format.ts";
import { warn } from "../io/progress.ts";
import { piecesOf, type Sink } from "../io/sink.ts";
import type { Source } from "../io/source.ts";
import { Unread, asTensor, loneTensor, warnOfUnread } from "../members.ts";
import { withStoredFloats } from "../stored-types.ts";
import { byteCountOf, headerOf, readArrayMember } from "./arrays.ts";
import {
  ADDED_TYPES,
  NUMPY_TYPES,
  byteSwapped,
  dtypeOf,
  isBigEndian,
  whyNoTensor,
  type AddedType,
} from "./element-types.ts";
import { MAGIC, isNpy } from "./signature.ts";
import { headerBytes, parseNpyHeader, type NpyHeader } from "./npy-header.ts";
import { isPickled } from "./record-types.ts";
import { storedFloatsOf } from "../small-floats.ts";
import { pickleOf, readObjects } from "./objects.ts";
import { packedRecords } from "./records.ts";
import { planTexts, textLayoutOf, textShapeOf } from "./texts.ts";

const LONGEST_HEADER = 1 << 20;
const CODES = new Map([...NUMPY_TYPES].map(([code, dtype]) => [dtype, code]));

/** The option `dtype`, which is a list for a file with raw bytes of two widths. */
function rawTypesIn({ dtype = [] }: Options): AddedType[] {
  return [dtype].flat().map((name) => {
    const known = ADDED_TYPES.find((each) => each === name);
    if (known) return known;
    throw new TypeError(
      `dtype tells what raw bytes hold, and must be one of ${ADDED_TYPES.join(", ")}, but got ${describe(name)}`,
    );
  });
}

function splitNpy(file: Source, options: Options): [data: Source, header: NpyHeader] {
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
  return [
    file.part(position + length, file.size - position - length, "the array"),
    { ...header, rawTypes: rawTypesIn(options) },
  ];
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

/** A tensor that still has the type it was loaded with keeps its byte order and its layout. */
function planTensor(tensor: Tensor, loadedAs: NpyHeader | undefined): Plan {
  const { sizes, strides } = tensor;
  const dtype = isAsLoaded(tensor.dtype, loadedAs) ? tensor.dtype : npyTypeOf(tensor.dtype);
  const { description, fortranOrder } =
    loadedAs && isAsLoaded(dtype, loadedAs)
      ? loadedAs
      : { description: descriptionOf(dtype), fortranOrder: false };
  const inOrder = fortranOrder ? viewOf(tensor, sizes.toReversed(), strides.toReversed()) : tensor;
  const write = (sink: Sink): void => {
    for (const piece of piecesOf(inOrder, 1 << 20))
      sink.elements(isBigEndian(description) ? byteSwapped(asType(piece, dtype)) : asType(piece, dtype));
  };
  return [{ description, fortranOrder, shape: [...sizes] }, tensor.numel() * ELEMENT_BYTES[dtype], write];
}

/** Only a .npy file's raw bytes stay raw. A pickle had the name of their type, which they would lose. */
const isAsLoaded = (dtype: DType, loadedAs: NpyHeader | undefined): boolean =>
  !!loadedAs && !loadedAs.isTypeNamed && dtypeOf(loadedAs.description, loadedAs.rawTypes) === dtype;

/** For what was loaded from an array, but is neither text nor a tensor of that array's own type. */
function planLoaded(name: string, value: unknown, loadedAs: NpyHeader | undefined): Plan | undefined {
  if (!loadedAs) return undefined;
  if (isPickled(loadedAs)) {
    const [header, bytes] = pickleOf(name, value, loadedAs) ?? [];
    return header && bytes && planBytes(header, bytes);
  }
  if (loadedAs !== headerOf(value)) return undefined;
  const codes = value instanceof Tensor && !loadedAs.isTypeNamed && storedFloatsOf(value)?.codes;
  if (codes) return planBytes({ ...loadedAs, fortranOrder: false }, codes);
  // Under a type that is not known here, NumPy might run the bytes as a pickle.
  if (byteCountOf(loadedAs) === undefined) return undefined;
  const bytes = value instanceof Unread ? value.stored?.bytes : loadedAs.fields && packedRecords(value);
  return bytes ? planBytes(loadedAs, bytes) : undefined;
}

const planBytes = (header: NpyHeader, bytes: Tensor): Plan => [
  header,
  bytes.numel(),
  (sink) => sink.elements(bytes),
];

export type NpyPlan = [size: number, write: (sink: Sink) => void];

function withHeaderBytes(plan: Plan | undefined): NpyPlan | undefined {
  if (!plan) return undefined;
  const [header, bytes, write] = [headerBytes(plan[0]), plan[1], plan[2]];
  return [header.length + bytes, (sink) => write(sink.write(header))];
}

/** The .npy file of records, objects or an unread array, unless it has been changed into what that cannot hold. */
export const planAsLoaded = (name: string, value: unknown, loadedAs = headerOf(value)): NpyPlan | undefined =>
  withHeaderBytes(planLoaded(name, value, loadedAs));

/** The .npy file of numbers or text, and undefined for anything else. */
export function planNpy(value: unknown, loadedAs = headerOf(value)): NpyPlan | undefined {
  const shape = textShapeOf(value, loadedAs);
  if (shape) return withHeaderBytes(planTexts(value, shape, loadedAs));
  const tensor = asTensor(value);
  return withHeaderBytes(tensor && planTensor(tensor, loadedAs));
}

export function warnOfWidening(values: Iterable<unknown>): void {
  const types = [...values].flatMap((value) =>
    value instanceof Tensor && !isAsLoaded(value.dtype, headerOf(value)) ? value.dtype : [],
  );
  const lacking = new Set(types.filter((dtype) => !CODES.has(dtype)));
  if (lacking.size > 0)
    warn(`NumPy has no ${[...lacking].join(" or ")}, so the same values are saved as float32`);
}

function readArray(data: Source, header: NpyHeader): [value: unknown, end: number] {
  if (isPickled(header)) return readObjects(data, header);
  return [readArrayMember(data, header), byteCountOf(header) ?? data.size];
}

/** The array at the start of a file, its header, and what follows it. */
export function readFirstArray(
  file: Source,
  options: Options,
): [value: unknown, header: NpyHeader, rest: Source] {
  const [data, header] = splitNpy(file, options);
  const [value, end] = readArray(data, header);
  return [value, header, data.part(end, data.size - end, "the rest")];
}

/** The lists that were loaded from a file of several arrays, and are saved as one again. */
const appended = new WeakSet<object>();

/** numpy.save adds an array to an open file each time that it is called. */
export function readArrays(file: Source, options: Options): unknown {
  let [value, , rest] = readFirstArray(file, options);
  const arrays = [value];
  while (isNpy(rest.head(MAGIC.length))) {
    [value, , rest] = within(`array ${arrays.length + 1}`, () => readFirstArray(rest, options));
    arrays.push(value);
  }
  noteBytesAfter(rest, 0);
  if (rest.size > 0) warn(`${rest.size} bytes follow the array that its header describes, and were not read`);
  if (arrays.length === 1) {
    if (!(value instanceof Unread)) warnOfUnread(value);
    return value;
  }
  warn(`it holds ${arrays.length} arrays, one after another, and loads as a list of them`);
  warnOfUnread(arrays);
  appended.add(arrays);
  return arrays;
}

export function readNpy(file: Source, options: Options): unknown {
  const { description } = splitNpy(file, options)[1];
  if (textLayoutOf(description)) throw new NoTensorError(whyNoTensor(description));
  const value = readArrays(file, options);
  if (value instanceof Unread) throw new NoTensorError(value.__unread__);
  return value;
}

export function writeNpy(value: unknown, sink: Sink): void {
  const whole = planAsLoaded("arr_0", value);
  if (whole) return whole[1](sink);
  const arrays = appended.has(value as object) ? (value as unknown[]) : [loneTensor(withStoredFloats(value))];
  warnOfWidening(arrays);
  for (const [index, array] of arrays.entries()) {
    const plan = planAsLoaded(String(index), array) ?? planNpy(array);
    if (!plan) throw new TypeError(`this format holds only arrays, but item ${index} is ${describe(array)}`);
    plan[1](sink);
  }
}
