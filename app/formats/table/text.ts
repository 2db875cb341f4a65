import type { Source } from "../io/source.ts";
import { LONGEST_ROW, overLimit } from "./limits.ts";
import type { TableOptions } from "./options.ts";
import { library } from "../libraries.ts";

/** Small enough that a block's strings die in V8's young generation. */
const PIECE_BYTES = 1 << 16;

export const LINE_END = /\r\n?|\n/g;

/** The start of each line that is not blank. */
export const filledLinesIn = (text: string): number[] =>
  Array.from(text.matchAll(/(?<![^\r\n])[^\S\r\n]*\S/g), ({ index }) => index);

/** The file's text in blocks of whole lines, without its first `skipped` lines or those of `skipFooter`. */
export function* textBlocks(source: Source, options: TableOptions, skipped = 0): Generator<string> {
  const blocks = wholeLines(source, options.encoding ?? "utf-8");
  for (const block of options.skipFooter ? withoutLastLines(blocks, options.skipFooter) : blocks) {
    let start = 0;
    for (const end of skipped > 0 ? block.matchAll(LINE_END) : []) {
      start = end.index + end[0].length;
      if (--skipped === 0) break;
    }
    if (start < block.length) yield block.slice(start);
  }
}

function* withoutLastLines(blocks: Iterable<string>, count: number): Generator<string> {
  const held: { text: string; lines: number }[] = [];
  let lines = 0;
  for (const text of blocks) {
    const block = { text, lines: filledLinesIn(text).length };
    held.push(block);
    for (lines += block.lines; lines - held[0].lines >= count; lines -= held.shift()!.lines)
      yield held[0].text;
  }
  if (lines >= count) yield held[0].text.slice(0, filledLinesIn(held[0].text)[lines - count]);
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
