import type { Sizes } from "../../torch/layout/shape.ts";
import type { Source } from "../io/source.ts";
import { Allowance } from "./allowance.ts";
import type { DatasetHeader } from "./headers/dataset.ts";
import type { AddressSpace } from "./headers/fields.ts";
import { GlobalHeap } from "./headers/global-heap.ts";
import { Headers } from "./headers/headers.ts";

/** An object in a file: the first path that leads to it, and where its header is. */
export interface Place {
  readonly path: string;
  readonly address: number;
}

export type Dataset = Place & DatasetHeader & { readonly shape: Sizes };

/** Of the object that an 8-byte reference names. No file is long enough to need its last two bytes. */
export const addressIn = (references: Buffer, position: number): number => references.readUIntLE(position, 6);

/** An HDF5 file that is being loaded. */
export class Hdf5File {
  readonly headers: Headers;
  readonly space: AddressSpace;
  readonly heap: GlobalHeap;
  readonly allowance: Allowance;
  /** By address, the first path to each object that has been found. */
  readonly paths = new Map<number, string>();
  /** How much has been copied, to keep it from the file's writer. */
  copiedBytes = 0;
  /** Set if its writer seems to be halfway through a change, so that a later look may do better. */
  isUnsettled = false;

  constructor(
    readonly source: Source,
    superblock: number,
  ) {
    this.headers = new Headers(source.part(superblock, source.size - superblock, "the file"));
    this.space = this.headers.space;
    this.heap = new GlobalHeap(this.space);
    this.allowance = new Allowance(source.size);
  }

  /** What an error calls a dataset once the file is closed. */
  nameOf({ path }: Place): string {
    return `"${path}" in ${this.source.path}${this.space.isBeingWritten ? " (still being written)" : ""}`;
  }
}
