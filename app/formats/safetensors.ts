import { ELEMENT_BYTES, type DType } from "../protocol/dtype.ts";
import { countOf, shapeText } from "../torch/layout/shape.ts";
import type { Tensor } from "../torch/tensor.ts";
import type { SourceFile } from "./source-file.ts";

/** The format's own limit. */
const LONGEST_HEADER = 100_000_000;

const TYPES = new Map<unknown, DType>(
  Object.entries({
    BOOL: "bool",
    U8: "uint8",
    U16: "uint16",
    U32: "uint32",
    U64: "uint64",
    I8: "int8",
    I16: "int16",
    I32: "int32",
    I64: "int64",
    F8_E4M3: "float8_e4m3fn",
    F8_E5M2: "float8_e5m2",
    F16: "float16",
    BF16: "bfloat16",
    F32: "float32",
    F64: "float64",
    C64: "complex64",
  } as const),
);

interface Entry {
  readonly name: string;
  readonly dtype: DType;
  readonly shape: number[];
  readonly begin: number;
  readonly end: number;
}

function isCounts(value: unknown): value is number[] {
  return Array.isArray(value) && value.every((item) => Number.isSafeInteger(item) && item >= 0);
}

function readEntry(name: string, description: unknown): Entry {
  const label = JSON.stringify(name);
  const { dtype: code, shape, data_offsets: offsets } = (description ?? {}) as Record<string, unknown>;
  if (!isCounts(shape) || !isCounts(offsets) || offsets.length !== 2) {
    throw new Error(`the tensor ${label} has no valid shape and offsets`);
  }
  const dtype = TYPES.get(code);
  if (!dtype)
    throw new Error(`the tensor ${label} has the type ${JSON.stringify(code)}, which Kindling lacks`);
  const [begin, end] = offsets;
  const bytes = countOf(shape) * ELEMENT_BYTES[dtype];
  if (end - begin !== bytes) {
    throw new Error(
      `the tensor ${label} has ${end - begin} bytes, but ${dtype} ${shapeText(shape)} needs ${bytes}`,
    );
  }
  return { name, dtype, shape, begin, end };
}

function readHeader(file: SourceFile): [entries: Entry[], dataStart: number] {
  const start = file.readBytes(0, 9, "the header");
  if (start[8] !== "{".charCodeAt(0)) throw new Error("it does not start as a safetensors file does");
  const length = Number(start.readBigUInt64LE());
  if (length > LONGEST_HEADER)
    throw new Error(`its header claims ${length} bytes, over the limit of ${LONGEST_HEADER}`);
  const text = file.readBytes(8, length, "the header").toString();
  let header: object;
  try {
    header = JSON.parse(text) as object;
  } catch (cause) {
    throw new Error("its header is not valid JSON", { cause });
  }
  const described = Object.entries(header).filter(([name]) => name !== "__metadata__");
  return [described.map(([name, description]) => readEntry(name, description)), 8 + length];
}

export function readSafetensors(file: SourceFile): Record<string, Tensor> {
  const [entries, dataStart] = readHeader(file);
  // With no two tensors on the same bytes, a file cannot ask for more memory than its own size.
  let reached = 0;
  for (const { name, begin, end } of entries.toSorted((a, b) => a.begin - b.begin || a.end - b.end)) {
    if (begin < reached) throw new Error(`the tensor ${JSON.stringify(name)} overlaps another`);
    file.checkHas(dataStart, end, `the tensor ${JSON.stringify(name)}`);
    reached = end;
  }
  return Object.fromEntries(
    entries.map(({ name, dtype, shape, begin }) => [
      name,
      file.readTensor(dataStart + begin, shape, dtype, name),
    ]),
  );
}
