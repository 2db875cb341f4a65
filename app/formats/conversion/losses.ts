// What a conversion cannot carry over.
import { warn } from "../io/progress.ts";
import { Unread, cannotHold } from "../members.ts";

const MOST_NAMED = 5;

/** What is stored without a shape, such as a broken link, holds no array, unless it leads to another file. */
function mayBeArray({ stored, __unread__: reason }: Unread): boolean {
  return !stored || stored.shape !== undefined || reason.includes("another file");
}

export class Losses {
  readonly #names: string[] = [];

  /** Only in a PyTorch file is an attribute often data, such as a weight's scales. */
  constructor(private readonly isPyTorch: boolean) {}

  get isEmpty(): boolean {
    return this.#names.length === 0;
  }

  /** Fails for a tensor, and otherwise notes the name. */
  add(name: string, value: unknown, isAttribute: boolean, isTensor = false): void {
    if (this.isPyTorch || !isAttribute) {
      if (value instanceof Unread && mayBeArray(value)) throw cannotHold(name, value, "tensors");
      if (isTensor)
        throw new Error(`the tensor "${name}" would be lost; convert to .pt, .npz or .safetensors`);
    }
    this.#names.push(JSON.stringify(name));
  }

  report(): void {
    if (this.isEmpty) return;
    const more = this.#names.length > MOST_NAMED ? ` and ${this.#names.length - MOST_NAMED} more` : "";
    warn(`left out ${this.#names.slice(0, MOST_NAMED).join(", ")}${more}, which the format cannot hold`);
  }
}
