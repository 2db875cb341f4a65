// The chunks of a RIFF file. npm's readers of WAV want the whole file in one buffer, and convert samples in JavaScript.
import { countText } from "../../text/numbers.ts";
import { warn } from "../io/progress.ts";
import type { Source } from "../io/source.ts";

export const CONVERT = 'convert it with "ffmpeg -i FILE -c:a pcm_f32le new.wav"';

const MOST_CHUNKS = 100_000;

export interface Chunk {
  readonly id: string;
  readonly position: number;
  readonly bytes: Source;
}

export class Riff {
  readonly isBigEndian: boolean;
  /** Set once the samples are found to have no size, as while they are being recorded. */
  isUnfinished = false;
  /** RF64 gives the samples' size in a chunk of its own. */
  #longSize: number | undefined;

  constructor(private readonly file: Source) {
    const [, kind] = /^(RIFF|RIFX|RF64|BW64).{4}WAVE/s.exec(file.head(12).toString("latin1")) ?? [];
    if (!kind) throw new Error(`it does not start as a WAV file does. If it is other audio, ${CONVERT}`);
    this.isBigEndian = kind === "RIFX";
    if (kind.startsWith("RIF")) return;
    const sizes = file.readBytes(12, 24, 'the "ds64" chunk');
    if (sizes.toString("latin1", 0, 4) !== "ds64") throw new Error('its "ds64" chunk is missing');
    this.#longSize = Number(sizes.readBigUInt64LE(16));
  }

  unsigned(bytes: Buffer, position: number, length: number): number {
    return this.isBigEndian ? bytes.readUIntBE(position, length) : bytes.readUIntLE(position, length);
  }

  /** The chunks from `start` on, and where they end. The size in the file's own header is often wrong, and is not used. */
  chunksOf(source: Source, start: number): [chunks: Chunk[], end: number] {
    const chunks: Chunk[] = [];
    let position = start;
    for (let head; (head = this.#headAt(source, position));) {
      if (chunks.length === MOST_CHUNKS)
        throw new Error(`it has more than the limit of ${countText(MOST_CHUNKS)} chunks`);
      const { id } = head;
      position += 8;
      const size =
        id === "data" && source === this.file ? this.#sizeOfSamples(position, head.size) : head.size;
      chunks.push({ id, position, bytes: source.part(position, size, `the "${id}" chunk`) });
      position = this.#afterPadding(source, position, size);
    }
    return [chunks, position];
  }

  /** Undefined unless it looks like a chunk's header. */
  #headAt(source: Source, position: number): { id: string; size: number } | undefined {
    if (position + 8 > source.size) return undefined;
    const head = source.readBytes(position, 8, "a chunk");
    const [id, size] = [head.toString("latin1", 0, 4), this.unsigned(head, 4, 4)];
    const fits = position + 8 + size <= source.size || (id === "data" && source === this.file);
    return fits && /^[!-~][ -~]{3}$/.test(id) ? { id, size } : undefined;
  }

  /** Some writers leave out the byte that pads an odd size. */
  #afterPadding(source: Source, start: number, size: number): number {
    const end = start + size;
    const isPadded = size % 2 === 1 && end < source.size;
    return isPadded && (this.#headAt(source, end + 1) ?? !this.#headAt(source, end)) ? end + 1 : end;
  }

  #sizeOfSamples(start: number, shortSize: number): number {
    const { file } = this;
    const [size, left] = [this.#longSize ?? shortSize, file.size - start];
    const endsWell = (length: number): boolean => {
      const end = this.#afterPadding(file, start, length);
      return end === file.size || !!this.#headAt(file, end);
    };
    if (size <= left && endsWell(size)) return size;
    // A writer that cannot go back to the header leaves 0, or about the largest signed or unsigned number.
    const isNear = (limit: number): boolean => size <= limit && size >= limit - 2 ** 16;
    if (size === 0 || [2 ** 31, 2 ** 32, 2 ** 63, 2 ** 64].some(isNear)) {
      this.isUnfinished = true;
      return left;
    }
    if (size > left) {
      warn(
        `the recording is cut short: it has ${countText(left)} of its ${countText(size)} bytes of samples`,
      );
      return left;
    }
    // Past 4 GiB, a size of 32 bits wraps around.
    return this.#longSize === undefined ? left - ((left - size) % 2 ** 32) : size;
  }
}
