import { createRequire } from "node:module";
import { markAsUntransferable } from "node:worker_threads";

/** Keeps a storage alive until it is itself collected. */
export type Owner = object;

/** As in native/system/memory_limits.h. */
interface MemoryLimit {
  readonly source: string;
  readonly bytes: number;
  readonly used: number;
}

export interface Pressure {
  /** How much more can be written before the process is in danger of being ended. It may be negative. */
  readonly margin: number;
  /** Such as "the 2.00 GiB that the machine has". */
  readonly limit: string;
  /** What this process has written, tensors or not. */
  readonly privateBytes: number;
}

export interface DeviceProperties {
  readonly name: string;
  /** The two parts of the compute capability. */
  readonly major: number;
  readonly minor: number;
  /** In bytes. */
  readonly totalMemory: number;
  /** In bytes a second, at most. */
  readonly memoryBandwidth: number;
}

interface Cuda {
  /** Gives the number of devices. The folders are one to a line, and an empty one stands for the system's search. */
  readonly load: (folders: string) => number;
  readonly properties: (index: number) => DeviceProperties;
  readonly allocate: () => Owner;
  /** Without an index, these two take every GPU that is in use. */
  readonly liveBytes: (index?: number) => number;
  readonly synchronize: (index?: number) => void;
  readonly emptyCaches: () => void;
}

/**
 * What native/binding exports. Unless a function declares them, its arguments travel in `words`: see call.ts.
 */
interface Addon {
  readonly words: Float64Array;
  readonly routines: Readonly<Record<string, (attachment?: ArrayBufferView) => void>>;
  readonly elementwiseKernels: readonly string[];
  readonly reductionKernels: readonly string[];
  readonly samplingKernels: readonly string[];
  readonly instructionSets: readonly string[];
  readonly blasKernel: string;
  readonly isSanitized: boolean;
  readonly cuda: Cuda;

  readonly allocate: () => Owner;
  readonly mapFile: (name?: ArrayBufferView) => Owner;
  readonly address: () => number;
  readonly deviceIndex: () => number;
  readonly separate: () => Owner;
  readonly open: () => Owner;
  readonly version: () => number | undefined;
  readonly heldVersion: () => number;
  readonly publishedBytes: () => number | undefined;
  readonly publish: () => number;
  readonly byteLength: () => number;
  readonly resize: () => void;
  readonly liveBytes: () => number;

  readonly claimMemory: (bytes: number) => void;
  readonly lastSeenHeadroom: () => number;
  readonly measurePressure: () => Pressure;
  /** From the files under a folder, which is "" outside tests. */
  readonly readMemoryLimits: (root: string) => MemoryLimit[];

  readonly readFloating: () => void;
  readonly runSmallKernel: () => void;

  readonly readTile: () => Promise<ArrayBuffer>;
  /** Each replies with the scan's id. */
  readonly scans: Readonly<Record<string, (attachment?: ArrayBufferView) => Promise<unknown>>>;
  readonly cancelScan: () => void;
  readonly scanProgress: () => number;

  readonly watchStopFlag: (flags: Int32Array) => void;
  readonly watchHeapLimit: (flags: Int32Array) => void;
  readonly restoreHeapLimit: () => void;
  readonly catchFatalAllocations: () => void;
  readonly recordCrashes: (path: string) => void;
  readonly getThreads: () => number;
  readonly setThreads: (count: number) => void;
  readonly getInstructionSet: () => string;
  readonly setInstructionSet: (name: string) => void;
}

export const addon = createRequire(import.meta.url)("#addon") as Addon;

// The addon keeps its address.
markAsUntransferable(addon.words.buffer);

/** The kind of a native failure: "range", "type", "memory", "budget", "file", "device", "stopped" or "STORAGE_GONE". */
export function faultOf(error: unknown): unknown {
  return error instanceof Error && "code" in error ? error.code : undefined;
}
