import { createRequire } from "node:module";

/** Keeps a storage alive until it is itself collected. */
export type Owner = object;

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

  readonly allocate: () => Owner;
  readonly mapFile: (name?: ArrayBufferView) => Owner;
  readonly address: () => number;
  readonly separate: () => Owner;
  readonly open: () => Owner;
  readonly version: () => number | undefined;
  readonly heldVersion: () => number;
  readonly publishedBytes: () => number | undefined;
  readonly publish: () => number;
  readonly byteLength: () => number;
  readonly resize: () => void;
  readonly liveBytes: () => number;

  readonly readFloating: () => void;
  readonly runSmallKernel: () => void;

  readonly readTile: (attachment?: ArrayBufferView) => Promise<void>;
  /** Each replies with the scan's id. */
  readonly scans: Readonly<Record<string, (attachment?: ArrayBufferView) => Promise<unknown>>>;
  readonly cancelScan: () => void;
  readonly scanProgress: () => number;

  readonly watchStopFlag: (flags: Int32Array) => void;
  readonly watchHeapLimit: (flags: Int32Array) => void;
  readonly getThreads: () => number;
  readonly setThreads: (count: number) => void;
  readonly getInstructionSet: () => string;
  readonly setInstructionSet: (name: string) => void;
}

export const addon = createRequire(import.meta.url)("#addon") as Addon;

/** The kind of a native failure: "range", "type", "memory", "file" or "stopped". */
export function faultOf(error: unknown): unknown {
  return error instanceof Error && "code" in error ? error.code : undefined;
}
