// Finds the GPUs, and opens each at its first use. A buffer belongs to a device, so `allocate` must be told which, and
// an operation gives that of its inputs. native/cuda defines entries under the CPU's names, so TypeScript makes the
// same calls on every device, and an entry that a GPU lacks is an error. NVIDIA's libraries are loaded at first use,
// and the build needs none of them.
import { deviceAt, type Device } from "../../protocol/device.ts";
import { addon, faultOf } from "../native/addon.ts";
import { libraryFolders } from "./libraries.ts";
import { disagreementOn } from "./self-check.ts";

let found: { count: number; whyNone: string } | undefined;

/** Devices that have passed their check, by index. */
const opened: (Device | undefined)[] = [];

function find(): NonNullable<typeof found> {
  try {
    return (found ??= { count: addon.cuda.load(libraryFolders().join("\n")), whyNone: "there is no GPU" });
  } catch (error) {
    if (faultOf(error) !== "device") throw error;
    return (found = { count: 0, whyNone: (error as Error).message });
  }
}

export function countDevices(): number {
  return find().count;
}

/** "cuda" is the first GPU, and a number is a GPU's index. */
export function deviceNamed(name: unknown): Device | undefined {
  if (name === "cpu") return name;
  if (typeof name === "number") return deviceNamed(`cuda:${name}`);
  const match = typeof name === "string" ? /^cuda(?::(\d{1,9}))?$/.exec(name) : null;
  return match ? deviceAt(Number(match[1] ?? 0)) : undefined;
}

export function checkIsThere(index: number): void {
  const { count, whyNone } = find();
  if (count === 0) throw new Error(`CUDA is not available: ${whyNone}`);
  if (index >= count)
    throw new RangeError(`there is no ${deviceAt(index)}; the last GPU is ${deviceAt(count - 1)}`);
}

/** A GPU that is ready for tensors. */
export function openDevice(index: number): Device {
  const known = opened[index];
  if (known) return known;
  checkIsThere(index);
  const device = deviceAt(index);
  const disagreement = disagreementOn(device);
  if (disagreement === undefined) return (opened[index] = device);
  throw new Error(
    `${device} (${addon.cuda.properties(index).name}) is not used, because it disagrees with the CPU: ${disagreement}`,
  );
}
