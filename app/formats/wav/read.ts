import { countText } from "../../text/numbers.ts";
import type { Tensor } from "../../torch/tensor.ts";
import { noteBytesAfter, noteExtraBytes } from "../extras.ts";
import { warn } from "../io/progress.ts";
import type { Source } from "../io/source.ts";
import { evenCoordinates, withLabels } from "../labels.ts";
import { Riff } from "./chunks.ts";
import { readSampleFormat, readSamples } from "./samples.ts";
import { addTags } from "./tags.ts";

/** Fewer bytes after the chunks are taken for padding, or for a tag such as ID3's. */
const MOST_STRAY_BYTES = 128;

export function readWav(file: Source): Tensor {
  const riff = new Riff(file);
  const [chunks, end] = riff.chunksOf(file, 12);
  const [header, data] = ["fmt ", "data"].map((name) => {
    const found = chunks.filter(({ id }) => id === name);
    if (found.length === 1) return found[0];
    throw new Error(`it has ${found.length || "no"} "${name}" chunks, so it is damaged or cut short`);
  });
  if (riff.isUnfinished) file.allowGrowth();
  const format = readSampleFormat(riff, header.bytes);
  const { rate, channels, width, validBits, channelMask } = format;

  const frames = Math.floor(data.bytes.size / (channels * width));
  const used = frames * channels * width;
  const samples = readSamples(riff, { ...data, bytes: data.bytes.part(0, used, "the samples") }, format);
  noteExtraBytes("part of a frame", data.bytes.part(used, data.bytes.size - used, "the samples"));
  noteBytesAfter(file, end);
  if (file.size - end > MOST_STRAY_BYTES)
    warn(
      `the last ${countText(file.size - end)} bytes are in no chunk, and were not read. If they are samples that the header ` +
        'does not count, "ffmpeg -ignore_length 1 -i FILE -c copy new.wav" recovers them',
    );

  const attributes = new Map<string, unknown>([["rate", rate]]);
  if (validBits < 8 * samples.elementSize() && (validBits !== 8 || width > 1))
    attributes.set("validBits", validBits);
  if (channelMask !== 0) attributes.set("channelMask", channelMask);
  for (const chunk of chunks) if (chunk !== header && chunk !== data) addTags(attributes, riff, chunk);
  return withLabels(samples, {
    attributes,
    dimensions: ["time", "channel"].slice(0, samples.ndim),
    coordinates: rate > 0 ? [["time", evenCoordinates(frames, 0, 1 / rate, "s")]] : [],
  });
}
