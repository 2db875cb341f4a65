// What a recording says of itself, as attributes. All else in its chunks is an extra.
import { isUtf8 } from "node:buffer";
import { noteExtraBytes } from "../extras.ts";
import type { Source } from "../io/source.ts";
import { numberIfSafe } from "../plain-values.ts";
import type { Chunk, Riff } from "./chunks.ts";

const LONGEST_TAGS = 1 << 20;

/** Padding, and what follows from the samples. */
const IGNORED = new Set(["JUNK", "junk", "PAD ", "FLLR", "Fake", "fact", "ds64", "PEAK"]);

const INFO_NAMES = new Map(
  Object.entries({
    INAM: "title",
    IART: "artist",
    IPRD: "album",
    ICMT: "comment",
    ICOP: "copyright",
    ICRD: "date",
    IGNR: "genre",
    ISFT: "software",
  }),
);

/** The texts at the start of a Broadcast Wave chunk, by where each ends. */
const BROADCAST_TEXTS = {
  description: 256,
  originator: 288,
  originatorReference: 320,
  originationDate: 330,
  originationTime: 338,
};

function textOf(padded: Buffer): string {
  const bytes = padded.includes(0) ? padded.subarray(0, padded.indexOf(0)) : padded;
  return bytes.toString(isUtf8(bytes) ? "utf8" : "latin1");
}

function addInfo(tags: Map<string, unknown>, riff: Riff, list: Source): void {
  const [chunks, end] = riff.chunksOf(list, 4);
  for (const { id, bytes } of chunks) {
    const name = INFO_NAMES.get(id) ?? id;
    if (tags.has(name)) noteExtraBytes(`another ${name}`, bytes);
    else tags.set(name, textOf(bytes.head(bytes.size)));
  }
  noteExtraBytes("the rest of the tags", list.part(end, list.size - end, "the tags"));
}

function addBroadcast(tags: Map<string, unknown>, bytes: Buffer): void {
  let start = 0;
  for (const [name, end] of Object.entries(BROADCAST_TEXTS)) {
    const text = textOf(bytes.subarray(start, end));
    if (text) tags.set(name, text);
    start = end;
  }
  tags.set("timeReference", numberIfSafe(bytes.readBigUInt64LE(start)));
}

export function addTags(tags: Map<string, unknown>, riff: Riff, { id, bytes }: Chunk): void {
  if (IGNORED.has(id)) return;
  if (id === "LIST" && bytes.head(4).toString("latin1") === "INFO" && bytes.size <= LONGEST_TAGS)
    return addInfo(tags, riff, bytes);
  if (id === "bext" && bytes.size >= 346 && !riff.isBigEndian) addBroadcast(tags, bytes.head(346));
  noteExtraBytes(`chunk "${id}"`, bytes);
}
