// Finds the GPUs, and opens each at its first use. A buffer belongs to a device, so `allocate` must be told which, and
// an operation gives that of its inputs. native/cuda defines entries under the CPU's names, so TypeScript makes the
// same calls on every device, and an entry that a GPU lacks is an error. NVIDIA's libraries are loaded at first use,
// and the build needs none of them.
import { existsSync, readdirSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, dirname, isAbsolute, join, resolve } from "node:path";
import { deviceAt, type Device } from "../../protocol/device.ts";
import { addon, faultOf } from "../native/addon.ts";
import { disagreementOn } from "./self-check.ts";

const SYSTEM_SEARCH = "";

function foldersIn(folder: string): string[] {
  try {
    return readdirSync(folder).map((name) => join(folder, name));
  } catch {
    return [];
  }
}

/** PyTorch's wheels bring the libraries along, so most people who have a GPU have them in a Python environment. */
function inPython(prefix: string): string[] {
  return foldersIn(join(prefix, "lib"))
    .filter((folder) => /python3[^/]*$/.test(folder))
    .flatMap((python) => ["site-packages", "dist-packages"].map((name) => join(python, name, "nvidia")))
    .flatMap((nvidia) => ["cu13", "cuda_nvrtc", "cublas"].map((name) => join(nvidia, name, "lib")));
}

/** Where NVIDIA's libraries may be, in the order in which to try. An empty name stands for the system's own search. */
export function libraryFolders(env = process.env): string[] {
  const listed = (text = ""): string[] => text.split(delimiter).filter(Boolean);
  const toolkits = [env.CUDA_HOME, env.CUDA_PATH, "/usr/local/cuda", "/opt/cuda"].flatMap((root) =>
    root ? join(root, "lib64") : [],
  );
  const pythons = [
    ...listed(env.VIRTUAL_ENV),
    ...listed(env.CONDA_PREFIX),
    ...listed(env.PATH).map(dirname),
    join(homedir(), ".local"),
  ];
  const conda = listed(env.CONDA_PREFIX).map((prefix) => join(prefix, "lib"));
  // A relative entry of PATH would let the working directory supply code.
  const found = [...toolkits, ...conda, ...pythons.flatMap(inPython)].filter(
    (folder) => isAbsolute(folder) && existsSync(folder),
  );
  return [
    ...new Set([...listed(env.KINDLING_CUDA_PATH).map((folder) => resolve(folder)), SYSTEM_SEARCH, ...found]),
  ];
}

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
