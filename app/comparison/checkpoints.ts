// Compares what two files hold, name by name.
import { isDeepStrictEqual } from "node:util";
import { leavesOf } from "../formats/members.ts";
import { areEqual } from "../torch/layout/shape.ts";
import type { PublicTensor } from "../torch/methods.ts";
import { Storage } from "../torch/storage.ts";
import { Tensor } from "../torch/tensor.ts";
import { differenceOf, type Difference } from "./tensors.ts";

export interface Comparison {
  /** Tensors of one shape whose elements differ, with the furthest apart first. */
  readonly ranked: (Difference & { readonly name: string; readonly tensor: PublicTensor })[];
  /** Members whose shape, type or plain value is another. */
  readonly changed: { readonly name: string; readonly a: unknown; readonly b: unknown }[];
  readonly onlyInA: string[];
  readonly onlyInB: string[];
  readonly sameCount: number;
}

function membersByName(root: unknown): Map<string, unknown> {
  const members = new Map<string, unknown>();
  for (const [name, leaf] of leavesOf(root)) {
    if (members.has(name)) throw new Error(`two members are both named "${name}"`);
    members.set(name, leaf instanceof Storage ? leaf.elements() : leaf);
  }
  return members;
}

export function compareCheckpoints(first: unknown, second: unknown): Comparison {
  const [inA, inB] = [membersByName(first), membersByName(second)];
  const ranked: Comparison["ranked"] = [];
  const changed: Comparison["changed"] = [];
  let sameCount = 0;
  for (const [name, a] of inA) {
    if (!inB.has(name)) continue;
    const b = inB.get(name);
    const comparable = a instanceof Tensor && b instanceof Tensor && areEqual(a.sizes, b.sizes);
    const difference = comparable ? differenceOf(a as PublicTensor, b as PublicTensor) : undefined;
    const isChanged = comparable ? a.dtype !== b.dtype : !isDeepStrictEqual(a, b);
    if (difference?.count) ranked.push({ name, tensor: a as PublicTensor, ...difference });
    if (isChanged) changed.push({ name, a, b });
    if (!isChanged && !difference?.count) sameCount++;
  }
  ranked.sort((x, y) => (x.relative === y.relative ? 0 : y.relative - x.relative));
  const missingFrom = (others: Map<string, unknown>, own: Map<string, unknown>): string[] =>
    [...own.keys()].filter((name) => !others.has(name));
  return { ranked, changed, onlyInA: missingFrom(inB, inA), onlyInB: missingFrom(inA, inB), sameCount };
}
