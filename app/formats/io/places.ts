// Where in its file a loaded tensor lies, so that a copy of the file can be given its edits.
import type { DType } from "../../protocol/dtype.ts";
import type { Memory } from "../../torch/native/memory.ts";
import type { Tensor } from "../../torch/tensor.ts";
import type { Dataset } from "../hdf5/file.ts";

export interface Place {
  readonly path: string;
  readonly position: number;
  /** Whether the file is one gzip stream, and the position is in what that inflates to. */
  readonly isInflated?: true;
  /** For an HDF5 dataset that lies in chunks. The position is then that of the file's superblock. */
  readonly chunksOf?: Dataset;
}

export interface StoragePlace extends Place {
  /** The type of its elements, if the file has them in big-endian order. */
  readonly swapped?: DType;
  /** Gives the elements as the file should have them, where reading has changed some. */
  readonly stored?: () => Tensor;
}

/** Bytes whose CRC-32 is kept elsewhere in the same file, at each of `copies`. */
export interface Checksummed extends Place {
  readonly length: number;
  readonly copies: readonly number[];
}

let isRecording = false;
const storages = new WeakMap<Memory, { place: StoragePlace; version: number }>();
const packed = new WeakMap<Tensor, Place>();
const checksummed = new Map<string, Checksummed>();

/** For a thread that may edit what it loads. Any other is spared the notes. */
export function recordPlaces(): void {
  isRecording = true;
}

/** For a tensor whose whole storage is the bytes that start at `place`. */
export function withPlace(tensor: Tensor, place: Place | undefined, isBigEndian = false): Tensor {
  if (!isRecording || !place) return tensor;
  const { memory, dtype } = tensor;
  const swapped = isBigEndian ? dtype : undefined;
  storages.set(memory, { place: { ...place, swapped }, version: memory.currentVersion() });
  return tensor;
}

/** For a tensor that has the type and layout of `source`, and differs from it in ways that `stored` undoes. */
export function noteDerived(tensor: Tensor, source: Tensor, stored: () => Tensor): void {
  const place = isRecording ? placeOf(source.memory) : undefined;
  const isAlike = source.isContiguous() && tensor.dtype === source.dtype;
  if (place && isAlike && source.memory.bytes === tensor.memory.bytes)
    storages.set(tensor.memory, { place: { ...place, stored }, version: tensor.memory.currentVersion() });
}

/** Undefined once it has been written to, as some readers do. */
export function placeOf(memory: Memory): StoragePlace | undefined {
  const noted = storages.get(memory);
  return noted?.version === memory.currentVersion() ? noted.place : undefined;
}

/** For a uint8 vector of a file's bytes, which no other view of them inherits. */
export function withPackedPlace(bytes: Tensor, place: Place | undefined): Tensor {
  if (isRecording && place) packed.set(bytes, place);
  return bytes;
}

export const packedPlaceOf = (bytes: Tensor): Place | undefined => packed.get(bytes);

/** `copies` count from the first of the bytes. */
export function noteChecksum(place: Place | undefined, length: number, copies: () => number[]): void {
  if (!isRecording || !place) return;
  const noted = { ...place, length, copies: copies().map((offset) => place.position + offset) };
  checksummed.set(`${place.position} ${place.path}`, noted);
}

export function checksummedIn(path: string): Checksummed[] {
  return [...checksummed.values()].filter((each) => each.path === path);
}
