// Writes Zarr 2 and 3, so that both zarr-python and xarray can read it.
import { basename } from "node:path";
import { ELEMENT_BYTES } from "../../protocol/dtype.ts";
import { fromArray } from "../../torch/elements/typed-arrays.ts";
import type { Sizes } from "../../torch/layout/shape.ts";
import { Tensor } from "../../torch/tensor.ts";
import type { Options } from "../format.ts";
import { withProgress } from "../io/progress.ts";
import { bytesWrittenBy } from "../io/sink.ts";
import { Losses } from "../losses.ts";
import { warnOfWidening } from "../numpy/npy.ts";
import { ChunkPacker } from "./compressors.ts";
import { jsonText } from "./json.ts";
import { planStore, type Contents, type PlannedNode } from "./plan.ts";
import { replaceStore } from "./replace-store.ts";
import { NUMPY_CODES } from "./types.ts";
import { writeChunks } from "./write-chunks.ts";
import { arrayFiles, groupFiles, type ArrayToWrite } from "./write-metadata.ts";
import { cutFor, settingsIn, sizesBy, type Settings } from "./write-options.ts";

/** Each group comes before its members. */
function allNodes(root: PlannedNode): PlannedNode[] {
  const nodes = [root];
  for (const { members } of nodes) for (const member of members.values()) nodes.push(member);
  return nodes;
}

/** Texts are one chunk. */
function arrayFor(contents: Contents, settings: Settings): ArrayToWrite {
  const { elements, shape, dimensions } = contents;
  if (!(elements instanceof Tensor)) return { ...contents, chunkSizes: shape.map((size) => size || 1) };
  const dtype = NUMPY_CODES.has(elements.dtype) ? elements.dtype : "float32";
  return { ...contents, dtype, ...cutFor(elements, ELEMENT_BYTES[dtype], dimensions, settings) };
}

function checkWishesApply(arrays: readonly ArrayToWrite[], { chunks, shards }: Settings): void {
  for (const [name, wish] of Object.entries({ chunks, shards })) {
    if (!wish || wish === true) continue;
    if (Array.isArray(wish)) {
      if (arrays.some(({ dimensions }) => sizesBy(wish, dimensions))) continue;
      throw new RangeError(`${name} has ${wish.length} sizes, but no tensor has that many dimensions`);
    }
    const unknown = Object.keys(wish).find(
      (key) => !arrays.some(({ dimensions }) => dimensions.includes(key)),
    );
    if (unknown !== undefined)
      throw new RangeError(`${name} names "${unknown}", but no dimension has that name`);
  }
}

/** As the codecs vlen-utf8 and vlen-bytes have them. */
function textBytes(elements: unknown): Tensor {
  const texts = [elements].flat(Infinity) as (string | Uint8Array)[];
  const [bytes] = bytesWrittenBy((sink) => {
    sink.integer(texts.length, 4);
    for (const text of texts) sink.integer(Buffer.byteLength(text), 4).write(text);
  });
  return fromArray(bytes, "uint8", [bytes.length]);
}

export function writeZarr(value: unknown, path: string, options: Options): void {
  const [settings, losses] = [settingsIn(options), new Losses(value)];
  const nodes = allNodes(planStore(value, losses)).map((node) => ({
    ...node,
    array: node.contents && arrayFor(node.contents, settings),
  }));
  const arrays = nodes.flatMap(({ array }) => array ?? []);
  checkWishesApply(arrays, settings);
  const tensors = arrays.flatMap(({ elements }) => (elements instanceof Tensor ? elements : []));
  warnOfWidening(tensors);
  const total = tensors.reduce((sum, tensor) => sum + tensor.numel() * tensor.elementSize(), 0);
  const [packer, skipsZeros] = [new ChunkPacker(settings.compressor), settings.version === 3];
  const keyOf = (index: Sizes): string =>
    settings.version === 3 ? ["c", ...index].join("/") : index.join(".") || "0";
  withProgress(`Writing ${basename(path)}`, total, () =>
    replaceStore(path, (store) => {
      for (const { path: folder, attributes, array } of nodes) {
        store.makeFolder(folder);
        const files = array ? arrayFiles(array, attributes, settings) : groupFiles(attributes, settings);
        for (const [name, json] of Object.entries(files)) store.append(folder + name, `${jsonText(json)}\n`);
        if (!array) continue;
        const append = (index: Sizes, bytes: Uint8Array): void => {
          if (bytes.length > 0) store.append(folder + keyOf(index), bytes);
        };
        const { elements, dtype, shape } = array;
        if (dtype) writeChunks(elements as Tensor, { ...array, dtype, packer, skipsZeros }, append);
        else if (!shape.includes(0))
          append(
            shape.map(() => 0),
            packer.pack(textBytes(elements))[0],
          );
      }
    }),
  );
  losses.report();
}
