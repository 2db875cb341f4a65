import { extname } from "node:path";
import { getSystemErrorMap } from "node:util";
import { named } from "../torch/declaration/naming.ts";
import { resolvePath } from "../torch/host.ts";
import type { PublicTensor } from "../torch/methods.ts";
import { describe, type Tensor } from "../torch/tensor.ts";
import { readNpy } from "./npy.ts";
import { readSafetensors } from "./safetensors.ts";
import { SourceFile } from "./source-file.ts";

type Loaded = Tensor | Record<string, Tensor>;

const READERS = new Map<string, (file: SourceFile) => Loaded>([
  [".npy", readNpy],
  [".safetensors", readSafetensors],
]);

/** Reads a .npy file as a tensor, or a .safetensors file as an object of tensors. */
export function load(path: `${string}.npy`): PublicTensor;
export function load(path: `${string}.safetensors`): Record<string, PublicTensor>;
export function load(path: string): PublicTensor | Record<string, PublicTensor>;
export function load(path: string): Loaded {
  if (typeof path !== "string") throw new TypeError(`load: expected a path, but got ${describe(path)}`);
  const absolute = resolvePath(path);
  try {
    const read = READERS.get(extname(path).toLowerCase());
    if (!read) throw new Error(`its extension is not one of ${[...READERS.keys()].join(", ")}`);
    return SourceFile.use(absolute, read);
  } catch (error) {
    const failure = error as NodeJS.ErrnoException;
    // The system's own message would give the path a second time.
    failure.message = getSystemErrorMap().get(failure.errno ?? 0)?.[1] ?? failure.message;
    throw named(`load: cannot read ${absolute}`, failure);
  }
}
