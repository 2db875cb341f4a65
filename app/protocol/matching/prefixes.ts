// Infers which prefix of one file's names stands for which of the other's. Any two names with the same ending vote for
// the prefixes before it.
import { haveOneShape } from "../overlap.ts";
import { type Unwrapped, isNumber, isUsualPrefix, patternOf } from "./wrappers.ts";

const MOST_PREFIX_PARTS = 8;
/** An ending that many names share, such as "weight", tells nothing, and would have a quadratic number of votes. */
const MOST_VOTES_OF_ENDING = 256;
/** Two unlike prefixes are one only over this many kinds of module. Fewer may be a layer that was replaced. */
const LEAST_KINDS = 3;

export interface PrefixRule {
  /** A's and B's. Each ends with a dot, or is empty. */
  readonly prefixes: readonly [string, string];
  readonly pairs: readonly (readonly [Unwrapped, Unwrapped])[];
}

export const lengthOf = (prefix: string): number => prefix.split(".").length - 1;

export function addTo<Key, Item>(lists: Map<Key, Item[]>, key: Key, item: Item): void {
  const list = lists.get(key);
  if (list) list.push(item);
  else lists.set(key, [item]);
}

const prefixOf = ({ parts }: Unwrapped, length: number): string =>
  parts.slice(0, length).reduce((prefix, part) => `${prefix}${part}.`, "");

/** Visits the pairs of names that end alike. Endings grow a part at a time, and only those that both sides have. */
function forEachAlike(
  inA: readonly Unwrapped[],
  inB: readonly Unwrapped[],
  visit: (a: Unwrapped, b: Unwrapped) => void,
): void {
  const waiting = [{ sides: [inA, inB], length: 1 }];
  for (const { sides, length } of waiting) {
    const [endingsOfA, endingsOfB] = sides.map((names) => {
      const endings = new Map<string | undefined, Unwrapped[]>();
      for (const name of names) addTo(endings, name.parts.at(-length), name);
      return endings;
    });
    for (const [part, ofA] of endingsOfA) {
      const ofB = endingsOfB.get(part);
      if (part === undefined || !ofB) continue;
      if (ofA.length * ofB.length > MOST_VOTES_OF_ENDING)
        waiting.push({ sides: [ofA, ofB], length: length + 1 });
      else for (const a of ofA) for (const b of ofB) visit(a, b);
    }
  }
}

/** How many of one file's names start with a prefix. */
export type PrefixCount = (prefix: string) => number;

/** Counts all the prefixes of one length when the first is asked for. */
export function countPrefixes(names: readonly Unwrapped[]): PrefixCount {
  const byLength: Map<string, Unwrapped[]>[] = [];
  return (prefix) => {
    const length = lengthOf(prefix);
    if (!byLength[length]) {
      byLength[length] = new Map();
      for (const name of names)
        if (name.parts.length > length) addTo(byLength[length], prefixOf(name, length), name);
    }
    return byLength[length].get(prefix)?.length ?? 0;
  };
}

function isConvincing({ prefixes, pairs }: PrefixRule, counts: readonly PrefixCount[]): boolean {
  const [inA, inB] = prefixes.map((prefix, side) => counts[side](prefix));
  const isWide = 2 * pairs.length >= Math.min(inA, inB);
  const isUsual = prefixes.every((prefix) => prefix === "" || isUsualPrefix(prefix));
  if (!isWide && !isUsual && pairs.length < LEAST_KINDS) return false;
  const ofOneShape = pairs.filter(([a, b]) => haveOneShape(a.member.view!, b.member.view!)).length;
  const kinds = new Set(
    pairs.map(([{ parts }]) => patternOf(parts.slice(lengthOf(prefixes[0]), -1).join("."))),
  );
  const isNumbered = prefixes.some((prefix) => prefix.split(".").some(isNumber));
  const isVaried = kinds.size >= LEAST_KINDS;
  if (isUsual || (isWide && prefixes.includes(""))) return ofOneShape > 0 || isVaried;
  // A prefix that was only added may fit few names, where the rest were renamed too.
  return (isWide || prefixes.includes("")) && !isNumbered && isVaried && 2 * ofOneShape >= pairs.length;
}

/**
 * The rules that the names bear out, the widest first. `counts` is of all of each file's tensors, and the names are
 * those that still lack a counterpart.
 */
export function inferPrefixes(
  inA: readonly Unwrapped[],
  inB: readonly Unwrapped[],
  counts: readonly PrefixCount[],
  needsOneShape: boolean,
): PrefixRule[] {
  const votes = new Map<string, [Unwrapped, Unwrapped][]>();
  forEachAlike(inA, inB, (a, b) => {
    let [ofA, ofB] = [a.parts.length, b.parts.length];
    while (ofA > 0 && ofB > 0 && a.parts[ofA - 1] === b.parts[ofB - 1]) [ofA, ofB] = [ofA - 1, ofB - 1];
    if (ofA + ofB === 0 || Math.max(ofA, ofB) > MOST_PREFIX_PARTS) return;
    if (!needsOneShape || haveOneShape(a.member.view!, b.member.view!))
      addTo(votes, `${prefixOf(a, ofA)}\n${prefixOf(b, ofB)}`, [a, b]);
  });
  return [...votes]
    .map(([key, pairs]): PrefixRule => ({ prefixes: key.split("\n") as [string, string], pairs }))
    .filter((rule) => isConvincing(rule, counts))
    .sort((x, y) => y.pairs.length - x.pairs.length);
}
