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

function forEachSplit({ parts }: Unwrapped, visit: (prefix: string, ending: string) => void): void {
  const name = parts.join(".");
  for (let length = 0, end = 0; length < parts.length && length <= MOST_PREFIX_PARTS; length++) {
    visit(name.slice(0, end), name.slice(end));
    end += parts[length].length + 1;
  }
}

function byEnding(names: readonly Unwrapped[]): Map<string, { prefix: string; name: Unwrapped }[]> {
  const endings = new Map<string, { prefix: string; name: Unwrapped }[]>();
  for (const name of names) forEachSplit(name, (prefix, ending) => addTo(endings, ending, { prefix, name }));
  return endings;
}

/** How many of the names start with each prefix. */
export function countPrefixes(names: readonly Unwrapped[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const name of names) forEachSplit(name, (prefix) => counts.set(prefix, (counts.get(prefix) ?? 0) + 1));
  return counts;
}

const lastPartOf = (prefix: string): string | undefined => prefix.split(".").at(-2);

function isConvincing({ prefixes, pairs }: PrefixRule, counts: readonly Map<string, number>[]): boolean {
  const [inA, inB] = prefixes.map((prefix, side) => counts[side].get(prefix) ?? 0);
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
  counts: readonly Map<string, number>[],
  needsOneShape: boolean,
): PrefixRule[] {
  const votes = new Map<string, [Unwrapped, Unwrapped][]>();
  const endingsOfB = byEnding(inB);
  for (const [ending, ofA] of byEnding(inA)) {
    const ofB = endingsOfB.get(ending) ?? [];
    if (ofA.length * ofB.length > MOST_VOTES_OF_ENDING) continue;
    for (const a of ofA) {
      for (const b of ofB) {
        // A longer ending has this vote.
        if (lastPartOf(a.prefix) === lastPartOf(b.prefix)) continue;
        if (needsOneShape && !haveOneShape(a.name.member.view!, b.name.member.view!)) continue;
        addTo(votes, `${a.prefix}\n${b.prefix}`, [a.name, b.name]);
      }
    }
  }
  return [...votes]
    .map(([key, pairs]): PrefixRule => ({ prefixes: key.split("\n") as [string, string], pairs }))
    .filter((rule) => isConvincing(rule, counts))
    .sort((x, y) => y.pairs.length - x.pairs.length);
}
