// Pages that have one layout, as a tensor.
import { ELEMENT_BYTES, isFloating, isInteger, type DType } from "../../protocol/dtype.ts";
import { elementCount } from "../../protocol/view-geometry.ts";
import { filled } from "../../torch/elements/copy.ts";
import { contiguousStrides, type Sizes } from "../../torch/layout/shape.ts";
import { to } from "../../torch/operations/conversion.ts";
import { allocate, Tensor, viewOf } from "../../torch/tensor.ts";
import { ChunkTable, fromChunks, type ChunkLayout } from "../encoded/chunks.ts";
import { computed } from "../encoded/lazy.ts";
import { chunksOf, gridOf, plainBytes, runOf } from "./chunks.ts";
import { noDataOf } from "./geo.ts";
import type { JpegReader } from "./jpeg.ts";
import type { Layout } from "./layout.ts";
import { codecsOf, partsOf, storedType } from "./packing.ts";
import type { Page } from "./pages.ts";
import { JPEG, UNCOMPRESSED } from "./tags.ts";

export interface Stack {
  /** It is contiguous, and its shape is of no account. */
  readonly tensor: Tensor;
  /** What it takes in the file, if it is compressed. */
  readonly bytes?: number;
}

export const reshaped = (tensor: Tensor, sizes: Sizes): Tensor =>
  viewOf(tensor, sizes, contiguousStrides(sizes));

/** What stands in a sparse file's unwritten chunks. */
function fillOf(page: Page, dtype: DType): Tensor {
  const noData = noDataOf(page) ?? 0;
  if (isFloating(dtype)) return filled([], Number(noData), dtype);
  if (!isInteger(dtype) || !Number.isInteger(Number(noData))) return filled([], 0, dtype);
  const [whole, bits] = [BigInt(noData), 8 * ELEMENT_BYTES[dtype]];
  const held = dtype.startsWith("u") ? BigInt.asUintN(bits, whole) : BigInt.asIntN(bits, whole);
  return filled([], held === whole ? whole : 0, dtype);
}

/** Plain pages that follow one another, which a large file leaves mapped. */
function fromRun(layout: Layout, start: number, count: number): Tensor {
  const { source, isBigEndian } = layout.file;
  const sizes = [count * elementCount(layout.stored) * partsOf(layout)];
  return source.readTensor(start, sizes, storedType(layout), "its image", isBigEndian);
}

function fromTable(
  pages: readonly Page[],
  table: ChunkTable,
  chunk: Sizes,
  codecs: ChunkLayout["codecs"],
): Tensor {
  const { layout, file } = pages[0];
  const dtype = storedType(layout);
  const withParts = (sizes: Sizes): number[] => sizes.with(4, sizes[4] * partsOf(layout));
  const [sizes, chunkSizes] = [
    [pages.length, ...withParts(layout.stored)],
    [1, ...withParts(chunk)],
  ];
  // An error gives a chunk's index, which is clearer in the dimensions that the user sees.
  const isShown = (_: number, dim: number): boolean =>
    dim === 3 || dim === 4 || sizes[dim] * chunkSizes[dim] > 1;
  return fromChunks(file.source.packedBytes(), table, {
    name: `the ${layout.isTiled ? "tiles" : "strips"} in ${file.source.path}`,
    sizes: sizes.filter(isShown),
    chunkSizes: chunkSizes.filter(isShown),
    dtype,
    codecs,
    fill: fillOf(pages[0], dtype),
  });
}

function fromStripsOrTiles(pages: readonly Page[]): Stack {
  const { layout } = pages[0];
  const { stored, chunk, compression, bits } = layout;
  const codecs = codecsOf(layout);
  const grid = gridOf(layout);
  const [count, inRow] = [elementCount(grid), chunk[3] * chunk[4]];
  // Writers differ in whether they store the rows past the image's end.
  const lastRows = chunk[1] === 1 ? stored[2] % chunk[2] : 0;
  const lastBytes = lastRows * inRow * partsOf(layout) * ELEMENT_BYTES[storedType(layout)];
  const withoutPadding = lastRows > 0 ? 2 ** codecs.length : 0;
  const longest =
    compression === UNCOMPRESSED ? chunk[1] * chunk[2] * Math.ceil((inRow * bits) / 8) : Infinity;
  const table = new ChunkTable();
  for (const [number, page] of pages.entries()) {
    const [positions, lengths] = chunksOf(page, count);
    for (let index = 0; index < count; index++) {
      if (positions[index] === 0 && lengths[index] === 0) continue;
      const isLast = Math.floor(index / grid[3]) % grid[2] === grid[2] - 1;
      // Only the header is at 0, so a chunk that claims to be there has no bytes.
      const length = positions[index] === 0 ? 0 : Math.min(lengths[index], longest);
      table.add(number * count + index, positions[index], length, isLast ? 0 : withoutPadding);
    }
  }
  const tensor = fromTable(pages, table, chunk, lastRows > 0 ? [...codecs, ["padRows", lastBytes]] : codecs);
  return { tensor, bytes: compression === UNCOMPRESSED ? undefined : table.packedBytes };
}

function storedElements(pages: readonly Page[], count: number): Stack {
  const { layout } = pages[0];
  const first = runOf(pages[0]);
  if (first === undefined) return fromStripsOrTiles(pages);
  const bytes = plainBytes(layout);
  const starts = pages.map(runOf);
  if (starts.every((start, index) => start === first + index * bytes))
    return { tensor: fromRun(layout, first, count) };
  if (starts.includes(undefined) || codecsOf(layout).length > 0) return fromStripsOrTiles(pages);
  // With no codec, only the wanted part of a chunk is read, so a whole page can be one.
  const table = new ChunkTable();
  for (const [number, start = 0] of starts.entries()) table.add(number, start, bytes);
  return { tensor: fromTable(pages, table, layout.stored, []) };
}

/** If `count` is more than the pages, there is one, and the others follow its bytes. */
export function stackOf(pages: readonly Page[], count: number, jpegs: JpegReader): Stack {
  const { layout } = pages[0];
  const dtype = storedType(layout);
  if (layout.stored.includes(0)) return { tensor: allocate([0], dtype, "cpu") };
  if (layout.chunk.includes(0)) throw new Error("its tiles have no size");
  if (layout.compression === JPEG) return jpegs.read(pages, fillOf(pages[0], dtype));
  const stack = storedElements(pages, count);
  if (partsOf(layout) === 1) return stack;
  const isWide = layout.bits > 32;
  const parts = computed(() => to(stack.tensor, isWide ? "float64" : "float32"));
  const tensor = new Tensor(parts.memory, isWide ? "complex128" : "complex64", 0, [parts.numel() / 2], [1]);
  return { ...stack, tensor };
}
