// A dataset's elements as a tensor, however they are stored.
import { ELEMENT_BYTES, isComplex } from "../../protocol/dtype.ts";
import { elementCount } from "../../protocol/view-geometry.ts";
import { shapeText, type Sizes } from "../../torch/layout/shape.ts";
import { allocate, type Tensor } from "../../torch/tensor.ts";
import { fromBytes } from "../encoded/blocks.ts";
import { ChunkTable, fromChunks, type Codec } from "../encoded/chunks.ts";
import { withPlace } from "../io/places.ts";
import type { StoredAs } from "../stored-as.ts";
import { damaged } from "../format.ts";
import { BEST_RATIO, Obstacle, leftEncodedIf, overLimit } from "./allowance.ts";
import { tensorIn, type Elements, type Form } from "./elements.ts";
import type { Dataset, Hdf5File } from "./file.ts";
import { codecOf, filterName, whyNoCodec } from "./filters.ts";
import { appended, isHalfChanged, steadyBytes, steadyChunks } from "./growing.ts";
import { UNFILTERED, eachChunk, type VisitChunk } from "./headers/chunk-index.ts";
import type { Chunked } from "./headers/dataset.ts";
import type { Datatype } from "./headers/datatype.ts";
import { nestedCount } from "./text-limit.ts";

/** Each tensor takes addresses for all its elements, written or not, and a process has 128 TiB of them. */
const LARGEST_UNWRITTEN = 2 ** 42;
const LARGEST_CHUNK = 2 ** 32;
const SMALLEST_MAPPED = 1 << 16;
const UNALLOCATED_CHUNK_BYTES = 1 << 20;
/** A small dataset is left encoded if it has more chunks than this, or larger ones. */
const [MOST_EAGER_CHUNKS, LARGEST_EAGER_CHUNK] = [4096, 1 << 23];
/** For a fill value of several different numbers, each unwritten chunk has to be listed. */
const [MOST_LISTED, LARGEST_LISTED] = [2 ** 22, 2 ** 28];

type Stage = readonly [filter: number, codec: Codec];

export function checkAddressable({ source }: Hdf5File, shape: Sizes, { size }: Datatype): void {
  const bytes = nestedCount(shape) * size;
  if (bytes > Math.max(LARGEST_UNWRITTEN, source.size * BEST_RATIO)) throw new Obstacle(overLimit(shape));
}

/** A box of about `count` elements, which spans as many of the last dimensions as it can. */
function lastDimensions(shape: Sizes, count: number): Sizes {
  return shape.map((length, dim) =>
    Math.max(1, Math.min(length, Math.floor(count / elementCount(shape.slice(dim + 1))))),
  );
}

/** The oldest index, which most writers still choose, has no checksums. An extension may keep account of free space. */
const canPatchChunks = ({ source, space }: Hdf5File, { index, sizes }: Chunked): boolean =>
  index === "old tree" &&
  source.placeAt(0)?.position === 0 &&
  !source.placeAt(0)?.isInflated &&
  space.addressBytes === 8 &&
  space.extension === undefined &&
  !space.isBeingWritten &&
  elementCount(sizes) <= LARGEST_LISTED;

export class StoredElements implements Elements {
  readonly name: string;
  readonly type: Datatype;
  readonly shape: Sizes;
  storedAs: StoredAs | undefined;

  constructor(
    private readonly file: Hdf5File,
    private readonly dataset: Dataset,
  ) {
    this.name = `"${dataset.path}"`;
    this.type = dataset.type;
    this.shape = dataset.shape;
  }

  as(form: Form): Tensor {
    const { file, dataset, shape } = this;
    const { storage } = dataset;
    checkAddressable(file, shape, this.type);
    const bytes = elementCount(shape) * this.type.size;
    if (shape.includes(0)) return allocate([...shape, ...form.inner], form.dtype, "cpu");
    switch (storage.kind) {
      case "compact":
        if (storage.bytes.length !== bytes) throw damaged("a dataset has another size than its shape needs");
        return tensorIn(storage.bytes, shape, form);
      case "contiguous": {
        if (storage.address === undefined) {
          const sizes = [...lastDimensions(shape, UNALLOCATED_CHUNK_BYTES / this.type.size), this.type.size];
          return this.chunked({ kind: "chunked", sizes, index: "single", address: undefined }, form);
        }
        if ((storage.length ?? bytes) < bytes)
          throw damaged("a dataset has another size than its shape needs");
        return this.contiguous(storage.address, bytes, form);
      }
      case "chunked":
        return this.chunked(storage, form);
      case "virtual":
        throw new Obstacle("it is a virtual dataset of a kind that is not read; copy it with h5py");
      case "external":
        throw new Obstacle("its elements are kept raw in another file; copy it with h5py");
    }
  }

