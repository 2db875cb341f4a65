// torch.Storage, torch.FloatStorage and their kind.
import { closeSync, constants, fstatSync, ftruncateSync, openSync } from "node:fs";
import { ELEMENT_BYTES, type DType } from "../../protocol/dtype.ts";
import { naming } from "../declaration/naming.ts";
import { operation } from "../declaration/operation.ts";
import { REFUSED, flag, kind, optional, readList, readWhole, whole } from "../declaration/parameters.ts";
import { fromNested, isIterable } from "../elements/nested.ts";
import { resolvePath } from "../host.ts";
import { checkSizes } from "../layout/shape.ts";
import { Memory } from "../native/memory.ts";
import { Storage } from "../storage.ts";
import { allocate, describe } from "../tensor.ts";
import { className } from "../types/class-names.ts";
import { defaultType } from "../types/default-type.ts";
import { typedClass, type Callable } from "./callable.ts";

type FileArguments =
  | [filename: string, shared?: boolean, size?: number]
  | [filename: string, options: { shared?: boolean; size?: number }];

type Arguments =
  | [size?: number]
  | [values: Iterable<number | bigint | boolean>]
  | [whole: Storage, offset?: number, size?: number]
  | FileArguments;

type StorageClass = Callable<Storage, Arguments> & { fromFile(...args: FileArguments): Storage };

function mapFile(path: string, shared: boolean, size: number, dtype: DType): Storage {
  checkSizes([size]);
  // Opening a pipe would otherwise wait for a writer.
  const mode =
    constants.O_NONBLOCK |
    (shared ? constants.O_RDWR | (size > 0 ? constants.O_CREAT : 0) : constants.O_RDONLY);
  const descriptor = openSync(resolvePath(path), mode);
  try {
    const status = fstatSync(descriptor);
    if (!status.isFile()) throw new Error(`${path} is not a file`);
    const bytes = size * ELEMENT_BYTES[dtype] || status.size;
    if (bytes > status.size) {
      if (!shared)
        throw new RangeError(`${size} ${dtype} elements need ${bytes} bytes, but ${path} has ${status.size}`);
      ftruncateSync(descriptor, bytes);
    }
    return new Storage(
      bytes === 0 ? Memory.allocate(0, true) : Memory.mapFile(descriptor, bytes, shared, path),
      dtype,
    );
  } finally {
    closeSync(descriptor);
  }
}

const FILE = [
  kind<string, string>("a path", (argument) => (typeof argument === "string" ? argument : REFUSED))(
    "filename",
  ),
  optional(flag("shared"), false),
  optional(whole("size"), 0),
] as const;

function construct(args: unknown[], dtype: DType): Storage {
  const [first, ...rest] = args;
  const numbers = readList(first instanceof Storage ? rest : args, readWhole);
  if (first instanceof Storage && numbers !== REFUSED && numbers.length <= 2) {
    if (first.dtype !== dtype)
      throw new TypeError(`cannot view ${first.dtype} elements as ${dtype}; use copy_()`);
    return new Storage(
      first.memory,
      dtype,
      first.view(numbers[0] ?? 0, numbers.length === 2 ? [numbers[1]] : null, null),
    );
  }
  if (numbers !== REFUSED && numbers.length <= 1)
    return new Storage(allocate([numbers[0] ?? 0], dtype, "cpu", true).memory, dtype);
  const values = args.length === 1 && isIterable(first) ? fromNested(first, dtype) : undefined;
  if (values?.ndim === 1) return new Storage(values.memory, dtype);
  throw new TypeError(
    `expected a size, a list of numbers, a storage or a path, but got ${describe(args.length === 1 ? first : args)}`,
  );
}

export function storageClass(own?: DType): StorageClass {
  const name = (own ? className(own, "Storage") : "torch.Storage").slice("torch.".length);
  const fromFile = operation("fromFile", {
    parameters: FILE,
    run: (path, shared, size): Storage => mapFile(path, shared, size, own ?? defaultType()),
  }).forms.function as (...args: unknown[]) => Storage;
  const Class = typedClass<Storage, Arguments>(
    name,
    Storage,
    (args) =>
      naming(name, () =>
        typeof args[0] === "string" ? fromFile(...args) : construct(args, own ?? defaultType()),
      ),
    ({ dtype }) => dtype === (own ?? dtype),
  );
  return Object.assign(Class, { fromFile });
}
