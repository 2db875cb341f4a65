import { createRequire } from "node:module";
import { markAsUntransferable } from "node:worker_threads";
import { DTYPES, ELEMENT_BYTES } from "../../protocol/dtype.ts";
import * as scans from "../../protocol/scans.ts";
import { MAX_TILE_ELEMENTS } from "../../protocol/tiles.ts";
import { MAX_RANK } from "../../protocol/view.ts";

/** Keeps a storage alive until it is itself collected. */
export type Owner = object;

/** A function whose arguments travel in `words`, apart from one typed array. entry.ts binds it by its signature. */
export type NativeFunction<Result> = ((attachment?: ArrayBufferView) => Result) & {
  readonly signature?: string;
};

/** An amount of memory past which the system would end the process. */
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
  readonly allocate: NativeFunction<Owner>;
  /** Without an index, these two take every GPU that is in use. */
  readonly liveBytes: (index?: number) => number;
  readonly synchronize: (index?: number) => void;
  readonly emptyCaches: () => void;
}

/** What native/binding exports. */
interface Addon {
  readonly words: Float64Array;
  readonly routines: Readonly<Record<string, NativeFunction<void>>>;
  readonly constants?: Readonly<Partial<Record<string, number>>>;
  readonly elementwiseKernels: readonly string[];
  readonly reductionKernels: readonly string[];
  readonly samplingKernels: readonly string[];
  readonly instructionSets: readonly string[];
  readonly blasKernel: string;
  readonly isSanitized: boolean;
  readonly cuda: Cuda;

  readonly allocate: NativeFunction<Owner>;
  readonly mapFile: NativeFunction<Owner>;
  readonly address: NativeFunction<number>;
  readonly deviceIndex: NativeFunction<number>;
  readonly isEncoded: NativeFunction<boolean>;
  readonly separate: NativeFunction<Owner>;
  readonly open: NativeFunction<Owner>;
  readonly version: NativeFunction<number | undefined>;
  readonly heldVersion: NativeFunction<number>;
  readonly publishedBytes: NativeFunction<number | undefined>;
  readonly publish: NativeFunction<number>;
  readonly byteLength: NativeFunction<number>;
  readonly resize: NativeFunction<void>;
  readonly liveBytes: () => number;

  readonly claimMemory: (bytes: number) => void;
  readonly lastSeenHeadroom: () => number;
  readonly measurePressure: () => Pressure;
  /** From the files under a folder, which is "" outside tests. */
  readonly readMemoryLimits: (root: string) => MemoryLimit[];

  readonly readFloating: NativeFunction<void>;
  readonly runSmallKernel: NativeFunction<void>;

  readonly readTile: NativeFunction<Promise<ArrayBuffer>>;
  /** Each replies with the scan's id. */
  readonly scans: Readonly<Record<string, NativeFunction<Promise<unknown>>>>;
  readonly cancelScan: NativeFunction<void>;
  readonly scanProgress: NativeFunction<number>;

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

export function mismatch(found: string, expected: string): Error {
  return new Error(
    `The addon does not match this code: it has ${found}, where the code expects ${expected}. ` +
      "If the addon is out of date, run `npm run build`.",
  );
}

/** A number that C++ exports with native/loops/constants.h. */
export function constant(name: string): number {
  const value = addon.constants?.[name];
  if (value === undefined) throw mismatch(`no ${name}`, "a constant of that name");
  return value;
}

/** The constants of a C++ enumeration, by their names. */
export function enumeration<Name extends string>(
  group: string,
  names: readonly Name[],
): Record<Name, number> {
  return Object.fromEntries(names.map((name) => [name, constant(`${group}.${name}`)])) as Record<
    Name,
    number
  >;
}

/** The number by which a driver knows one of its kernels. */
export function kernel(family: "elementwise" | "reduction" | "sampling", name: string): number {
  const position = addon[`${family}Kernels`].indexOf(name);
  if (position < 0) throw mismatch(`no ${name}`, `a kernel of that name among the ${family} kernels`);
  return position;
}

// The window needs these too and cannot load the addon, so app/protocol has copies of them.
for (const [name, copy] of Object.entries({
  ...Object.fromEntries(DTYPES.map((dtype) => [`elementBytes.${dtype}`, ELEMENT_BYTES[dtype]])),
  mostDimensions: MAX_RANK,
  mostTileElements: MAX_TILE_ELEMENTS,
  mostHistogramBins: scans.MAX_HISTOGRAM_BINS,
  mostPercentiles: scans.MAX_PERCENTILES,
  "overview.nan": scans.HAS_NAN,
  "overview.positiveInfinity": scans.HAS_POSITIVE_INFINITY,
  "overview.negativeInfinity": scans.HAS_NEGATIVE_INFINITY,
})) {
  if (constant(name) !== copy) throw mismatch(`${name} = ${constant(name)}`, String(copy));
}

/** The kind of a native failure: "range", "type", "memory", "budget", "file", "device", "stopped" or "STORAGE_GONE". */
export function faultOf(error: unknown): unknown {
  return error instanceof Error && "code" in error ? error.code : undefined;
}
