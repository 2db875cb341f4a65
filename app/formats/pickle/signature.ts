// How a pickle starts, and how the streams do that joblib and pandas may pack one in.
import { constants, unzipSync } from "node:zlib";
import type { Source } from "../io/source.ts";

/* eslint-disable no-control-regex */

/** From protocol 2 on: the protocol, and an instruction that needs no value before it. */
const STATED = /^\x80[\x02-\x05][\x95}\])(cXUTCBKMJGN\x88-\x8f]/;
/** Before that, a dictionary or list that is put in the memo, or the name of what makes an array or an object. */
const UNSTATED = /^(\(*(\([dl]p[01]\n|[}\]]q[\0\x01]|c(copy_reg|numpy[\w.]*)\n\w+\n))/;

export const startsAsPickle = (head: Buffer): boolean =>
  [STATED, UNSTATED].some((start) => start.test(head.toString("latin1", 0, 64)));

export function wrapperOf(head: Buffer): "gzip" | "zlib" | undefined {
  if (head[0] === 0x1f && head[1] === 0x8b) return "gzip";
  return head[0] === 0x78 && (0x7800 + head[1]) % 31 === 0 ? "zlib" : undefined;
}

const UNSUPPORTED: [start: RegExp, name: string][] = [
  [/^BZh/, "bzip2"],
  [/^\xfd7zXZ/, "xz"],
  [/^\x5d\0\0/, "LZMA"],
  [/^\x04\x22\x4d\x18/, "LZ4"],
  [/^\x28\xb5\x2f\xfd/, "Zstandard"],
  [/^PK\x03\x04/, "zip"],
  [/^ZF0x/, "the scheme of joblib before 0.10"],
];

export const unsupportedCompressionOf = (head: Buffer): string | undefined =>
  UNSUPPORTED.find(([start]) => start.test(head.toString("latin1", 0, 8)))?.[1];

/** It is enough for a gzip header with a long name, and for the tables of the first block. */
const PACKED_HEAD_BYTES = 1024;

export function isDeflatedPickle(head: Buffer, file: Source): boolean {
  if (!wrapperOf(head)) return false;
  try {
    return startsAsPickle(unzipSync(file.head(PACKED_HEAD_BYTES), { finishFlush: constants.Z_SYNC_FLUSH }));
  } catch {
    return false;
  }
}
