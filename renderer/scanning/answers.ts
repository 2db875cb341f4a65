// The latest answers, so that stepping back to a slice, or asking what another part has just asked, reads nothing.
import type { Reduced } from "../../app/protocol/scans.ts";
import { recallReduced, rememberReduced } from "./reduced-answers.ts";

const MOST_BYTES = 8 << 20;
/** What an answer is taken to weigh besides its typed arrays, which bounds their number too. */
const BASE_BYTES = 32 << 10;

/** With the oldest first. */
const answers = new Map<string, unknown>();
let bytes = 0;

function bytesOf(answer: unknown): number {
  return Object.values(answer ?? {})
    .filter((part) => ArrayBuffer.isView(part))
    .reduce((sum, array) => sum + array.byteLength, BASE_BYTES);
}

export function recall(key: string): unknown {
  return answers.has(key) ? answers.get(key) : recallReduced(key);
}

const isReduced = (answer: unknown): answer is Reduced => Object.hasOwn(answer ?? {}, "views");

export function remember(key: string, answer: unknown): void {
  if (isReduced(answer)) return rememberReduced(key, answer);
  if (answers.has(key) || bytesOf(answer) > MOST_BYTES / 2) return;
  answers.set(key, answer);
  bytes += bytesOf(answer);
  for (const [oldKey, old] of answers) {
    if (bytes <= MOST_BYTES) break;
    answers.delete(oldKey);
    bytes -= bytesOf(old);
  }
}
