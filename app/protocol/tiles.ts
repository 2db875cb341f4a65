/** The most elements that one tile may hold. */
export const MAX_TILE_ELEMENTS = 1 << 20;

/**
 * A view's elements in row-major order, each exact. int64 and uint64 come as big integers, a complex element as
 * two numbers (real, then imaginary), and every other type as one number, with bool as 0 or 1.
 */
export type TileValues = Float64Array | BigInt64Array | BigUint64Array;

/** What the addon runs on, and how much it holds for the whole process. */
export interface EngineStatus {
  /** The processor family that OpenBLAS chose its kernels for, such as "Haswell". */
  readonly blasKernel: string;
  /** The vector instruction set of Kindling's own kernels, such as "AVX2". */
  readonly instructionSet: string;
  readonly tensorBytes: number;
  /** Those on GPUs, which are not among the others. */
  readonly deviceBytes: number;
}
