// The members of two files that have no counterpart of the same name, and the pairs that are then made of them.
import type { Member, TensorMember } from "../data-file.ts";
import { isWeight } from "./wrappers.ts";

/** Several prefixes of one file that each fit the other file's names. */
export interface Rivalry {
  /** 0 for A, and 1 for B. */
  readonly side: 0 | 1;
  readonly prefixes: readonly string[];
  /** Undefined if nothing speaks for one of them. */
  readonly chosen?: string;
  readonly why?: "asked" | "values" | "usual";
}

/** How two members of other names came to be a pair. */
export interface Renaming {
  /** By "pattern", they are named like a pair that was found by its values. */
  readonly by: "name" | "values" | "pattern";
  /** By name: what was passed over in A's, and in B's. */
  readonly skipped?: readonly (readonly string[])[];
  readonly rivalry?: Rivalry;
}

export class Leftovers {
  /** By A's member. */
  readonly pairs = new Map<Member, { readonly b: Member; readonly renaming: Renaming }>();
  /** The members that stay alone because several prefixes fit. */
  readonly undecided = new Map<Member, Rivalry>();
  /** Tensors whose values could settle which prefix is meant. */
  readonly witnesses: Member[] = [];
  readonly #left: Set<Member>;

  /** `all` has A's members and B's, with those that are `paired` already. */
  constructor(
    readonly all: readonly (readonly Member[])[],
    paired: ReadonlySet<Member>,
  ) {
    this.#left = new Set(all.flat().filter((member) => !paired.has(member)));
  }

  has(member: Member): boolean {
    return this.#left.has(member);
  }

  /** Whether each file has some member left. */
  hasAny(): boolean {
    return this.all.every((members) => members.some((member) => this.has(member)));
  }

  /** A's and B's. */
  weights(): TensorMember[][] {
    return this.all.map((members) =>
      members.filter((member): member is TensorMember => this.has(member) && isWeight(member)),
    );
  }

  hasWeights(): boolean {
    return this.all.every((members) => members.some((member) => isWeight(member) && this.has(member)));
  }

  pair(a: Member, b: Member, renaming: Renaming): void {
    this.pairs.set(a, { b, renaming });
    this.#left.delete(a);
    this.#left.delete(b);
  }

  /** Keeps a member from being paired. */
  withhold(member: Member, rivalry: Rivalry | undefined): void {
    if (this.#left.delete(member) && rivalry) this.undecided.set(member, rivalry);
  }
}
