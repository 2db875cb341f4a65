// Questions about a value's kind, type and device.
import { indexOfDevice, type Device } from "../../protocol/device.ts";
import { deviceNamed } from "../cuda/devices.ts";
import { Storage } from "../storage.ts";
import { Tensor, describe, deviceAmong } from "../tensor.ts";
import { classNameOf } from "../types/class-names.ts";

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
  return value instanceof Tensor && classNameOf(value) === name;
}

/**
 * The index of the first CUDA tensor's device, or -1.
 * @example torch.getDevice(torch.ones(1), 5) // -1
 */
export function getDevice(...values: unknown[]): number {
  return indexOfDevice(deviceAmong(values));
}

/**
 * A device's name, as `x.device` gives it. It does not check that the device is there.
 * @example torch.device("cuda") // "cuda:0"
 */
export function device(name: string, index?: number): Device {
  const named = deviceNamed(index === undefined || name === "cpu" ? name : `${name}:${index}`);
  if (named) return named;
  throw new TypeError(`device: expected "cpu", "cuda" or a name such as "cuda:0", but got ${describe(name)}`);
}
