// Reads the list of entries at the end of a zip archive.
import { checkNothingFollows, severalSaves } from "../extras.ts";
import { ByteReader } from "../io/byte-reader.ts";
import type { Source } from "../io/source.ts";

// The signatures of PKWARE's zip format.
export const LOCAL_HEADER = 0x04034b50;
export const DIRECTORY_HEADER = 0x02014b50;
export const END = 0x06054b50;
export const END_64 = 0x06064b50;
export const END_64_LOCATOR = 0x07064b50;

export const LOCAL_HEADER_BYTES = 30;

/** A 32-bit field with this value is continued in the zip64 extra field. */
export const OVERFLOW = 0xffffffff;
export const ZIP64_FIELD = 1;

const END_BYTES = 22;
const END_64_BYTES = 56;
const LOCATOR_BYTES = 20;
const LONGEST_COMMENT = 0xffff;
const LARGEST_DIRECTORY = 100e6;

export interface Entry {
  readonly name: string;
  readonly isEncrypted: boolean;
  readonly method: number;
  readonly checksum: number;
  readonly size: number;
  readonly packedSize: number;
  readonly headerPosition: number;
  /** Of its record in the directory. */
  readonly recordPosition: number;
}

function findDirectory(file: Source): [directory: Source, position: number] {
  const length = Math.min(file.size, LOCATOR_BYTES + END_BYTES + LONGEST_COMMENT);
  const tail = file.readBytes(file.size - length, length, "the zip directory");
  let end = length - END_BYTES;
  while (end >= 0 && tail.readUInt32LE(end) !== END) end--;
  if (end < 0)
    throw new Error("it has no zip directory at its end, so it is cut short or is not a zip archive");
  let [size, position] = [tail.readUInt32LE(end + 12), tail.readUInt32LE(end + 16)];
  const endPosition = file.size - length + end;
  checkNothingFollows(file, Math.min(endPosition + END_BYTES + tail.readUInt16LE(end + 20), file.size));
  const isZip64 = end >= LOCATOR_BYTES && tail.readUInt32LE(end - LOCATOR_BYTES) === END_64_LOCATOR;
  // An archive that was written after another counts its positions from its own start.
  const claimedEnd = isZip64
    ? Number(tail.readBigUInt64LE(end - 12)) + END_64_BYTES + LOCATOR_BYTES
    : position + size;
  const shift = endPosition - claimedEnd;
  if (shift > 0 && file.readBytes(shift, 4, "the last archive").readUInt32LE() === LOCAL_HEADER)
    throw severalSaves();
  if (isZip64) {
    const record = file.readBytes(
      Number(tail.readBigUInt64LE(end - 12)),
      END_64_BYTES,
      "the zip64 directory",
    );
    if (record.readUInt32LE() !== END_64) throw new Error("its zip64 directory is damaged");
    [size, position] = [Number(record.readBigUInt64LE(40)), Number(record.readBigUInt64LE(48))];
  }
  if (size > LARGEST_DIRECTORY)
    throw new Error(`its zip directory claims ${size} bytes, over the limit of 100 MB`);
  return [file.part(position, size, "the zip directory"), position];
}

function zip64Values(extra: Buffer): number[] {
  for (let at = 0; at + 4 <= extra.length; at += 4 + extra.readUInt16LE(at + 2)) {
    if (extra.readUInt16LE(at) !== ZIP64_FIELD) continue;
    const field = extra.subarray(at + 4, at + 4 + extra.readUInt16LE(at + 2));
    return Array.from({ length: field.length >> 3 }, (_, index) => Number(field.readBigUInt64LE(index * 8)));
  }
  return [];
}

function readEntry(reader: ByteReader, recordPosition: number): Entry {
  const header = reader.bytes(46);
  if (header.readUInt32LE() !== DIRECTORY_HEADER) throw new Error("its zip directory is damaged");
  const [name, extra] = [28, 30, 32].map((offset) => reader.bytes(header.readUInt16LE(offset)));
  const large = zip64Values(extra);
  const [size, packedSize, headerPosition] = [24, 20, 42]
    .map((offset) => header.readUInt32LE(offset))
    .map((value) => (value === OVERFLOW ? (large.shift() ?? value) : value));
  return {
    name: name.toString(),
    isEncrypted: (header[8] & 1) !== 0,
    method: header.readUInt16LE(10),
    checksum: header.readUInt32LE(16),
    size,
    packedSize,
    headerPosition,
    recordPosition,
  };
}

export function readDirectory(file: Source): Entry[] {
  const [directory, start] = findDirectory(file);
  const reader = new ByteReader(directory, "the zip directory");
  const entries = [];
  while (reader.remaining > 0) entries.push(readEntry(reader, start + reader.position));
  // Python's zipfile counts from the start of the file, and leaves an earlier archive out of its directory.
  if (
    entries.length > 0 &&
    entries.every(({ headerPosition }) => headerPosition > 0) &&
    file.head(4).readUInt32LE() === LOCAL_HEADER
  )
    throw severalSaves();
  return entries;
}