  private contiguous(address: number, length: number, form: Form): Tensor {
    const { file, shape } = this;
    const { dtype, inner, isBigEndian } = form;
    const sizes = [...shape, ...inner];
    const source = file.space.reaching(address + length).part(address, length, "the dataset");
    // Any number of datasets may claim the same bytes.
    if (!source.isMapped || length < SMALLEST_MAPPED) file.allowance.take(shape, length);
    if (source.isMapped && length < SMALLEST_MAPPED)
      return withPlace(tensorIn(source.head(length), shape, form), source.placeAt(0), isBigEndian);
    return source.isMapped && file.space.isBeingWritten
      ? fromBytes(steadyBytes(file, this.dataset, source), sizes, dtype, isBigEndian)
      : source.readTensor(0, sizes, dtype, "the dataset", isBigEndian);
  }

  /** In the order of decoding. */
  private stages(): Stage[] {
    const stages = this.dataset.filters.flatMap((filter, place): Stage[] => {
      const codec = codecOf(filter, this.file.space.isBeingWritten);
      if (codec === undefined) throw new Obstacle(whyNoCodec(filter));
      return codec ? [[place, codec]] : [];
    });
    return stages.reverse();
  }

  private chunked(storage: Chunked, form: Form): Tensor {
    const { file, dataset, shape } = this;
    const { dtype, inner } = form;
    const [chunk, chunkBytes] = [storage.sizes.slice(0, -1), elementCount(storage.sizes)];
    const type = `${dataset.filters.map(filterName).join(" + ")}, in chunks of ${shapeText(chunk)}`;
    const stages = this.stages();
    if (chunkBytes > LARGEST_CHUNK) throw new Obstacle("its chunks are over the limit of 4 GiB");

    const count = elementCount(shape.map((length, dim) => Math.ceil(length / chunk[dim])));
    const pattern = this.fillBytes();
    const width = ELEMENT_BYTES[dtype];
    const isUniform = pattern.length <= width || pattern.subarray(width).equals(pattern.subarray(0, -width));
    const unwritten = isUniform || count > MOST_LISTED ? undefined : new Uint8Array(count).fill(1);
    const table = new ChunkTable();
    const skippedBy = (mask: number): number =>
      mask && stages.reduce((sum, [filter], place) => sum + ((mask >>> filter) & 1) * 2 ** place, 0);
    let last = -1;
    let bytes = this.listChunks(storage, (number, position, length, mask) => {
      last = Math.max(last, number);
      table.add(number, position, length, skippedBy(mask));
      if (unwritten) unwritten[number] = 0;
    });
    if (stages.length > 0) this.storedAs = { type, bytes: table.packedBytes };
    if (!isUniform && table.count < count) {
      if (!unwritten || chunkBytes > LARGEST_LISTED) throw new Obstacle(overLimit(shape));
      file.allowance.take(shape, chunkBytes + 256 * count);
      const [position, skipped] = [bytes.numel(), skippedBy(UNFILTERED)];
      unwritten.forEach((is, number) => is && table.add(number, position, chunkBytes, skipped));
      bytes = appended(bytes, Buffer.alloc(chunkBytes, pattern));
    }

    const codecs = stages.map(([, codec]) => codec);
    if (form.isBigEndian && width > 1) codecs.push(["swap", isComplex(dtype) ? width / 2 : width]);
    const needsFill = table.count < count;
    const layout = {
      name: file.nameOf(dataset),
      sizes: [...shape, ...inner],
      dtype,
      chunkSizes: [...chunk, ...inner],
      codecs,
      fill: needsFill
        ? tensorIn(Buffer.alloc(width, pattern.length ? pattern : 0), [], { ...form, inner: [] })
        : undefined,
    };
    const isCostly = count > MOST_EAGER_CHUNKS || chunkBytes > LARGEST_EAGER_CHUNK;
    const tensor = leftEncodedIf(isCostly, () => fromChunks(bytes, table, layout));
    if (file.space.isBeingWritten) file.isUnsettled ||= isHalfChanged(file, dataset, chunk, tensor, last);
    const start = needsFill || !canPatchChunks(file, storage) ? undefined : file.space.source.placeAt(0);
    return withPlace(tensor, start && { ...start, chunksOf: dataset }, form.isBigEndian);
  }

  /** Gives the bytes in which the positions count. A chunk that lies outside them is put infinitely far. */
  private listChunks(storage: Chunked, visit: VisitChunk): Tensor {
    const { file, dataset, shape } = this;
    const list = (each: VisitChunk): void =>
      eachChunk(file.space, storage, shape, dataset.maxshape ?? shape, each);
    if (storage.address === undefined) return allocate([0], "uint8", "cpu");
    if (file.space.isBeingWritten) return steadyChunks(file, dataset, storage.sizes, list, visit);
    const { source } = file.space;
    list((number, position, length, mask) =>
      visit(number, position + length <= source.size ? position : Infinity, length, mask),
    );
    return source.packedBytes();
  }

  /** Of one element. No bytes stand for zeros. */
  fillBytes(): Buffer {
    const { value, isUsed } = this.file.headers.filling(this.dataset.address);
    if (value && value.length !== this.type.size)
      throw damaged("a fill value has another size than its type");
    return value && isUsed ? value : Buffer.alloc(0);
  }
}
