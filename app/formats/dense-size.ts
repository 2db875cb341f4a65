// A small file can hold a sparse tensor whose zeros would fill any disk.
import { statfsSync } from "node:fs";
import { dirname } from "node:path";
import { countText } from "../text/numbers.ts";
import { Storage } from "../torch/storage.ts";
import { Tensor } from "../torch/tensor.ts";
import { warn } from "./io/progress.ts";
import { visitMembers } from "./members.ts";
import { storedCallOf } from "./pytorch/stored-call.ts";
import { isAnySparse, isSparse } from "./sparse.ts";

const MOST_UNANNOUNCED = 1e9;

const gigabytes = (bytes: number): string => `${countText(Math.round(bytes / 1e9))} GB`;

/** Before a save: warns of sparse tensors that will be large with their zeros, or refuses them. */
export function checkRoomForZeros(root: unknown, path: string, isPyTorch: boolean): void {
  if (!isAnySparse()) return;
  let [total, largest, subject] = [0, 0, ""];
  const onLeaf = (name: string, leaf: unknown): void => {
    const tensor = leaf instanceof Storage ? leaf.elements() : leaf;
    if (!(tensor instanceof Tensor) || !isSparse(tensor) || (isPyTorch && storedCallOf(leaf))) return;
    const bytes = tensor.numel() * tensor.elementSize();
    total += bytes;
    if (bytes > largest) [largest, subject] = [bytes, name ? `"${name}"` : "the value"];
  };
  visitMembers(root, { repeats: "first", withHidden: "saved", onLeaf });
  if (total <= MOST_UNANNOUNCED) return;
  const cause = `${subject} is sparse, but is saved with all its zeros, so the file takes ${gigabytes(total)}`;
  const { bavail, bsize } = statfsSync(dirname(path));
  if (total <= (bavail * bsize) / 2) return warn(cause);
  throw new RangeError(
    `${cause}, which is over half of the free space. Save a smaller slice, or torch.storedAs(x).parts. A whole tensor from a .pt file stays sparse as .pt`,
  );
}
