// A file's pages, each of which is an image file directory (IFD): a list of tags. No library fits. geotiff.js is
// asynchronous, UTIF wants the whole file in a buffer, and both decode in JavaScript.
import { isUtf8 } from "node:buffer";
import { startsWith } from "../format.ts";
import type { Source } from "../io/source.ts";
import { Layouts, type Layout } from "./layout.ts";
import { isTiff } from "./signature.ts";
import { TAG } from "./tags.ts";

/** The bytes of one value, by the number of its type. */
const TYPE_BYTES = [0, 1, 1, 2, 4, 8, 1, 1, 2, 4, 8, 4, 8, 4, 0, 0, 8, 8, 8];
const [RATIONAL, FLOAT, DOUBLE] = [5, 11, 12];
const WINDOW_BYTES = 2048;
const LARGEST_VALUE = 256 * 2 ** 20;
const MOST_TAGS = 4096;
const MOST_PAGES = 2e6;
const MOST_NUMBERS = 20e6;
/** Tags may share their values, so that reading them all could take far longer than reading the file. */
const MOST_PASSES = 32;

const NO_PAGES: readonly Page[] = [];

export class Page {
  /** Its SubIFDs, which are usually copies of lower resolution. */
  children: readonly Page[] = NO_PAGES;
  #layout: Layout | undefined;

  constructor(
    readonly file: TiffFile,
    private readonly entries: Buffer,
  ) {}

  get layout(): Layout {
    return (this.#layout ??= this.file.layouts.of(this));
  }

  /** Where the tag's entry starts, or -1. */
  private find(tag: number, from = 0): number {
    const { entries } = this;
    const [low, step] = [this.file.isBigEndian ? 1 : 0, this.file.entryBytes];
    for (let at = from; at < entries.length; at += step)
      if ((entries[at + low] | (entries[at + 1 - low] << 8)) === tag) return at;
    return -1;
  }

  private typeAt(entry: number): number {
    return this.file.unsigned(this.entries, entry + 2, 2);
  }

  private countAt(entry: number): number {
    return TYPE_BYTES[this.typeAt(entry)]
      ? this.file.unsigned(this.entries, entry + 4, this.file.offsetBytes)
      : 0;
  }

  private lengthAt(entry: number): number {
    return this.countAt(entry) * (TYPE_BYTES[this.typeAt(entry)] ?? 0);
  }

  private bytesAt(entry: number): Buffer {
    const { file, entries } = this;
    const length = this.lengthAt(entry);
    const place = entry + 4 + file.offsetBytes;
    if (length <= file.offsetBytes) return entries.subarray(place, place + length);
    const what = `its tag ${file.unsigned(entries, entry, 2)}`;
    return file.read(file.unsigned(entries, place, file.offsetBytes), length, what);
  }

  private valueAt(bytes: Buffer, at: number, type: number): number {
    const { file } = this;
    if (type === RATIONAL) return file.unsigned(bytes, at, 4) / file.unsigned(bytes, at + 4, 4);
    if (type === FLOAT) return file.isBigEndian ? bytes.readFloatBE(at) : bytes.readFloatLE(at);
    if (type === DOUBLE) return file.isBigEndian ? bytes.readDoubleBE(at) : bytes.readDoubleLE(at);
    return file.unsigned(bytes, at, TYPE_BYTES[type]);
  }

  count(tag: number): number {
    const entry = this.find(tag);
    return entry < 0 ? 0 : this.countAt(entry);
  }

  has(tag: number): boolean {
    return this.find(tag) >= 0;
  }

  /** Empty if the tag is absent. No tag that is read in this way has negative integers. */
  numbers(tag: number): number[] {
    const entry = this.find(tag);
    if (entry < 0) return [];
    const [type, count] = [this.typeAt(entry), this.countAt(entry)];
    if (count > MOST_NUMBERS) throw new RangeError(`its tag ${tag} has over the limit of 20 million values`);
    const [width, numbers] = [TYPE_BYTES[type], [] as number[]];
    const isInline = count * width <= this.file.offsetBytes;
    const bytes = isInline ? this.entries : this.bytesAt(entry);
    const start = isInline ? entry + 4 + this.file.offsetBytes : 0;
    for (let index = 0; index < count; index++)
      numbers.push(this.valueAt(bytes, start + index * width, type));
    return numbers;
  }

  number(tag: number, byDefault: number): number {
    const entry = this.find(tag);
    if (entry < 0) return byDefault;
    const type = this.typeAt(entry);
    const isLone = this.countAt(entry) === 1 && TYPE_BYTES[type] <= this.file.offsetBytes;
    return isLone
      ? this.valueAt(this.entries, entry + 4 + this.file.offsetBytes, type)
      : (this.numbers(tag)[0] ?? byDefault);
  }

  /** The value of each entry for the tag. A description may have two. */
  values(tag: number): Buffer[] {
    const values = [];
    for (let at = this.find(tag); at >= 0; at = this.find(tag, at + this.file.entryBytes))
      values.push(this.bytesAt(at));
    return values;
  }

  texts(tag: number): string[] {
    return this.values(tag).map((bytes) => {
      const text = bytes.subarray(0, bytes.findLastIndex((byte) => byte !== 0) + 1);
      return text.toString(isUtf8(text) ? "utf8" : "latin1").trim();
    });
  }

  /** Each tag, and how to get its value in little-endian order. A value that lies outside the file is nothing. */
  *tags(): Generator<[tag: number, value: () => Buffer | undefined]> {
    const { file, entries } = this;
    for (let at = 0; at < entries.length; at += file.entryBytes) {
      const width = file.isBigEndian ? (this.typeAt(at) === RATIONAL ? 4 : TYPE_BYTES[this.typeAt(at)]) : 1;
      const value = (): Buffer | undefined => {
        const length = this.lengthAt(at);
        const position = file.unsigned(entries, at + 4 + file.offsetBytes, file.offsetBytes);
        if (length > file.offsetBytes && position + length > file.source.size) return undefined;
        const bytes = Buffer.from(this.bytesAt(at));
        return width === 2
          ? bytes.swap16()
          : width === 4
            ? bytes.swap32()
            : width === 8
              ? bytes.swap64()
              : bytes;
      };
      yield [file.unsigned(entries, at, 2), value];
    }
  }
}

export class TiffFile {
  readonly isBigEndian: boolean;
  /** 8 in BigTIFF, and otherwise 4. */
  readonly offsetBytes: number;
  readonly entryBytes: number;
  readonly pages: Page[];
  readonly layouts = new Layouts();
  /** Why some pages could not be found, if so. */
  damage: string | undefined;
  /** Zeiss's files depart from the standard in several ways. */
  readonly isLsm: boolean;
  /** Indica Labs' files do not say that their 32-bit samples are floats. */
  readonly isIndica: boolean;

