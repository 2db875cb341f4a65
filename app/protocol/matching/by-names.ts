// Pairs members whose names differ only by a prefix, or by wrappers anywhere in them.
import type { Member } from "../data-file.ts";
import type { Fingerprints } from "./fingerprints.ts";
import type { Leftovers, Rivalry } from "./leftovers.ts";
import { type PrefixRule, addTo, countPrefixes, inferPrefixes, lengthOf } from "./prefixes.ts";
import {
  type Unwrapped,
  foreignTo,
  isKnownWrapper,
  isUsualPrefix,
  isWeight,
  skippedIn,
  unwrap,
} from "./wrappers.ts";

const MOST_RULES = 16;
/** Of each prefix that could be meant, this many tensors are looked at, to see which holds the other file's values. */
const MOST_WITNESSES = 32;

export interface NameEvidence {
  /** The prefix that the user chose among several that fit, with its dot. */
  readonly prefix?: string;
  readonly fingerprints?: Fingerprints;
}

/** Of the names that start with the prefix, by the rest. */
function byRest(names: readonly Unwrapped[], prefix: string, withShape: boolean): Map<string, Unwrapped[]> {
  const found = new Map<string, Unwrapped[]>();
  for (const name of names) {
    const [text, { view }] = [name.parts.join("."), name.member];
    if (text.startsWith(prefix) && (view || !withShape))
      addTo(found, `${text.slice(prefix.length)}\n${withShape ? view!.shape.join() : ""}`, name);
  }
  return found;
}

/** The rules that claim at least half as many of the same tensors as the first does, with that one. */
function rivalsOf(rules: readonly PrefixRule[]): PrefixRule[] {
  const claimed = new Set(rules[0].pairs.flat());
  return rules.filter(
    ({ pairs }) =>
      2 * pairs.filter(([a, b]) => claimed.has(a) || claimed.has(b)).length >= rules[0].pairs.length,
  );
}

function witnessesOf({ pairs }: PrefixRule): Member[][] {
  const step = Math.ceil(pairs.length / MOST_WITNESSES);
  return pairs.filter((_, place) => place % step === 0).map((pair) => pair.map(({ member }) => member));
}

/** Settles which of several prefixes is meant, such as `model.` or `ema.`, or leaves that open. */
function settle(
  rivals: readonly PrefixRule[],
  { prefix, fingerprints }: NameEvidence,
): [Rivalry, PrefixRule?] {
  const side = rivals.every(({ prefixes }) => prefixes[0] === rivals[0].prefixes[0]) ? 1 : 0;
  const prefixes = [...new Set(rivals.map(({ prefixes }) => prefixes[side]))];
  const keyOf = ({ view }: Member): string | undefined => view && fingerprints?.(view)?.key;
  const tests: [Rivalry["why"], (rule: PrefixRule) => boolean][] = [
    ["asked", (rule) => !!prefix && rule.prefixes.includes(prefix)],
    [
      "values",
      (rule) => witnessesOf(rule).every(([a, b]) => keyOf(a) !== undefined && keyOf(a) === keyOf(b)),
    ],
    ["usual", (rule) => rule.prefixes.every((each) => each === "" || isUsualPrefix(each))],
  ];
  for (const [why, passes] of tests) {
    const passing = rivals.filter(passes);
    if (passing.length === 1) return [{ side, prefixes, chosen: passing[0].prefixes[side], why }, passing[0]];
  }
  return [{ side, prefixes }];
}

function matchUnwrapped(
  leftovers: Leftovers,
  all: readonly (readonly Unwrapped[])[],
  needsOneShape: boolean,
  accepted: (readonly [string, string])[],
  evidence: NameEvidence,
): void {
  const counts = all.map((names) => countPrefixes(names.filter(({ member }) => isWeight(member))));
  const left = (): Unwrapped[][] => all.map((names) => names.filter(({ member }) => leftovers.has(member)));
  const apply = (prefixes: readonly [string, string], rivalry?: Rivalry): void => {
    const [inA, inB] = left().map((names, side) => byRest(names, prefixes[side], needsOneShape));
    const lengths = prefixes.map(lengthOf);
    for (const [rest, ofA] of inA) {
      const ofB = inB.get(rest);
      if (ofA.length > 1 || ofB?.length !== 1) continue;
      const skipped = [ofA[0], ofB[0]].map((name, side) => skippedIn(name, lengths[side]));
      leftovers.pair(ofA[0].member, ofB[0].member, { by: "name", skipped, rivalry });
    }
  };
  for (const prefixes of accepted) apply(prefixes);
  for (let count = 0; count < MOST_RULES && leftovers.hasWeights(); count++) {
    const [inA, inB] = left().map((names) => names.filter(({ member }) => isWeight(member)));
    const rules = inferPrefixes(inA, inB, counts, needsOneShape);
    if (rules.length === 0) return;
    const rivals = rivalsOf(rules);
    const [rivalry, rule] = rivals.length > 1 ? settle(rivals, evidence) : [undefined, rules[0]];
    if (rule) {
      accepted.push(rule.prefixes);
      apply(rule.prefixes, rivalry);
    }
    if (!rivalry) continue;
    for (const rival of rivals) leftovers.witnesses.push(...witnessesOf(rival).flat());
    // What a choice has passed over must not come back as a weaker guess, unless both files have some to spare.
    const isOneSided = [0, 1].some(
      (side) => new Set(rivals.map(({ prefixes }) => prefixes[side])).size === 1,
    );
    if (rule && !isOneSided) continue;
    for (const { member } of rivals.flatMap(({ pairs }) => pairs.flat()))
      leftovers.withhold(member, rule ? undefined : rivalry);
  }
}

export function matchByNames(leftovers: Leftovers, evidence: NameEvidence): void {
  const accepted: (readonly [string, string])[] = [["", ""]];
  const names = leftovers.all.map((members) => members.map((member) => unwrap(member, isKnownWrapper)));
  matchUnwrapped(leftovers, names, false, accepted, evidence);
  for (const side of [1, 0]) {
    if (!leftovers.hasWeights()) return;
    const isWrapper = foreignTo(names[1 - side]);
    const shorter = names[side].map(({ member, all }) => unwrap(member, isWrapper, all));
    // A wrapper that was only inferred might be a module of its own, so the shapes must agree.
    matchUnwrapped(leftovers, names.with(side, shorter), true, accepted, evidence);
  }
}
