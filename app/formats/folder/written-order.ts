// The order in which a dump's files were written, which for activations is that of the layers.
//
// A copy gives files new times in any order, so times are believed only where numbered names bear them out.
import { type Entry, entriesUnder, type FolderEntry } from "./walk.ts";

/** One pair of files is in order after every second copy. */
const FEWEST_RISES = 2;

/** A folder goes by its earliest file. */
function timeOf(entry: Entry): number {
  const all = entry.kind === "folder" ? [...entriesUnder(entry)] : [entry];
  return all.reduce(
    (time, each) => Math.min(time, "modifiedAt" in each ? each.modifiedAt : Infinity),
    Infinity,
  );
}

/** How often a name is later than the last that differs from it in numbers alone. Undefined if one is earlier. */
function risesIn(times: ReadonlyMap<Entry, number>): number | undefined {
  const latest = new Map<string, number>();
  let rises = 0;
  for (const [{ name }, time] of times) {
    const family = name.replace(/\d+/g, "0");
    const before = latest.get(family) ?? time;
    if (time < before) return undefined;
    if (time > before) rises++;
    latest.set(family, time);
  }
  return rises;
}

/** Whether all of layer 1 comes before any of layer 2. */
function keepsLayersApart(entries: readonly Entry[]): boolean {
  const highest = new Map<string, number>();
  return entries.every(({ name }) => {
    const [, stem, digits] = /^(\D*)(\d+)/.exec(name) ?? [];
    if (digits === undefined) return true;
    const before = highest.get(stem) ?? 0;
    highest.set(stem, Number(digits));
    return Number(digits) >= before;
  });
}

/** For each folder whose times are believed and give another order than its names, its entries in that order. */
export function writtenOrders(root: FolderEntry): Map<FolderEntry, readonly Entry[]> {
  const orders = new Map<FolderEntry, readonly Entry[]>();
  // Names such as layer_3/norm and layer_3/attn are borne out by the folders above them.
  const visit = (folder: FolderEntry, isBorneOut: boolean): void => {
    const times = new Map(folder.entries.map((entry) => [entry, timeOf(entry)]));
    for (const [entry, time] of times) if (time === Infinity) times.delete(entry);
    const sorted = [...times.keys()].sort((a, b) => times.get(a)! - times.get(b)!);
    const rises = risesIn(times);
    const isBelieved =
      rises !== undefined && (isBorneOut || rises >= FEWEST_RISES) && keepsLayersApart(sorted);
    if (isBelieved && [...times.keys()].some((entry, place) => entry !== sorted[place]))
      orders.set(folder, [...sorted, ...folder.entries.filter((entry) => !times.has(entry))]);
    for (const entry of folder.entries) if (entry.kind === "folder") visit(entry, isBelieved);
  };
  visit(root, false);
  return orders;
}
