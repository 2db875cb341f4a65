// Pairs the members of two files: by llama.cpp's names, by the same name, through prefixes, and last by their values.
import type { Pair } from "../checkpoint-comparison.ts";
import { type ConvertedInventory, type Match, matchWithSource } from "../conversion.ts";
import { asideTest, comparedMembers, counterpartsOf } from "../counterparts.ts";
import type { Inventory, Member, TensorMember } from "../data-file.ts";
import { judge, judgeConverted } from "../judge-pair.ts";
import { isVast } from "../stored-parts.ts";
import { elementCount } from "../view-geometry.ts";
import { type NameEvidence, matchByNames } from "./by-names.ts";
import { matchByPattern } from "./by-pattern.ts";
import { candidateSets, matchByValues } from "./by-values.ts";
import { inFileOrder } from "./file-order.ts";
import { Leftovers } from "./leftovers.ts";

type Unplaced = Omit<Pair, "place">;

function convertedPair(a: TensorMember, b: TensorMember, match: Match): Unplaced {
  // The embedding has a row of its own too.
  const name = match.how === "tied" ? `${a.name} (tied)` : a.name;
  return { id: `A ${a.accessor} B ${b.accessor}`, name, a, b, match, ...judgeConverted(a, b) };
}

/** If one file is a GGUF and the other its source, pairs the tensors that were renamed. It gives the rest as they are. */
function pairConverted(
  first: ConvertedInventory,
  second: ConvertedInventory,
): [Unplaced[], readonly Member[], readonly Member[]] {
  const inA = inFileOrder(first.format, comparedMembers(first, second));
  const inB = inFileOrder(second.format, comparedMembers(second, first));
  const ordered = <Item>(x: Item, y: Item): [Item, Item] => (first.conversion ? [x, y] : [y, x]);
  const conversion = first.format === second.format ? undefined : (first.conversion ?? second.conversion);
  const matching = conversion && matchWithSource(conversion, ...ordered(inA, inB));
  if (!matching) return [[], inA, inB];
  return [
    matching.matched.map(({ converted, source, match }) =>
      convertedPair(...ordered(converted, source), match),
    ),
    ...ordered(matching.converted, matching.source),
  ];
}

/** Without fingerprints, it gives the tensors whose own could tell more. */
function pairLeftovers(leftovers: Leftovers, evidence: NameEvidence): TensorMember[] {
  if (!leftovers.hasAny()) return [];
  matchByNames(leftovers, evidence);
  if (evidence.fingerprints) {
    matchByValues(leftovers, evidence.fingerprints);
    matchByPattern(leftovers);
    return [];
  }
  const wanted = new Set([...leftovers.witnesses, ...candidateSets(leftovers).flat(2)]);
  return [...wanted].filter(
    (member): member is TensorMember =>
      !!member.view && elementCount(member.view.shape) > 0 && !isVast(member),
  );
}

/** In A's order, and then B's. */
export function pairMembers(
  first: Inventory,
  second: Inventory,
  evidence: NameEvidence,
): { pairs: Pair[]; toFingerprint: TensorMember[] } {
  const [converted, inA, inB] = pairConverted(first, second);
  const isAside = asideTest(first, second);
  const isOneFormat = first.format === second.format;
  const counterparts = counterpartsOf(inA, inB, isOneFormat);
  const leftovers = new Leftovers(
    [inA, inB].map((members) =>
      members.filter((member) => !member.isOptional && !member.accessor.startsWith("(") && !isAside(member)),
    ),
    new Set([...counterparts].flat()),
  );
  // What is left of a conversion was split, joined or computed, and not just renamed.
  const toFingerprint = converted.length > 0 ? [] : pairLeftovers(leftovers, evidence);
  const alone = (member: Member, side: "A" | "B"): Unplaced => ({
    id: `${side} ${member.accessor}`,
    name: member.name,
    ...(side === "A" ? { a: member } : { b: member }),
    verdicts: [isAside(member) ? "aside" : `onlyIn${side}`],
    undecided: leftovers.undecided.get(member),
  });
  const pairs = inA.flatMap((a): Unplaced[] => {
    const { b = counterparts.get(a), renaming } = leftovers.pairs.get(a) ?? {};
    if (!b) return a.isOptional ? [] : [alone(a, "A")];
    // Where one file nests what the other has at its top, their outermost containers are not counterparts.
    if (a.isOptional && a.accessor === "" && leftovers.pairs.size > 0) return [];
    const pair = {
      id: `A ${a.accessor}`,
      name: a.name || b.name,
      a,
      b,
      ...judge(a, b, isOneFormat, !!renaming),
    };
    if (renaming)
      return [
        { ...pair, renaming, verdicts: [...pair.verdicts.filter((each) => each !== "same"), "renamed"] },
      ];
    const isSilent = (a.isOptional && b.isOptional) ?? isVast(a);
    return isSilent && pair.verdicts[0] === "same" ? [] : [pair];
  });
  if (first.isPartial || second.isPartial)
    pairs.push({ id: "rest", name: "(the rest of the files)", verdicts: [] });
  const paired = new Set([...counterparts.values(), ...[...leftovers.pairs.values()].map(({ b }) => b)]);
  const onlyInB = inB.filter((b) => !paired.has(b) && !b.isOptional).map((b) => alone(b, "B"));
  return {
    pairs: converted.concat(pairs, onlyInB).map((pair, place) => ({ ...pair, place })),
    toFingerprint,
  };
}
