// What the user should know of how two files were compared.
import { counted } from "../text/numbers.ts";
import type { Pair } from "./checkpoint-comparison.ts";
import type { Match } from "./conversion.ts";
import { literal } from "./plain-text.ts";

export const HOW_MATCHED: Record<NonNullable<Match["how"]>, string> = {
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

export function notesOn(pairs: readonly Pair[]): string[] {
  const aside = pairs.filter(({ verdicts }) => verdicts[0] === "aside").length;
  return [
    ...matchNotes(pairs),
    ...(aside > 0
      ? [`Not counted: ${counted(aside, "item")} of metadata that only one of the formats has.`]
      : []),
  ];
}
