// The order in which a dump's files were written, which for activations is that of the layers.
import { type Entry, entriesUnder } from "./walk.ts";

/** A folder goes by its earliest file. */
function timeOf(entry: Entry): number {
  const all = entry.kind === "folder" ? [...entriesUnder(entry)] : [entry];
  return all.reduce(
    (time, each) => Math.min(time, "modifiedAt" in each ? each.modifiedAt : Infinity),
    Infinity,
  );
}

/**
 * Takes entries in natural order. A copy gives files new times in any order, so the times are believed only if there
 * are names that differ in numbers alone, and all of those were written as they count.
 */
export function inWrittenOrder(entries: readonly Entry[]): readonly Entry[] {
  const times = new Map(entries.map((entry) => [entry, timeOf(entry)]));
  const latest = new Map<string, number>();
  let hasEvidence = false;
  for (const [{ name }, time] of times) {
    const family = name.replace(/\d+/g, "0");
    const before = latest.get(family) ?? time;
    if (time < before) return entries;
    hasEvidence ||= time > before;
    latest.set(family, time);
  }
  return hasEvidence ? entries.toSorted((a, b) => times.get(a)! - times.get(b)! || 0) : entries;
}
