import { MAX_EDIT_BYTES } from "../../protocol/edits.ts";
import { viewBytes } from "../../protocol/view-geometry.ts";
import type { ViewMetadata } from "../../protocol/view.ts";
import { copyInto, copyOf, transferInto } from "../../torch/elements/copy.ts";
import { storageVersion } from "../../torch/inspect.ts";
import { equal } from "../../torch/operations/logic.ts";
import { allocate, Tensor } from "../../torch/tensor.ts";
import { openView } from "../../torch/open-view.ts";

const MOST_CHANGES = 1000;

interface Change {
  /** Only a description, so that the history keeps no tensor alive. */
  readonly part: ViewMetadata;
  readonly before: Tensor;
  readonly after: Tensor;
  isUndone: boolean;
}

const savedCopyOf = (tensor: Tensor): Tensor => copyOf(tensor, tensor.dtype, "cpu");

/** Of a contiguous copy. As bytes, NaN equals itself and -0 differs from 0. */
function bytesOf(copy: Tensor): Tensor {
  return new Tensor(copy.memory, "uint8", 0, [copy.numel() * copy.elementSize()], [1]);
}

/** A notebook's or a file's edits, oldest first. Each storage is undone apart from the others, through any view of it. */
export class History {
  #changes: Change[] = [];

  /** `values` is broadcast over the part. */
  write(part: ViewMetadata, values: Tensor): void {
    const target = openView(part);
    // Both copies come first, so that running out of memory changes nothing.
    const before = savedCopyOf(target);
    const after = copyInto(allocate(part.shape, part.dtype, "cpu"), values);
    transferInto(target, after);
    this.#changes = this.#changes.filter((old) => !old.isUndone || old.part.storageId !== part.storageId);
    this.#changes.push({ part, before, after, isUndone: false });
    let bytes = this.#changes.reduce((sum, change) => sum + viewBytes(change.part), 0);
    while (bytes > MAX_EDIT_BYTES || this.#changes.length > MOST_CHANGES)
      bytes -= viewBytes(this.#changes.shift()!.part);
  }

  has(direction: "undo" | "redo", storageId: number): boolean {
    return this.#next(direction, storageId) !== undefined;
  }

  /** Gives the part that it has changed. */
  step(direction: "undo" | "redo", storageId: number): ViewMetadata {
    const isUndo = direction === "undo";
    const change = this.#next(direction, storageId);
    if (!change)
      throw new Error(
        `There is nothing to ${direction}. Edits are forgotten when code replaces their tensor.`,
      );
    const [expected, wanted] = isUndo ? [change.after, change.before] : [change.before, change.after];
    const target = openView(change.part);
    if (!equal(bytesOf(savedCopyOf(target)), bytesOf(expected))) {
      this.#changes = this.#changes.filter((other) => other !== change);
      throw new Error(
        `Code has changed those elements since, so they are left as they are, and that edit can no longer be ${isUndo ? "undone" : "redone"}.`,
      );
    }
    transferInto(target, wanted);
    change.isUndone = isUndo;
    return change.part;
  }

  /** Lets go of the edits of storages that are gone, and says whether there were any. */
  prune(): boolean {
    const { length } = this.#changes;
    this.#changes = this.#changes.filter(({ part }) => storageVersion(part.storageId) !== undefined);
    return this.#changes.length < length;
  }

  #next(direction: "undo" | "redo", storageId: number): Change | undefined {
    const isUndo = direction === "undo";
    return this.#changes
      .filter(({ part, isUndone }) => part.storageId === storageId && isUndone !== isUndo)
      .at(isUndo ? -1 : 0);
  }
}
