import type { Sink } from "../io/sink.ts";
import {
  DIRECTORY_HEADER,
  END,
  END_64,
  END_64_LOCATOR,
  LOCAL_HEADER,
  LOCAL_HEADER_BYTES,
  OVERFLOW,
  ZIP64_FIELD,
} from "./directory.ts";

const ALIGNMENT = 64;
/** The extra field that PyTorch pads with, which readers pass over. */
const PADDING_FIELD = 0x4246;
const VERSION_FOR_ZIP64 = 45;
const NAMES_ARE_UTF8 = 1 << 11;
/** 1 January 1980, so that the same tensors give the same file. */
const FIXED_DATE = 0x21;
const CHECKSUM_OFFSET = 14;

interface Written {
  readonly name: Buffer;
  readonly size: number;
  readonly position: number;
  readonly checksum: number;
}

/** Writes a zip archive of uncompressed entries, each aligned so that it can be mapped. */
export class ZipWriter {
  private readonly entries: Written[] = [];

  constructor(private readonly sink: Sink) {}

  /** `write` must write exactly `size` bytes. */
  add(path: string, size: number, write: (sink: Sink) => void): void {
    const { sink } = this;
    const { position } = sink;
    const name = Buffer.from(path);
    if (name.length > 0xffff) throw new Error("a name is longer than a zip archive's limit of 65,535 bytes");
    const large = size >= OVERFLOW ? [size, size] : [];
    const extraBytes = zip64Bytes(large) + 4;
    const padding =
      (ALIGNMENT - ((position + LOCAL_HEADER_BYTES + name.length + extraBytes) % ALIGNMENT)) % ALIGNMENT;
    sink.integer(LOCAL_HEADER, 4);
    this.describe({ name, size, position, checksum: 0 }, extraBytes + padding);
    sink.write(name);
    this.zip64Field(large);
    sink.integer(PADDING_FIELD, 2).integer(padding, 2).write(new Uint8Array(padding));

    const checksum = sink.checksumOf(() => write(sink));
    sink.patch(position + CHECKSUM_OFFSET, new Uint8Array(Uint32Array.of(checksum).buffer));
    this.entries.push({ name, size, position, checksum });
  }

  addBytes(path: string, bytes: Uint8Array): void {
    this.add(path, bytes.length, (sink) => sink.write(bytes));
  }

  finish(): void {
    const { sink, entries } = this;
    const start = sink.position;
    for (const entry of entries) {
      const large = [entry.size, entry.size, entry.position].filter((value) => value >= OVERFLOW);
      sink.integer(DIRECTORY_HEADER, 4).integer(VERSION_FOR_ZIP64, 2);
      this.describe(entry, zip64Bytes(large));
      // No comment, disk number or attributes.
      sink.write(new Uint8Array(10)).integer(Math.min(entry.position, OVERFLOW), 4).write(entry.name);
      this.zip64Field(large);
    }
    const end = sink.position;
    if (end >= OVERFLOW || entries.length >= 0xffff) {
      sink
        .integer(END_64, 4)
        .integer(44, 8)
        .integer(VERSION_FOR_ZIP64, 2)
        .integer(VERSION_FOR_ZIP64, 2)
        .integer(0, 8);
      for (const value of [entries.length, entries.length, end - start, start]) sink.integer(value, 8);
      sink.integer(END_64_LOCATOR, 4).integer(0, 4).integer(end, 8).integer(1, 4);
    }
    const count = Math.min(entries.length, 0xffff);
    sink.integer(END, 4).integer(0, 4).integer(count, 2).integer(count, 2);
    sink
      .integer(end - start, 4)
      .integer(Math.min(start, OVERFLOW), 4)
      .integer(0, 2);
  }

  /** The fields that an entry's two headers share. */
  private describe({ name, size, checksum }: Written, extraBytes: number): void {
    for (const value of [VERSION_FOR_ZIP64, NAMES_ARE_UTF8, 0, 0, FIXED_DATE]) this.sink.integer(value, 2);
    for (const value of [checksum, size, size]) this.sink.integer(Math.min(value, OVERFLOW), 4);
    this.sink.integer(name.length, 2).integer(extraBytes, 2);
  }

  private zip64Field(values: number[]): void {
    if (values.length > 0) this.sink.integer(ZIP64_FIELD, 2).integer(values.length * 8, 2);
    for (const value of values) this.sink.integer(value, 8);
  }
}

function zip64Bytes(values: number[]): number {
  return values.length > 0 ? 4 + values.length * 8 : 0;
}
