// What `kindling diff` and the window agree on when they compare two checkpoints, name by name.
import type { Difference, Tolerance } from "./scans.ts";

export const NO_TOLERANCE: Tolerance = { absolute: 0, relative: 0 };

export interface Pairing<Member> {
  /** In A's order. */
  readonly pairs: { readonly name: string; readonly a: Member; readonly b: Member }[];
  readonly onlyInA: string[];
  readonly onlyInB: string[];
}

type Named<Member> = Iterable<readonly [name: string, member: Member]>;

function byName<Member>(named: Named<Member>): Map<string, Member> {
  const members = new Map<string, Member>();
  for (const [name, member] of named) {
    if (members.has(name)) throw new Error(`two members are both named "${name}"`);
    members.set(name, member);
  }
  return members;
}

export function pairByName<Member>(first: Named<Member>, second: Named<Member>): Pairing<Member> {
  const [inA, inB] = [byName(first), byName(second)];
  return {
    pairs: [...inA].flatMap(([name, a]) => (inB.has(name) ? { name, a, b: inB.get(name)! } : [])),
    onlyInA: [...inA.keys()].filter((name) => !inB.has(name)),
    onlyInB: [...inB.keys()].filter((name) => !inA.has(name)),
  };
}

/** Only tensors of one shape have a difference. */
export function haveOneShape(a: { shape: readonly number[] }, b: { shape: readonly number[] }): boolean {
  return a.shape.join() === b.shape.join();
}

/** Whether both are tables, and their columns go by other names or in another order. */
export function haveOtherColumns(
  a: { columns?: readonly string[] },
  b: { columns?: readonly string[] },
): boolean {
  return (
    a.columns !== undefined &&
    b.columns !== undefined &&
    JSON.stringify(a.columns) !== JSON.stringify(b.columns)
  );
}

/** An order for `sort`. Two that are infinitely far apart tie. */
export function furthestFirst(x: Pick<Difference, "relative">, y: Pick<Difference, "relative">): number {
  return x.relative === y.relative ? 0 : y.relative - x.relative;
}
