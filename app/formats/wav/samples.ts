// What the "fmt " chunk says, and the samples as SciPy gives them.
import type { DType } from "../../protocol/dtype.ts";
import { fromArray } from "../../torch/elements/typed-arrays.ts";
import type { Sizes } from "../../torch/layout/shape.ts";
import { entry } from "../../torch/native/entry.ts";
import type { Tensor } from "../../torch/tensor.ts";
import { asRows, fromBytes, fromCodes } from "../encoded/blocks.ts";
import { lazyTensor } from "../encoded/lazy.ts";
import { warn } from "../io/progress.ts";
import type { Source } from "../io/source.ts";
import { withStoredAs } from "../stored-as.ts";
import { CONVERT, type Chunk, type Riff } from "./chunks.ts";

const samplesRoutine = entry(
  "encodeSamples",
  "int target, int[] shape, Tensor packed, int width, bool bigEndian",
);

const [PCM, FLOAT, A_LAW, MU_LAW, EXTENSIBLE] = [1, 3, 6, 7, 0xfffe];

const COMPRESSIONS = new Map([
  [0x02, "Microsoft ADPCM"],
  [0x11, "IMA ADPCM"],
  [0x31, "GSM"],
  [0x50, "MPEG"],
  [0x55, "MP3"],
]);

/** How the GUID of a subformat ends: the usual one, and that of ambisonic B-format. */
const GUID_ENDS = ["800000aa00389b71", "8644c8c1ca000000"];

const INTEGERS: Readonly<Record<number, DType | undefined>> = {
  1: "uint8",
  2: "int16",
  4: "int32",
  8: "int64",
};

export interface SampleFormat {
  readonly tag: number;
  readonly channels: number;
  readonly rate: number;
  /** The bytes that a sample takes, of which the highest `validBits` are used. */
  readonly width: number;
  readonly validBits: number;
  /** Which speakers the channels are for, or 0. */
  readonly channelMask: number;
}

export function readSampleFormat(riff: Riff, chunk: Source): SampleFormat {
  const isExtensible = riff.unsigned(chunk.readBytes(0, 2, 'the "fmt " chunk'), 0, 2) === EXTENSIBLE;
  const bytes = chunk.readBytes(0, isExtensible ? 40 : 16, 'the "fmt " chunk');
  const at = (position: number, length = 2): number => riff.unsigned(bytes, position, length);
  // In a big-endian file, the tag is either half of the GUID's first field: SoX swaps only its own two bytes.
  const tag = isExtensible && GUID_ENDS.includes(bytes.toString("hex", 32)) ? at(24) + at(26) : at(0);
  if (![PCM, FLOAT, A_LAW, MU_LAW].includes(tag)) {
    const name = COMPRESSIONS.get(tag) ?? `format 0x${tag.toString(16)}`;
    throw new Error(`its samples are compressed as ${name}, which Kindling does not decode; ${CONVERT}`);
  }
  const [channels, frameBytes, bits] = [at(2), at(12), at(14)];
  const [width, rate] = [frameBytes / channels, at(4, 4)];
  // Either each sample is padded, or the frame's size is wrong. The bytes per second may tell which.
  const hasSpareBytes = tag === PCM && width > Math.ceil(bits / 8);
  const isSound =
    tag === PCM
      ? Number.isInteger(width) && width <= 8 && bits <= 8 * width && bits > (width > 1 ? 8 : 0)
      : tag === FLOAT
        ? (width === 4 || width === 8) && bits === 8 * width
        : width === 1;
  if (!isSound || (hasSpareBytes && at(8, 4) !== rate * frameBytes))
    throw new Error(
      `its header is damaged: frames of ${frameBytes} bytes do not suit ${channels} channels of ${bits} bits; ${CONVERT}`,
    );
  if (hasSpareBytes)
    warn(
      `its header gives ${width} bytes to each sample of ${bits} bits, and they are read so, as in SciPy. ` +
        `If the recording then seems too short, ${CONVERT}`,
    );
  const [validBits, channelMask] = isExtensible ? [at(18) || bits, at(20, 4)] : [bits, 0];
  return { tag, channels, rate, width, validBits, channelMask };
}

/** The 16-bit sample for a byte, by ITU-T G.711. */
function expanded(tag: number, byte: number): number {
  const code = byte ^ (tag === A_LAW ? 0x55 : 0x7f);
  const [segment, step] = [(code >> 4) & 7, code & 15];
  const magnitude =
    tag === MU_LAW
      ? ((8 * step + 132) << segment) - 132
      : segment === 0
        ? 16 * step + 8
        : (8 * step + 132) << segment;
  return code & 0x80 ? magnitude : -magnitude;
}

/** `data` has whole frames. */
export function readSamples(riff: Riff, data: Chunk, { tag, channels, width }: SampleFormat): Tensor {
  const { bytes, position } = data;
  const count = bytes.size / width;
  const sizes: Sizes = channels === 1 ? [count] : [count / channels, channels];
  const storedAs = (type: string, samples: Tensor): Tensor =>
    withStoredAs(samples, { type, bytes: bytes.size });
  if (tag === A_LAW || tag === MU_LAW) {
    const table = Int16Array.from({ length: 256 }, (_, byte) => expanded(tag, byte));
    const samples = fromCodes(bytes.packedBytes(), sizes, fromArray(table, "int16", [256]));
    return storedAs(tag === A_LAW ? "A-law" : "mu-law", samples);
  }
  const dtype = tag === PCM ? INTEGERS[width] : width === 4 ? "float32" : "float64";
  if (!dtype) {
    const samples = lazyTensor(sizes, width === 3 ? "int32" : "int64", (target) =>
      samplesRoutine(target, ...asRows(bytes.packedBytes(), [count]), width, riff.isBigEndian),
    );
    return storedAs(`${8 * width}-bit PCM`, samples);
  }
  // A mapping needs aligned elements, and a file that stays as it is.
  return bytes.isMapped && (position % width !== 0 || riff.isUnfinished)
    ? fromBytes(bytes.packedBytes(), sizes, dtype, riff.isBigEndian)
    : bytes.readTensor(0, sizes, dtype, "the samples", riff.isBigEndian);
}
