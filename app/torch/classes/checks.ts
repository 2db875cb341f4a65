// Questions about a value's kind, type and device.
import { Storage } from "../storage.ts";
import { Tensor } from "../tensor.ts";
import { className } from "../types/class-names.ts";

export { isTensor } from "../tensor.ts";

/**
 * Whether a value is a storage.
 * @example torch.isStorage(torch.ones(1).storage()) // true
 */
export function isStorage(value: unknown): value is Storage {
  return value instanceof Storage;
}

/**
 * Whether a value is a tensor of exactly the device and element type that a class name gives.
 * @example torch.checkType(torch.ones(1), "torch.FloatTensor") // false
 */
export function checkType(value: unknown, name: string): boolean {
  return value instanceof Tensor && className(value.dtype) === name;
}

/**
 * The index of the first CUDA tensor's device, or -1. Every tensor is on the CPU, so it is -1.
 * @example torch.getDevice(torch.ones(1), 5) // -1
 */
export function getDevice(...values: unknown[]): number;
export function getDevice(): number {
  return -1;
}
