// What the user should know of how two files were compared.
import { counted, countText } from "../text/numbers.ts";
import type { Pair } from "./checkpoint-comparison.ts";
import type { Match } from "./conversion.ts";
import { isAmongFiles } from "./folder-files.ts";
import type { Rivalry } from "./matching/leftovers.ts";
import { overlapSlice } from "./overlap.ts";
import { literal } from "./plain-text.ts";

const HOW_MATCHED: Record<NonNullable<Match["how"]>, string> = {
  permuted: "with the GGUF's rows put back in order",
  plusOne: "with the 1 that the converter adds taken off",
  transposed: "with the GGUF's matrix transposed",
  stacked: "as one expert of a stack",
  tied: "as an output layer that is tied to the embedding",
};

function matchNotes(pairs: readonly Pair[]): string[] {
  const matches = pairs.flatMap(({ match }) => match ?? []);
  if (matches.length === 0) return [];
  const { architecture, isKnown } = matches[0];
  const ways = Object.entries(HOW_MATCHED).flatMap(([way, text]) => {
    const count = matches.filter(({ how }) => how === way).length;
    return count > 0 ? `${counted(count, "pair")} compared ${text}.` : [];
  });
  const alone = pairs.filter(
    ({ a, b, verdicts }) => !(a && b) && (a ?? b)?.view && verdicts[0] !== "aside",
  ).length;
  return [
    `${counted(matches.length, "pair")} of tensors matched by llama.cpp's names. Their values count, but not their types.`,
    ...ways,
    ...(isKnown
      ? []
      : [
          `Kindling does not know what the converter changes in the architecture ${literal(architecture)}, which may explain a large difference.`,
        ]),
    ...(alone > 0
      ? [`${counted(alone, "tensor")} found no match. The converter adds, drops, splits or joins some.`]
      : []),
  ];
}

const MOST_NAMED = 4;

const quoted = (text: string): string => `"${text}"`;

function listed(texts: readonly string[]): string {
  const shown =
    texts.length > MOST_NAMED
      ? [...texts.slice(0, MOST_NAMED - 1), `${texts.length - MOST_NAMED + 1} more`]
      : texts;
  return new Intl.ListFormat("en-GB").format(shown);
}

function nameNotes(pairs: readonly Pair[]): string[] {
  const renamings = pairs.flatMap(({ renaming }) => (renaming?.skipped ? [renaming.skipped] : []));
  if (renamings.length === 0) return [];
  const sides = ["A", "B"].flatMap((letter, side) => {
    const runs = [...new Set(renamings.flatMap((skipped) => skipped[side]))];
    return runs.length > 0 ? `${listed(runs.map(quoted))} in ${letter}` : [];
  });
  return [`${counted(renamings.length, "pair")} matched by name, without ${sides.join(", and ")}.`];
}

function valueNotes(pairs: readonly Pair[]): string[] {
  const [byValues, byPattern] = ["values", "pattern"].map((by) =>
    pairs.filter(({ renaming }) => renaming?.by === by),
  );
  if (byValues.length === 0) return [];
  const more =
    byPattern.length > 0 ? `, and ${countText(byPattern.length)} more by the same change of name` : "";
  return [`${counted(byValues.length, "renamed tensor")} found by value${more}.`];
}

/** Each case of several prefixes that fit. */
export function rivalriesIn(pairs: readonly Pair[]): Rivalry[] {
  const all = pairs.flatMap(({ renaming, undecided }) => renaming?.rivalry ?? undecided ?? []);
  return [...new Map([...new Set(all)].map((rivalry) => [rivalry.prefixes.join(), rivalry])).values()];
}

const WHY_CHOSEN = {
  asked: "as chosen",
  values: "which has the same values",
  usual: "the usual place for a model",
};

function rivalryNote({ side, prefixes, chosen, why }: Rivalry): string {
  const outcome = why ? `Matched ${quoted(chosen!)}, ${WHY_CHOSEN[why]}` : "None was matched";
  return `${listed(prefixes.map(quoted))} in ${"AB"[side]} each fit ${"BA"[side]}'s names. ${outcome}.`;
}

/** Such as "[:32000]", for a pair that is compared on its overlap. */
export function overlapText({ a, b, operand }: Pair): string {
  return overlapSlice(a!.view!.shape, operand!.shape) || overlapSlice(b!.view!.shape, operand!.shape);
}

function overlapNotes(pairs: readonly Pair[]): string[] {
  const count = pairs.filter(({ isOverlap }) => isOverlap).length;
  return count > 0 ? [`${counted(count, "resized tensor")} compared on the overlap.`] : [];
}

function asideNotes(pairs: readonly Pair[]): string[] {
  const aside = pairs.filter(({ verdicts }) => verdicts[0] === "aside");
  const count = aside.filter((pair) => !isAmongFiles(pair)).length;
  return [
    ...(count > 0
      ? [`Not counted: ${counted(count, "item")} of metadata that only one of the formats has.`]
      : []),
    ...(count < aside.length
      ? ["Not counted: the folder's other files, such as a config, since the other side is one file."]
      : []),
  ];
}

export function notesOn(pairs: readonly Pair[]): string[] {
  return [
    ...matchNotes(pairs),
    ...nameNotes(pairs),
    ...rivalriesIn(pairs).map(rivalryNote),
    ...valueNotes(pairs),
    ...overlapNotes(pairs),
    ...asideNotes(pairs),
  ];
}
