import type { Source } from "../io/source.ts";
import { LONGEST_ROW, overLimit } from "./limits.ts";
import { library } from "../libraries.ts";

/** Small enough that a block's strings die in V8's young generation. */
const PIECE_BYTES = 1 << 16;

export const LINE_END = /\r\n?|\n/g;

/** The file's text in blocks of whole lines, without its first `skipped` lines. */
export function* textBlocks(source: Source, encoding = "utf-8", skipped = 0): Generator<string> {
  for (const block of wholeLines(source, encoding)) {
    let start = 0;
    for (const end of skipped > 0 ? block.matchAll(LINE_END) : []) {
      start = end.index + end[0].length;
      if (--skipped === 0) break;
    }
    if (start < block.length) yield block.slice(start);
  }
}

function* wholeLines(source: Source, encoding: string): Generator<string> {
  const { TextDecoder, getBOMEncoding } = library("@exodus/bytes/encoding.js");
  const decoder = new TextDecoder(getBOMEncoding(source.head(3)) ?? encoding);
  let rest = "";
  for (const piece of source.pieces(PIECE_BYTES)) {
    const text = decoder.decode(piece, { stream: true });
    // A carriage return at the very end may be half of a line end.
    const end = text.lastIndexOf("\n") + 1 || text.slice(0, -1).lastIndexOf("\r") + 1;
    if (end > 0) {
      yield rest + text.slice(0, end);
      rest = "";
    }
    rest += text.slice(end);
    if (rest.length > LONGEST_ROW) throw overLimit("one of its lines", LONGEST_ROW, "characters");
  }
  rest += decoder.decode();
  if (rest) yield `${rest}\n`;
}
