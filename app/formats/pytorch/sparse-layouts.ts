// PyTorch's sparse tensors, in each of its five layouts.
import type { Sizes } from "../../torch/layout/shape.ts";
import { Tensor } from "../../torch/tensor.ts";
import { SparseError, fromCompressed, fromCoordinates } from "../sparse.ts";
import { withStoredAs } from "../stored-as.ts";
import { Instance, listOf, pathOf, sizesIn, textOf } from "./pickle-model.ts";
import { StoredCall, unreadCall } from "./stored-call.ts";

const BY_ROW = ["crow_indices", "col_indices", "values"];
const BY_COLUMN = ["ccol_indices", "row_indices", "values"];

/** The tensors that a layout's data starts with. Its shape comes next. */
const PART_NAMES = new Map([
  ["sparse_coo", ["indices", "values"]],
  ["sparse_csr", BY_ROW],
  ["sparse_bsr", BY_ROW],
  ["sparse_csc", BY_COLUMN],
  ["sparse_bsc", BY_COLUMN],
]);

/** A part may be expanded, as values that are all ones often are. The work must still go by the size of the file. */
const MOST_ELEMENTS_PER_BYTE = 64;

function build(type: string, sizes: Sizes, parts: Tensor[]): Tensor {
  if (type === "sparse_coo") return fromCoordinates(sizes, parts[0], parts[1]);
  const [starts, indices, values] = parts;
  const [byColumn, hasBlocks] = [type.endsWith("c"), type.startsWith("sparse_b")];
  return fromCompressed(sizes, { starts, indices, values, byColumn, hasBlocks });
}

/** For `_rebuild_sparse_tensor(layout, data)`. `args` are those two as data. */
export function loadSparse(call: Instance, args: unknown[]): object | undefined {
  const [layout, data] = call.args;
  const type =
    (layout instanceof Instance ? textOf(layout.args[0]) : pathOf(layout))?.replace("torch.", "") ?? "";
  const names = PART_NAMES.get(type);
  if (!names) return undefined;
  const items = listOf(args[1]);
  const parts = items.slice(0, names.length).filter((part) => part instanceof Tensor);
  // Such as values of a type that was not read. The call then stays a description, which shows them.
  if (parts.length < names.length) return undefined;
  const held = parts.reduce((sum, { memory }) => sum + memory.bytes, 0);
  if (parts.some((part) => part.numel() > Math.max(held * MOST_ELEMENTS_PER_BYTE, 2 ** 16)))
    throw new Error("a sparse tensor in it has far more entries than its storages hold");
  const sizes = sizesIn(listOf(data)[names.length]);
  const stored = new StoredCall(
    type,
    call,
    args,
    Object.fromEntries(names.map((name, place) => [name, parts[place]])),
    type === "sparse_coo" ? { is_coalesced: items[3] === true } : {},
  );
  try {
    return withStoredAs(build(type, sizes, parts), stored);
  } catch (error) {
    if (error instanceof SparseError) return unreadCall(error.message, sizes, stored);
    throw error;
  }
}
