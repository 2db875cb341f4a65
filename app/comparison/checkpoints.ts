// Compares what two files hold, name by name.
import { isDeepStrictEqual } from "node:util";
import { leavesOf } from "../formats/members.ts";
import {
  furthestFirst,
  haveOneShape,
  haveOtherColumns,
  NO_TOLERANCE,
  pairByName,
} from "../protocol/checkpoint-comparison.ts";
import type { Difference } from "../protocol/scans.ts";
import { scanDifference } from "../torch/inspect-scans.ts";
import type { PublicTensor } from "../torch/methods.ts";
import { Storage } from "../torch/storage.ts";
import { Tensor } from "../torch/tensor.ts";

export interface Comparison {
  /** Tensors of one shape whose elements differ, with the furthest apart first. */
  readonly ranked: (Difference & { readonly name: string; readonly tensor: PublicTensor })[];
  /** Members whose shape, type, column names or plain value is another. */
  readonly changed: { readonly name: string; readonly a: unknown; readonly b: unknown }[];
  readonly onlyInA: string[];
  readonly onlyInB: string[];
  readonly sameCount: number;
}

function membersOf(root: unknown): [string, unknown][] {
  return leavesOf(root).map(([name, leaf]) => [name, leaf instanceof Storage ? leaf.elements() : leaf]);
}

export function isTensor(member: unknown): member is PublicTensor {
  return member instanceof Tensor;
}

export async function compareCheckpoints(first: unknown, second: unknown): Promise<Comparison> {
  const { pairs, onlyInA, onlyInB } = pairByName(membersOf(first), membersOf(second));
  const ranked: Comparison["ranked"] = [];
  const changed: Comparison["changed"] = [];
  let sameCount = 0;
  for (const { name, a, b } of pairs) {
    const comparable = isTensor(a) && isTensor(b) && haveOneShape(a, b);
    const difference = comparable
      ? await scanDifference({ ...a.cdata, minus: b.cdata }, NO_TOLERANCE).result
      : undefined;
    const isChanged = comparable ? a.dtype !== b.dtype || haveOtherColumns(a, b) : !isDeepStrictEqual(a, b);
    if (comparable && difference?.count) ranked.push({ name, tensor: a, ...difference });
    if (isChanged) changed.push({ name, a, b });
    if (!isChanged && !difference?.count) sameCount++;
  }
  return { ranked: ranked.sort(furthestFirst), changed, onlyInA, onlyInB, sameCount };
}
