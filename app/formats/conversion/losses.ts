// What a conversion cannot carry over.
import { Tensor } from "../../torch/tensor.ts";
import type { Extras } from "../extras.ts";
import { warn } from "../io/progress.ts";
import { Unread, cannotHold, hiddenOf, leavesOf, membersOf } from "../members.ts";

const MOST_NAMED = 5;
/** The PNG chunk that holds one. */
const LATER_FRAME = "fdAT";

/** What is stored without a shape, such as a broken link, holds no array, unless it leads to another file. */
function mayBeArray({ stored, __unread__: reason }: Unread): boolean {
  return !stored || stored.shape !== undefined || reason.includes("another file");
}

function warnOf(names: readonly string[], reason: string): void {
  const named = names.slice(0, MOST_NAMED).map((name) => JSON.stringify(name));
  const more = names.length > MOST_NAMED ? ` and ${names.length - MOST_NAMED} more` : "";
  if (names.length > 0) warn(`left out ${named.join(", ")}${more}, ${reason}`);
}

export class Losses {
  readonly #extras = new Set<string>();
  readonly #names: string[] = [];

  /** Only in a PyTorch file is an attribute often data, such as a weight's scales. */
  constructor(private readonly isPyTorch: boolean) {}

  /** Fails for a tensor, and otherwise notes the name. */
  add(name: string, value: unknown, isAttribute: boolean, isTensor = false): void {
    if (this.isPyTorch || !isAttribute) {
      if (value instanceof Unread && mayBeArray(value)) throw cannotHold(name, value, "tensors");
      if (isTensor)
        throw new Error(`the tensor "${name}" would be lost; convert to .pt, .npz or .safetensors`);
    }
    this.#names.push(name);
  }

  /** For the metadata and attributes of the value with this name. */
  addHidden(name: string, owner: unknown): void {
    for (const [key, hidden] of hiddenOf(owner)) {
      for (const [inner, value] of membersOf(hidden) ?? []) {
        const isTensor = leavesOf(value).some(([, leaf]) => leaf instanceof Tensor);
        this.add([name, key, inner].filter((part) => part !== "").join("."), value, true, isTensor);
      }
    }
  }

  addExtras(extras: Extras): void {
    for (const [name, , isOptional] of extras) {
      if (name.startsWith(LATER_FRAME))
        throw new Error("the image is animated, and its later frames would be lost");
      if (!isOptional) this.#extras.add(name);
    }
  }

  report(): void {
    warnOf(this.#names, "which the format cannot hold");
    warnOf([...this.#extras], "which the file holds apart from its data");
  }
}
