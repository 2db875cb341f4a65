// The functions under `torch.cuda`. A device is given by its name or its index, and is the first GPU by default.
import { indexOfDevice } from "../../protocol/device.ts";
import { naming } from "../declaration/naming.ts";
import { addon, type DeviceProperties } from "../native/addon.ts";
import { call } from "../native/call.ts";
import { collectGarbage } from "../native/collector.ts";
import { defaultGenerator } from "../random/generator.ts";
import { describe } from "../tensor.ts";
import { checkIsThere, countDevices, deviceNamed } from "./devices.ts";

/** Waits for the work of one GPU, or of all. Going through `call` gives a stop its usual error. */
function waitFor(index?: number): void {
  call().run(() => addon.cuda.synchronize(index));
}

function onGpu<Result>(caller: string, given: unknown, body: (index: number) => Result): Result {
  return naming(caller, () => {
    const device = deviceNamed(given ?? "cuda");
    if (device === undefined || device === "cpu")
      throw new TypeError(`expected a GPU's index, or a name such as "cuda:0", but got ${describe(given)}`);
    checkIsThere(indexOfDevice(device));
    return body(indexOfDevice(device));
  });
}

/**
 * Whether there is a GPU, with the libraries that it needs. If not, `x.cuda()` says what is missing.
 * @example const device = torch.cuda.isAvailable() ? "cuda" : "cpu"; torch.ones(2, { device }).sum() // 2
 */
export function isAvailable(): boolean {
  return countDevices() > 0;
}

/**
 * The number of GPUs.
 * @example torch.cuda.deviceCount() > 0 == torch.cuda.isAvailable() // true
 */
export function deviceCount(): number {
  return countDevices();
}

/** Waits until a GPU has done the work that it was given. Reading a value waits by itself, so this is for timing. */
export function synchronize(device?: string | number): void {
  onGpu("synchronize", device, waitFor);
}

/** A GPU's name, such as "NVIDIA H100 80GB HBM3". */
export function getDeviceName(device?: string | number): string {
  return onGpu("getDeviceName", device, (index) => addon.cuda.properties(index).name);
}

/** A GPU's `name`, its compute capability as `major` and `minor`, its `totalMemory` in bytes, and its `memoryBandwidth` in bytes a second. */
export function getDeviceProperties(device?: string | number): DeviceProperties {
  return onGpu("getDeviceProperties", device, addon.cuda.properties);
}

/** The bytes that tensors hold on a GPU, those of other notebooks too. This notebook's garbage is collected first. */
export function memoryAllocated(device?: string | number): number {
  collectGarbage();
  return onGpu("memoryAllocated", device, addon.cuda.liveBytes);
}

/** Lets other programs have the GPU memory that no tensor holds. A notebook does so by itself when it falls idle. */
export function emptyCache(): void {
  collectGarbage();
  waitFor();
  addon.cuda.emptyCaches();
}

/** `torch.manualSeed`, since one generator serves every device. It needs no GPU. */
export function manualSeed(value: number | bigint): void {
  defaultGenerator.manualSeed(value);
}

/** The same as `torch.cuda.manualSeed`. */
export function manualSeedAll(value: number | bigint): void {
  manualSeed(value);
}
