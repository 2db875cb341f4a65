import type { Row } from "./rows.ts";

const LONGEST_QUOTATION = 40;
export const MOST_COLUMNS_LISTED = 20;

export function quoted(text: string): string {
  return JSON.stringify(text.length > LONGEST_QUOTATION ? `${text.slice(0, LONGEST_QUOTATION)}…` : text);
}

/** A field that a message points to. */
export interface Cell {
  readonly line: number;
  readonly text: string;
}

export function cited({ line, text }: Cell): string {
  return `line ${line} has ${quoted(text)}`;
}

export const citedRow = ({ line, written }: Row): string => cited({ line, text: written.trim() });

export const startingAt = (line: number): string =>
  `{ skipRows: ${line - 1} } if the table starts at line ${line}`;

/** For a row that can be read in two ways, with the options that say which. */
export function inDoubt(row: Row, readings: string, options: string): Error {
  return new Error(`${citedRow(row)}, which could be ${readings}; pass ${options}`);
}
