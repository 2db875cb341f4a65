// Each shard is a whole archive from `torch.save`. This finds where its elements lie, and reads none of them.
import { crc32 } from "node:zlib";
import { ELEMENT_BYTES, isDType, type DType } from "../../protocol/dtype.ts";
import type { Sizes } from "../../torch/layout/shape.ts";
import { startsWith } from "../format.ts";
import { ByteReader } from "../io/byte-reader.ts";
import type { Source } from "../io/source.ts";
import { Instance, Persistent, calleeOf, listOf, pathOf, sizesIn, textOf } from "../pytorch/pickle-model.ts";
import { typeOfStorageClass } from "../pytorch/storage-types.ts";
import { Unpickler } from "../pytorch/unpickler.ts";
import { isSmallFloat, type SmallFloat } from "../small-floats.ts";
import { ZipArchive } from "../zip/archive.ts";

export interface Layout {
  readonly type: DType | SmallFloat;
  readonly sizes: Sizes;
  /** In elements, as are the strides. */
  readonly offset: number;
  readonly strides: Sizes;
  /** Of its storage, in bytes from the start of the archive. */
  readonly position: number;
  readonly length: number;
}

/** PyTorch's small floats each fill a byte, alone or in pairs. */
export const widthOf = (type: Layout["type"]): number => (isDType(type) ? ELEMENT_BYTES[type] : 1);

/** The type of a plain tensor with no flag that changes its values. */
function typeIn(call: Instance, storageClass: unknown): Layout["type"] | undefined {
  const { args } = call;
  if (calleeOf(call) === "torch._utils._rebuild_tensor_v2" && args[6] == null)
    return typeOfStorageClass(pathOf(storageClass) ?? "");
  if (calleeOf(call) !== "torch._utils._rebuild_tensor_v3" || args[7] != null) return undefined;
  const name = pathOf(args[6])?.replace("torch.", "") ?? "";
  return isDType(name) || isSmallFloat(name) ? name : undefined;
}

function readLayout(saved: Source): Layout | undefined {
  const archive = new ZipArchive(saved);
  const folder = archive.names.find((name) => name.endsWith("/data.pkl"))?.slice(0, -"data.pkl".length) ?? "";
  const call = archive.use(`${folder}data.pkl`, (entry) =>
    new Unpickler(new ByteReader(entry, "the pickle")).read(),
  );
  const order = `${folder}byteorder`;
  if (archive.has(order) && archive.use(order, (entry) => startsWith(entry.head(3), "big"))) return undefined;
  if (!(call instanceof Instance && call.args[0] instanceof Persistent)) return undefined;
  const [, storageClass, key] = listOf(call.args[0].id);
  const type = typeIn(call, storageClass);
  const [storage, whole] = [
    archive.use(`${folder}data/${textOf(key)}`, (entry) => entry.packedBytes()),
    saved.packedBytes(),
  ];
  if (!type || storage.memory !== whole.memory) return undefined;
  const [[offset], sizes, strides] = [[call.args[1]], call.args[2], call.args[3]].map(sizesIn);
  const last = sizes.reduce((sum, size, dim) => sum + (size - 1) * strides[dim], offset);
  const isInside =
    strides.length === sizes.length &&
    [offset, ...strides].every((step) => step >= 0) &&
    (last + 1) * widthOf(type) <= storage.numel();
  if (!isInside && !sizes.includes(0)) throw new Error("its elements lie outside its storage");
  return { type, sizes, offset, strides, position: storage.offset - whole.offset, length: storage.numel() };
}

const LONGEST_HEAD = 1 << 12;
const DESCRIPTOR_BYTES = 8;

/** PyTorch puts an entry's checksum straight after its data too. As in any archive, a large file's is not checked. */
function isIntact(saved: Source, { position, length }: Layout): boolean {
  if (saved.isMapped) return true;
  if (position + length + DESCRIPTOR_BYTES > saved.size) return false;
  const bytes = saved.readBytes(position, length + DESCRIPTOR_BYTES, "its storage");
  return crc32(bytes.subarray(0, length)) === bytes.readUInt32LE(length + 4);
}

/** Thousands of shards have a few layouts. Two as long as each other, with the same bytes before the elements, have one. */
export class Layouts {
  private readonly known = new Map<string, [head: Buffer, layout: Layout]>();

  /** Undefined for anything but a plain tensor. `sizes` are those that it should have. */
  of(saved: Source, sizes: Sizes): Layout | undefined {
    const key = `${saved.size} ${sizes.join()}`;
    const [head, alike] = this.known.get(key) ?? [];
    if (alike && head?.equals(saved.head(head.length)) && isIntact(saved, alike)) return alike;
    const layout = readLayout(saved);
    if (layout && layout.position <= LONGEST_HEAD) this.known.set(key, [saved.head(layout.position), layout]);
    return layout;
  }
}
