import { isObject } from "../../torch/members.ts";
import { checkDepth } from "../members.ts";

/** `slot` has the nodes of the key and the value that a member of a copy was copied from. */
export type Entries = [key: unknown, value: unknown, slot?: [key: unknown, value: unknown]][];

/** Where a value is in what is being saved. */
export class Place {
  constructor(
    readonly name = "",
    private readonly depth = 0,
    /** Whether it is in a key or a set, where Python takes no list, set or dictionary. */
    readonly isHashed = false,
  ) {
    checkDepth(depth);
  }

  get label(): string {
    return this.name ? `"${this.name}"` : "the value";
  }

  at(key: unknown, isHashed = false): Place {
    const name = isObject(key) ? this.name : `${this.name}${this.name && "."}${String(key)}`;
    return new Place(name, this.depth + 1, isHashed);
  }
}
