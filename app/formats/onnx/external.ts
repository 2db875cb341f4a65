// Tensors whose elements are in other files beside the model.
import { normalize } from "node:path";
import { neighbourOf, readNeighbours } from "../io/neighbours.ts";
import type { Source } from "../io/source.ts";
import type { Message } from "./protobuf.ts";
import { TENSOR } from "./schema.ts";
import { rawLayoutOf, readTensor } from "./tensors.ts";

const EXTERNAL = 1n;

export interface Named {
  readonly tensor: Message;
  readonly name: string;
}

interface Place extends Named {
  readonly offset: number;
  readonly length: number | undefined;
}

export const isExternal = (tensor: Message): boolean => tensor.integer(TENSOR.dataLocation) === EXTERNAL;

/** By each file's name. It throws if one is outside the model's folder. */
export function placesOf(model: Source, tensors: readonly Named[]): Map<string, Place[]> {
  const files = new Map<string, Place[]>();
  const checked = new Set<string>();
  for (const { tensor, name } of tensors.filter((each) => isExternal(each.tensor))) {
    const entries = new Map(tensor.entries(TENSOR.externalData));
    const [offset = 0, length] = ["offset", "length"].map((key) => {
      const text = entries.get(key);
      if (text === undefined || /^\d{1,15}$/.test(text)) return text === undefined ? text : Number(text);
      throw new Error(`the ${key} of the tensor ${JSON.stringify(name)} is not a whole number`);
    });
    const location = entries.get("location");
    if (!location) throw new Error(`the tensor ${JSON.stringify(name)} is external, but names no file`);
    if (!checked.has(location)) neighbourOf(model, location);
    checked.add(location);
    const places = files.get(normalize(location)) ?? [];
    places.push({ tensor, name, offset, length });
    files.set(normalize(location), places);
  }
  return files;
}

/** The value of each tensor that is external. */
export function readExternal(model: Source, tensors: readonly Named[]): Map<Message, unknown> {
  const files = placesOf(model, tensors);
  const values = new Map<Message, unknown>();
  readNeighbours(model, files.keys(), "data file", (file, location) => {
    // Tensors may share their bytes, which must not multiply the memory that a file takes.
    let untaken = file.size;
    for (const { tensor, name, offset, length } of files.get(location)!) {
      const layout = rawLayoutOf(tensor);
      // Some writers give a length of 0 for none, as ONNX Runtime allows.
      const size =
        length === undefined || length === 0 ? (layout?.length ?? Math.max(file.size - offset, 0)) : length;
      const bytes = file.part(offset, size, `the tensor ${JSON.stringify(name)}`);
      const isAligned = !file.isMapped || offset % (layout?.width ?? 1) === 0;
      untaken -= size;
      values.set(tensor, readTensor(tensor, name, { bytes, mayTake: isAligned && untaken >= 0 }));
    }
  });
  return values;
}
