// A store is a tree of folders, on disk or in a zip archive. Each folder is an array or a group, and is called a node.
import type { Tensor } from "../../torch/tensor.ts";
import type { Json } from "../json.ts";
import type { ArrayLayout } from "./metadata.ts";

/** Where an array's chunks are, as native/encoded/zarr.cc takes that. */
export interface ChunkFiles {
  /** The array's real path, and the folders that a link may lead into. */
  readonly paths?: readonly string[];
  readonly loadedAt?: bigint;
  readonly archive?: Tensor;
  readonly table?: Tensor;
}

export interface Place {
  /** The same for each link to one folder. */
  readonly id: string;
  /** Undefined if it has no such file. */
  metadata(name: string): Json | undefined;
  /** What it holds, in any order. It is never called for an array. `open` throws for a link that leads out. */
  list(): { name: string; open: () => Place | (() => Tensor) }[];
  hasFolder(name: string): boolean;
  chunkFiles(layout: ArrayLayout): ChunkFiles;
}
