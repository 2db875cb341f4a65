// Which of a table's columns are kept, and what they are called.
import { toArray } from "../../torch/elements/typed-arrays.ts";
import { listed } from "../io/progress.ts";
import { piecesOf } from "../io/sink.ts";
import type { Layout } from "./layout.ts";
import { MOST_COLUMNS_LISTED, quoted } from "./messages.ts";
import type { Values } from "./values.ts";

export interface Column {
  /** Its place in the file. */
  readonly index: number;
  /** As the header has it, so it may be blank or repeated. */
  readonly name: string;
  /** The name, made unique. */
  readonly key: string;
}

/** pandas writes its row numbers, from 0, under no name, and R its own from 1. Each appended part starts again. */
function hasRowNumbers({ startsUnnamed, width, hasRowNames }: Layout, values: Values): boolean {
  if (!startsUnnamed || width === 1 || values.firstText.has(0) || values.rowCount === 0) return false;
  const first = Number(hasRowNames);
  let expected = first;
  for (const piece of piecesOf(values.matrix([0]), 1 << 20)) {
    for (const value of toArray(piece)) {
      if (value !== expected && value !== first) return false;
      expected = value + 1;
    }
  }
  return true;
}

function namedColumns(written: readonly string[], count: number): Column[] {
  const names = Array.from({ length: count }, (_, index) => written[index] ?? "");
  const taken = new Set(names);
  const uses = new Map<string, number>();
  return names.map((name, index) => {
    const stem = name || `column${index + 1}`;
    let key = stem;
    let use = uses.get(stem) ?? 1;
    if (!name || uses.has(stem)) while (taken.has(key)) key = `${stem}_${++use}`;
    uses.set(stem, use);
    taken.add(key);
    return { index, name, key };
  });
}

export function keptColumns(layout: Layout, values: Values): Column[] {
  const written = layout.names ?? [];
  const count = Math.max(1, values.filled, written.findLastIndex((name) => name !== "") + 1);
  const columns = namedColumns(written, count);
  return hasRowNumbers(layout, values) ? columns.slice(1) : columns;
}

/** The places of the columns that the option `textColumns` names. */
export function statedTextColumns({ names = [], width, options }: Layout): Set<number> {
  if (options.textColumns === undefined) return new Set();
  const places = new Map(namedColumns(names, width).map(({ key, index }) => [key, index]));
  return new Set(
    [options.textColumns]
      .flat()
      .map(String)
      .map((key) => {
        const place = places.get(key);
        if (place !== undefined) return place;
        throw new Error(
          `textColumns names ${quoted(key)}, but the columns are ${listed([...places.keys()].map(quoted), MOST_COLUMNS_LISTED)}`,
        );
      }),
  );
}
