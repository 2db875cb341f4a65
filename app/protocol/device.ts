/** Where a storage's elements are kept. */
export type Device = "cpu" | `cuda:${number}`;

/** -1 for the CPU. */
export function indexOfDevice(device: Device): number {
  return device === "cpu" ? -1 : Number(device.slice("cuda:".length));
}

export function deviceAt(index: number): Device {
  return index < 0 ? "cpu" : `cuda:${index}`;
}

/** Ends a description of a tensor. The CPU goes without saying. */
export function onText(device: Device = "cpu"): string {
  return device === "cpu" ? "" : ` on ${device}`;
}
