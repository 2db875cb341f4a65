import { ELEMENT_BYTES, type DType } from "../../protocol/dtype.ts";
import { elementCount } from "../../protocol/view-geometry.ts";
import { countText } from "../../text/numbers.ts";
import { shapeText } from "../../torch/layout/shape.ts";
import { withKeyKinds } from "../dictionaries.ts";
import { noteBytesAfter, noteExtraBytes } from "../extras.ts";
import { warn } from "../io/progress.ts";
import type { Source } from "../io/source.ts";
import { METADATA, unread, warnOfUnread, withHidden } from "../members.ts";
import { withNotes } from "../provenance.ts";
import { bitsOf, fromSmallFloats } from "../small-floats.ts";
import { OWN_TYPE, SMALL_FLOATS, TYPES } from "./types.ts";

/** The format's own limit. */
export const LONGEST_HEADER = 100_000_000;

interface Entry {
  readonly name: string;
  readonly code: string;
  readonly dtype: DType | undefined;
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
  if (typeof code !== "string" || !isCounts(shape) || !isCounts(offsets) || offsets.length !== 2) {
    throw new Error(`the tensor ${label} has no valid shape, type and offsets`);
  }
  const dtype = TYPES.get(code);
  const [begin, end] = offsets;
  const small = SMALL_FLOATS.get(code);
  const width = dtype ? ELEMENT_BYTES[dtype] : small && bitsOf(small) / 8;
  const bytes = width && elementCount(shape) * width;
  if (bytes !== undefined && end - begin !== bytes) {
    throw new Error(
      `the tensor ${label} has ${end - begin} bytes, but ${dtype ?? code} ${shapeText(shape)} needs ${bytes}`,
    );
  }
  return { name, code, dtype, shape, begin, end };
}

function readHeader(file: Source): [entries: Entry[], dataStart: number, metadata: unknown] {
  const start = file.readBytes(0, 9, "the header");
  if (start[8] !== "{".charCodeAt(0)) throw new Error("it does not start as a safetensors file does");
  const length = Number(start.readBigUInt64LE());
  if (length > LONGEST_HEADER)
    throw new Error(`its header claims ${length} bytes, over the limit of ${LONGEST_HEADER}`);
  const text = file.readBytes(8, length, "the header").toString();
  let header: Record<string, unknown>;
  try {
    header = JSON.parse(text) as typeof header;
  } catch (cause) {
    throw new Error("its header is not valid JSON", { cause });
  }
  const described = Object.entries(header).filter(([name]) => name !== METADATA);
  return [described.map(([name, description]) => readEntry(name, description)), 8 + length, header[METADATA]];
}

function readMember(data: Source, { name, code, dtype, shape, begin, end }: Entry): object {
  if (dtype) return data.readTensor(begin, shape, dtype, name);
  const bytes = data.readTensor(begin, [end - begin], "uint8", name);
  const small = SMALL_FLOATS.get(code);
  if (small) return fromSmallFloats(small, bytes, shape);
  return unread(
    `Kindling has no element type for ${code}`,
    { shape, bytes },
    { type: OWN_TYPE + code, shape, bytes },
  );
}

/** The header's text metadata is the result's `__metadata__`, which is not enumerable. */
export function readSafetensors(file: Source): Record<string, unknown> {
  const [entries, dataStart, metadata] = readHeader(file);
  // With no two tensors on the same bytes, a file cannot ask for more memory than its own size.
  let reached = 0;
  const asStored = entries.toSorted((a, b) => a.begin - b.begin || a.end - b.end);
  for (const { name, begin, end } of asStored) {
    if (begin < reached) throw new Error(`the tensor ${JSON.stringify(name)} overlaps another`);
    if (end < begin) throw new Error(`the tensor ${JSON.stringify(name)} ends before it begins`);
    file.checkHas(dataStart, end, `the tensor ${JSON.stringify(name)}`);
    noteExtraBytes("bytes between tensors", file.part(dataStart + reached, begin - reached, "a gap"));
    reached = end;
  }
  noteBytesAfter(file, dataStart + reached);
  const unused = entries.reduce((left, { begin, end }) => left - (end - begin), reached);
  if (unused > 0)
    warn(
      `no tensor has ${countText(unused)} of its bytes, which the safetensors library refuses. If the header has a name twice, ` +
        "only its last tensor was read",
    );
  const data = file.part(dataStart, reached, "the data");
  const notes = { fileMetadata: metadata };
  const members = withKeyKinds(
    Object.fromEntries(entries.map((entry) => [entry.name, withNotes(readMember(data, entry), notes)])),
    asStored.map(({ name }) => name),
  );
  warnOfUnread(members);
  return metadata == null ? members : withHidden(members, METADATA, metadata);
}
