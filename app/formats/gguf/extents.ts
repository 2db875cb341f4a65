// Which bytes of a GGUF file are whose.
import { elementCount } from "../../protocol/view-geometry.ts";
import { checkSizes } from "../../torch/layout/shape.ts";
import { noteExtraBytes } from "../extras.ts";
import { within } from "../format.ts";
import type { Source } from "../io/source.ts";
import type { Header, TensorInfo } from "./header.ts";
import { typeWith, type GgmlType } from "./types.ts";

export interface Extent extends TensorInfo {
  readonly type: GgmlType;
  /** Whether its type is known, and its rows are whole blocks. If not, its bytes reach to the next tensor. */
  readonly isSized: boolean;
  readonly bytes: Source;
}

function lengthOf({ sizes, typeId }: TensorInfo): number | undefined {
  const { block } = typeWith(typeId);
  const count = elementCount(sizes);
  if (count === 0) return 0;
  return block && (sizes.at(-1) ?? 1) % block.elements === 0
    ? (count / block.elements) * block.bytes
    : undefined;
}

/** In the header's order. No two share a byte, so a file cannot stand for more than its size allows. */
export function extentsIn(file: Source, { tensors, alignment, end }: Header): Extent[] {
  const start = Math.ceil(end / alignment) * alignment;
  const inOrder = tensors
    .map((info, index) => ({ info, index, length: lengthOf(info) }))
    .sort((a, b) => a.info.offset - b.info.offset || (a.length ?? 1) - (b.length ?? 1));
  const extents = new Array<Extent>(tensors.length);
  let reached = end;
  const passPadding = (next: number, name: string): void => {
    const gap = file.part(reached, next - reached, name);
    if (gap.size >= Math.min(alignment, 1 << 20) || gap.head(gap.size).some(Boolean))
      noteExtraBytes(name, gap);
  };
  for (const [place, { info, index, length }] of inOrder.entries()) {
    const what = `tensor ${JSON.stringify(info.name)}`;
    within(what, () => checkSizes(info.sizes));
    // A file that has no data may end before its padding.
    const position = length === 0 ? reached : start + info.offset;
    if (position < reached) throw new Error(`the ${what} overlaps another`);
    const next = place + 1 < inOrder.length ? start + inOrder[place + 1].info.offset : file.size;
    const bytes = file.part(position, length ?? Math.max(next - position, 1), `the ${what}`);
    passPadding(position, "bytes between tensors");
    reached = position + bytes.size;
    extents[index] = { ...info, type: typeWith(info.typeId), isSized: length !== undefined, bytes };
  }
  passPadding(file.size, "bytes after the data");
  return extents;
}
