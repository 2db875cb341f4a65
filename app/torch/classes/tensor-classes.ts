// torch.Tensor, torch.FloatTensor and their kind.
import type { Device } from "../../protocol/device.ts";
import { isDType, type DType } from "../../protocol/dtype.ts";
import type { ViewMetadata } from "../../protocol/view.ts";
import { viewed } from "../autograd/views.ts";
import { openDevice } from "../cuda/devices.ts";
import { naming } from "../declaration/naming.ts";
import { watcher } from "../declaration/operation.ts";
import { REFUSED, readList, readWhole, readWholes } from "../declaration/parameters.ts";
import { onDevice } from "../elements/copy.ts";
import { fromNested, isIterable, type TensorData } from "../elements/nested.ts";
import { isPublicShape } from "../layout/public-shape.ts";
import type { Sizes } from "../layout/shape.ts";
import { extentOf } from "../layout/strides.ts";
import { isPlainObject } from "../members.ts";
import type { PublicTensor } from "../methods.ts";
import { Memory } from "../native/memory.ts";
import { Storage } from "../storage.ts";
import { Tensor, allocate, describe, deviceOf, viewOf } from "../tensor.ts";
import { className } from "../types/class-names.ts";
import { defaultType, noteChosenType } from "../types/default-type.ts";
import { typedClass, type Callable } from "./callable.ts";

type Size = readonly number[] | Storage;

type Arguments =
  | number[]
  | [data: Iterable<TensorData> | Tensor | Storage | { cdata: ViewMetadata }]
  | [sizes: Storage, strides: Storage]
  | [storage: Storage, offset: number, shape?: Size, strides?: Size];

type TensorClass = Callable<PublicTensor, Arguments> & {
  readonly dtype: DType;
  readonly isCuda: boolean;
};

function wholesIn(argument: unknown, what: string): Sizes {
  const values = readWholes(argument);
  if (values !== REFUSED) return values;
  throw new TypeError(`expected ${what} to be whole numbers, but got ${describe(argument)}`);
}

function checkSameType(given: DType, wanted: DType): void {
  if (given !== wanted)
    throw new TypeError(`cannot view ${given} elements as ${wanted}; convert them with .to("${wanted}")`);
}

function viewOfStorage(storage: Storage, [offset = 0, shape, strides, ...rest]: unknown[]): Tensor {
  const start = readWhole(offset);
  if (start === REFUSED || rest.length > 0) {
    throw new TypeError(
      `expected a storage, an offset, a shape and strides, but got ${describe([storage, offset, shape, strides, ...rest])}`,
    );
  }
  return storage.view(
    start,
    shape == null ? null : wholesIn(shape, "the shape"),
    strides == null ? null : wholesIn(strides, "the strides"),
  );
}

function fromDescription(cdata: unknown, wanted: DType | undefined): Tensor {
  const { storageId, dtype, offset, shape, strides } = (cdata ?? {}) as Record<string, unknown>;
  if (!Number.isInteger(storageId) || !isDType(dtype))
    throw new TypeError(`expected a tensor's cdata, but got ${describe(cdata)}`);
  checkSameType(dtype, wanted ?? dtype);
  return viewOfStorage(new Storage(Memory.open(storageId as number), dtype), [offset, shape, strides]);
}

function withStrides(sizes: Sizes, strides: Sizes, dtype: DType, device: Device): Tensor {
  const count = sizes.includes(0) || sizes.length !== strides.length ? 0 : extentOf(0, sizes, strides)[1] + 1;
  return new Storage(allocate([count], dtype, device, true).memory, dtype).view(0, sizes, strides);
}

/** `own` is the class's element type, which torch.Tensor does not have. */
function construct(args: unknown[], own: DType | undefined, device: Device): Tensor {
  const dtype = own ?? defaultType();
  const [first, second] = args;
  if (args.length === 0) return allocate([0], dtype, device);
  if (first instanceof Storage) {
    if (first.dtype === "int64" && args.length === 1)
      return allocate(wholesIn(first, "the size"), dtype, device, true);
    if (first.dtype === "int64" && args.length === 2 && second instanceof Storage) {
      return withStrides(wholesIn(first, "the size"), wholesIn(second, "the strides"), dtype, device);
    }
    checkSameType(first.dtype, dtype);
    return viewOfStorage(first, args.slice(1));
  }
  if (args.length === 1) {
    if (first instanceof Tensor) {
      checkSameType(first.dtype, dtype);
      return viewed("view", first, (tensor) => viewOf(tensor, tensor.sizes, tensor.strides));
    }
    if (isPublicShape(first))
      throw new TypeError(
        "a shape could be a size or the elements; write torch.zeros(shape) or torch.tensor(shape)",
      );
    if (isIterable(first)) {
      const copy = onDevice(fromNested(first, dtype), device);
      watcher?.(args, false)(copy);
      return copy;
    }
    if (isPlainObject(first) && "cdata" in first) return fromDescription(first.cdata, own);
  }
  const sizes = readList(args, readWhole);
  if (sizes !== REFUSED) return allocate(sizes, dtype, device, true);
  throw new TypeError(
    `expected whole numbers for a size, nested arrays, a tensor or a storage, but got ${describe(args.length === 1 ? first : args)}`,
  );
}

export function tensorClass(own?: DType, isCuda = false): TensorClass {
  const isMember = (tensor: Tensor): boolean =>
    !own || (tensor.dtype === own && (deviceOf(tensor) !== "cpu") === isCuda);
  const make = (args: unknown[]): Tensor => {
    const tensor = construct(args, own, isCuda ? openDevice(0) : "cpu");
    if (isMember(tensor)) return tensor;
    throw new TypeError(
      `cannot view elements that are on ${deviceOf(tensor)}; move them with .${isCuda ? "cuda" : "cpu"}()`,
    );
  };
  const name = (own ? className(own, "Tensor", isCuda ? "cuda:0" : "cpu") : "torch.Tensor").slice(
    "torch.".length,
  );
  const Class = typedClass(
    name,
    Tensor,
    (args) => {
      const tensor = naming(name, () => make(args));
      if (own) noteChosenType(tensor);
      return tensor;
    },
    isMember,
  );
  return Object.defineProperties(Class, {
    dtype: { get: () => own ?? defaultType() },
    isCuda: { value: isCuda },
  }) as unknown as TensorClass;
}
