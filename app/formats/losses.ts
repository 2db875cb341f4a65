// What a format has no place for. A tensor fails the save, and anything else is named in a warning.
import { Tensor } from "../torch/tensor.ts";
import { warn, listed } from "./io/progress.ts";
import { Unread, hiddenOf, leavesOf, membersOf } from "./members.ts";
import { isFromPyTorch } from "./stored-types.ts";

/** What is stored without a shape, such as a broken link, holds no array, unless it says so. */
export function mayBeArray({ stored }: Unread): boolean {
  return !stored || stored.shape !== undefined || stored.isArray === true;
}

export function warnOfLeftOut(names: readonly string[], reason = "which the format cannot hold"): void {
  if (names.length > 0) warn(`left out ${listed(names.map((name) => JSON.stringify(name)))}, ${reason}`);
}

export function cannotHoldUnread(name: string, { __unread__: reason }: Unread): TypeError {
  return new TypeError(
    `${name ? `"${name}"` : "the value"} would be lost, since this format cannot hold it as it is stored. It was never read, because ${reason}`,
  );
}

export class Losses {
  readonly #names: string[] = [];
  /** Only in a PyTorch file is an attribute often data, such as a weight's scales. */
  #areAttributesData: boolean | undefined;

  constructor(private readonly root: unknown) {}

  add(name: string, value: unknown, isAttribute = false): void {
    if (!isAttribute || (this.#areAttributesData ??= isFromPyTorch(this.root))) {
      for (const [, leaf] of leavesOf(value, "first")) {
        if (leaf instanceof Unread && mayBeArray(leaf)) throw cannotHoldUnread(name, leaf);
        if (leaf instanceof Tensor)
          throw new TypeError(`the tensor "${name}" would be lost; use .pt, .npz or .safetensors`);
      }
    }
    this.#names.push(name);
  }

  /** For the metadata and attributes of the value with this name. */
  addHidden(name: string, owner: unknown): void {
    for (const [key, hidden] of hiddenOf(owner))
      for (const [inner, value] of membersOf(hidden) ?? [])
        this.add([name, key, inner].filter((part) => part !== "").join("."), value, true);
  }

  report(): void {
    warnOfLeftOut(this.#names);
  }
}
