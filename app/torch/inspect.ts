// Reads published storage from any thread, without the help of the thread that computes on it.
import { MAX_TILE_ELEMENTS, type EngineStatus, type TileValues } from "../protocol/tiles.ts";
import { elementCount, valueTypeOf } from "../protocol/view-geometry.ts";
import type { Operand } from "../protocol/view.ts";
import { exactArray } from "./elements/read.ts";
import { checkSizes } from "./layout/shape.ts";
import { addon } from "./native/addon.ts";
import { bindNative } from "./native/entry.ts";

const startTile = bindNative(addon.readTile, "Operand operand, ScalarType dtype");

export async function readTile(view: Operand): Promise<TileValues> {
  checkSizes(view.shape);
  const count = elementCount(view.shape);
  if (count > MAX_TILE_ELEMENTS) {
    throw new RangeError(`a tile holds at most ${MAX_TILE_ELEMENTS} elements, but this view has ${count}`);
  }
  const [empty, held] = exactArray(valueTypeOf(view), 0);
  const Values = empty.constructor as new (buffer: ArrayBuffer) => TileValues;
  return new Values(await startTile(view, held));
}

/** A number that grows with each write to the storage, or undefined once the storage is gone. */
export const storageVersion = bindNative(addon.version, "int id");

/** The size of a whole storage, or undefined once it is gone. */
export const storageBytes = bindNative(addon.publishedBytes, "int id");

export function engineStatus(): EngineStatus {
  return {
    blasKernel: addon.blasKernel,
    instructionSet: addon.getInstructionSet(),
    tensorBytes: addon.liveBytes(),
    deviceBytes: addon.cuda.liveBytes(),
  };
}
