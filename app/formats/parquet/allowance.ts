// How much of a file is read as it opens, so that one of any size opens in a moment.
import { MOST_TEXT_BYTES } from "../table/limits.ts";
import type { Column } from "./column.ts";

/** Of pages, once decompressed: for finding types and shapes, and again for text and uneven lists. */
const MOST_PAGE_BYTES = 32e6;
/** To find a column chunk's pages takes about as long as to decode so many bytes. */
const COST_OF_CHUNK = 4000;
/** Of JavaScript's heap. */
const MOST_HELD_BYTES = 64e6;
/** Strings and lists, each of which is met by whatever lists the file's members. */
const MOST_VALUES = 1_000_000;

export class Allowance {
  #toSurvey: number;
  #toRead: number;
  #toHold: number;
  #valuesLeft: number;
  readonly #surveyed = new Set<Column>();

  constructor(readonly isInFull: boolean) {
    this.#toSurvey = this.#toRead = isInFull ? Infinity : MOST_PAGE_BYTES;
    this.#toHold = isInFull ? MOST_TEXT_BYTES : MOST_HELD_BYTES;
    this.#valuesLeft = isInFull ? Infinity : MOST_VALUES;
  }

  /** Whether all of it may be decoded to see what it holds. */
  maySurvey(column: Column): boolean {
    if (this.#surveyed.has(column)) return true;
    const cost = costOf(column);
    if (cost > this.#toSurvey) return false;
    this.#toSurvey -= cost;
    this.#surveyed.add(column);
    return true;
  }

  /** Whether it may be read into so many JavaScript values. */
  mayRead(column: Column, count: number, bytesEach: number): boolean {
    const cost = costOf(column);
    if (cost > this.#toRead || !this.mayHold(count, bytesEach)) return false;
    this.#toRead -= cost;
    return true;
  }

  mayHold(count: number, bytesEach: number): boolean {
    if (count > this.#valuesLeft || !this.mayHoldBytes(count * bytesEach)) return false;
    this.#valuesLeft -= count;
    return true;
  }

  mayHoldBytes(bytes: number): boolean {
    if (bytes > this.#toHold) return false;
    this.#toHold -= bytes;
    return true;
  }

  /** Why a column that was not allowed is unread. */
  excuse(what: string): string {
    return this.isInFull
      ? `its ${what} would pass the limit of 1 GB; choose fewer columns with { columns: ["NAME"] }`
      : `its ${what} would take too long to read as the file opens; pass { inFull: true }`;
  }
}

/** A run of one value takes next to no bytes in a page, so each value counts too. */
const costOf = (column: Column): number =>
  Math.max(column.sumOf("total_uncompressed_size"), column.sumOf("num_values")) +
  column.chunks.length * COST_OF_CHUNK;
