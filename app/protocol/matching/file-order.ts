import type { Member } from "../data-file.ts";
import { isSortedByName } from "../file-order.ts";
import { isWeight } from "./wrappers.ts";

const INPUT = /^\D*(embed|\bwte\b|\bwpe\b)\D*$/;
const OUTPUT = /^(\D*\.)?(lm_head|embed_out|head|classifier|cls|score|fc|output)\.\D*$/;

/** The alphabet has `lm_head` before `model.layers`, and `wte` after `h`. */
const stageOf = (name: string): number => (OUTPUT.test(name) ? 2 : INPUT.test(name) ? 0 : 1);

/**
 * As the file has them. A writer that sorts names has lost their order, so there layer 2 goes before layer 10, and
 * numbered layers between the embeddings and the head.
 */
export function inFileOrder(format: string, members: readonly Member[]): readonly Member[] {
  const weights = members.filter(isWeight);
  if (!weights.some(({ name }) => /\d/.test(name)) || !isSortedByName({ format, members: weights }))
    return members;
  const keyed = weights.map((member) => ({
    member,
    key: stageOf(member.name) + member.name.replace(/\d+/g, (digits) => digits.padStart(20, "0")),
  }));
  keyed.sort((x, y) => Number(x.key > y.key) - Number(x.key < y.key));
  let place = 0;
  return members.map((member) => (isWeight(member) ? keyed[place++].member : member));
}
