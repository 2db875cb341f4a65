// The floating type of a module's parameters and buffers, as its user sets it or a checkpoint implies it; and their device.
import type { Device } from "../../../protocol/device.ts";
import { isFloating, type DType } from "../../../protocol/dtype.ts";
import { copyOf } from "../../elements/copy.ts";
import type { PublicTensor } from "../../methods.ts";
import { equal } from "../../operations/logic.ts";
import { detached, deviceOf, type Tensor } from "../../tensor.ts";
import { hasChosenType, noteChosenType } from "../../types/default-type.ts";
import { internalsOf } from "./internals.ts";
import type { Module } from "./module.ts";
import { isParameter } from "./parameter.ts";
import { tensorsOf, walk } from "./parts.ts";

function allTensorsOf(module: Module): PublicTensor[] {
  return [...tensorsOf(module, "parameters"), ...tensorsOf(module, "buffers")].map(([, tensor]) => tensor);
}

function floatingTensorsOf(module: Module): PublicTensor[] {
  return allTensorsOf(module).filter(({ dtype }) => isFloating(dtype));
}

/** Each tensor stays the same object, so an optimiser that holds it goes on working. If memory runs out, none changes. */
function replaceInPlace(tensors: readonly PublicTensor[], copy: (tensor: Tensor) => Tensor): void {
  const changes = tensors.map((tensor) => [tensor, copy(tensor), tensor.grad && copy(tensor.grad)] as const);
  for (const [tensor, data, grad] of changes) Object.assign(tensor, { data, grad });
}

function convertInPlace(tensors: readonly PublicTensor[], dtype: DType): void {
  replaceInPlace(
    tensors.filter((tensor) => tensor.dtype !== dtype),
    (tensor) => copyOf(tensor, dtype),
  );
}

/** With a type, the floating tensors are converted on the way, so that the device never holds them in another. */
export function moveModule(module: Module, device: Device, dtype?: DType): void {
  replaceInPlace(
    allTensorsOf(module).filter((tensor) => deviceOf(tensor) !== device),
    (tensor) => copyOf(tensor, dtype && isFloating(tensor.dtype) ? dtype : tensor.dtype, device),
  );
}

/** The tensors that a load has made float32, which a float64 checkpoint makes float64 again. */
const narrowed = new WeakSet<Tensor>();

/** Those that have been loaded with float64 values, which a later partial load must not round. */
const holdsFloat64 = new WeakSet<Tensor>();

const fitsFloat32 = (tensor: Tensor): boolean => equal(copyOf(tensor, "float32"), detached(tensor));

/**
 * Converts the tensors whose type the user has not chosen to float32, as PyTorch would have made them, unless the
 * checkpoint needs float64. A parameter that the checkpoint lacks is converted with the rest. A buffer that it lacks is
 * never rounded.
 */
export function adoptTypes(module: Module, sources: ReadonlyMap<Tensor, Tensor>, assigns: boolean): void {
  const types = [...sources.values()].map(({ dtype }) => dtype).filter(isFloating);
  const isNarrow = types.length > 0 && !types.includes("float64");
  const open = floatingTensorsOf(module).filter((tensor) => !assigns || !sources.has(tensor));
  const unchosen = open.filter((tensor) => tensor.dtype === "float64" && !hasChosenType(tensor));
  const toNarrow = unchosen.filter((tensor) => {
    const given = sources.get(tensor)?.dtype;
    if (given && isFloating(given)) return given !== "float64";
    return isNarrow && !holdsFloat64.has(tensor) && (isParameter(tensor) || fitsFloat32(tensor));
  });
  const wide = open.filter((tensor) => sources.get(tensor)?.dtype === "float64");
  convertInPlace(toNarrow, "float32");
  convertInPlace(
    wide.filter((tensor) => narrowed.delete(tensor)),
    "float64",
  );
  for (const tensor of toNarrow) narrowed.add(tensor);
  for (const tensor of wide) holdsFloat64.add(tensor);
  if (isNarrow && toNarrow.length > 0)
    for (const [, inner] of walk(module)) internalsOf(inner).dtype = "float32";
}

/** Converts a module because its user says so, which no later load undoes. */
export function convertModule(module: Module, dtype: DType): void {
  const tensors = floatingTensorsOf(module);
  convertInPlace(tensors, dtype);
  for (const tensor of tensors) {
    noteChosenType(tensor);
    narrowed.delete(tensor);
  }
  for (const [, inner] of walk(module)) internalsOf(inner).dtype = dtype;
}