  #window: Buffer = Buffer.alloc(0);
  #windowStart = 0;
  #bytesLeft: number;
  readonly #seen = new Set<number>();

  /** It lists no more than `most` pages. */
  constructor(
    readonly source: Source,
    most = Infinity,
  ) {
    const head = source.head(16);
    if (!isTiff(head)) throw new Error("it does not start as a TIFF file does");
    this.isBigEndian = head[0] === "M".charCodeAt(0);
    this.offsetBytes = this.unsigned(head, 2, 2) === 43 ? 8 : 4;
    this.entryBytes = 4 + 2 * this.offsetBytes;
    this.#bytesLeft = MOST_PASSES * source.size + (1 << 20);
    source.checkHas(0, 2 * this.offsetBytes, "its header");
    this.pages = this.#chain(this.unsigned(head, this.offsetBytes, this.offsetBytes), most);
    if (this.pages.length === 0)
      throw new Error(this.damage ?? "it has no pages, so it may not have been closed");
    this.isLsm = this.pages[0].has(TAG.LsmInfo);
    const software = new Map(this.pages[0].tags()).get(TAG.Software)?.();
    this.isIndica = !!software && startsWith(software, "IndicaLabsImageWriter");
    for (const page of this.pages) {
      if (page.has(TAG.SubIFDs))
        page.children = page.numbers(TAG.SubIFDs).flatMap((at) => this.#chain(at, most));
    }
  }

  /** Of 1, 2, 4 or 8 bytes. It is exact for any size or position that a file can have. */
  unsigned(bytes: Buffer, at: number, width: number): number {
    let value = 0;
    for (let place = 0; place < width; place++)
      value = value * 256 + bytes[at + (this.isBigEndian ? place : width - 1 - place)];
    return value;
  }

  /** Small parts that lie together take one read. */
  read(position: number, length: number, what: string): Buffer {
    this.source.checkHas(position, length, what);
    if (length > LARGEST_VALUE) throw new RangeError(`${what} is over the limit of 256 MiB`);
    if ((this.#bytesLeft -= length) < 0) throw new RangeError("its pages use the same bytes again and again");
    if (position < this.#windowStart || position + length > this.#windowStart + this.#window.length) {
      const ahead = Math.min(WINDOW_BYTES, this.source.size - position);
      this.#window = this.source.readBytes(position, Math.max(length, ahead), what);
      this.#windowStart = position;
    }
    return this.#window.subarray(position - this.#windowStart, position - this.#windowStart + length);
  }

  /** Each directory ends with the position of the next. */
  #chain(first: number, most: number): Page[] {
    const { offsetBytes, source } = this;
    const countBytes = offsetBytes === 8 ? 8 : 2;
    const pages: Page[] = [];
    for (let at = first; at >= 8 && !this.#seen.has(at) && pages.length < most;) {
      if (this.#seen.add(at).size > MOST_PAGES)
        throw new RangeError("it has over the limit of 2 million pages");
      const start = at + countBytes;
      const count =
        start > source.size ? 0 : this.unsigned(this.read(at, countBytes, "a page"), 0, countBytes);
      const length = count * this.entryBytes;
      if (count > MOST_TAGS || start + length > source.size) {
        this.damage = `it is ${count > MOST_TAGS ? "damaged" : "cut short"}: there is no page at byte ${at}`;
        break;
      }
      const bytes = this.read(start, Math.min(length + offsetBytes, source.size - start), "a page");
      // A copy, so that the page does not keep the whole window.
      pages.push(new Page(this, Buffer.from(bytes.subarray(0, length))));
      at = bytes.length === length + offsetBytes ? this.unsigned(bytes, length, offsetBytes) : 0;
    }
    return pages;
  }
}
