import type { Member } from "../data-file.ts";
import { byLayer, isSortedByName } from "../file-order.ts";
import { isWeight } from "./wrappers.ts";

/**
 * As the file has them. A writer that sorts names has lost their order, so there layer 2 goes before layer 10, and
 * numbered layers between the embeddings and the head.
 */
export function inFileOrder(format: string, members: readonly Member[]): readonly Member[] {
  const weights = members.filter(isWeight);
  if (!weights.some(({ name }) => /\d/.test(name)) || !isSortedByName({ format, members: weights }))
    return members;
  const sorted = byLayer(weights);
  let place = 0;
  return members.map((member) => (isWeight(member) ? sorted[place++] : member));
}
