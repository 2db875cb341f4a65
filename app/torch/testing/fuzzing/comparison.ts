// Runs a case on strided views and on contiguous copies of them, which must agree.
import { isComplex, isFloating } from "../../../protocol/dtype.ts";
import { toArray } from "../../elements/typed-arrays.ts";
import { Tensor, detached } from "../../tensor.ts";
import { withFewestFused } from "../fusion.ts";
import { DEVICE, trace } from "./rng.ts";
import { withTensors } from "./drafts.ts";

// Random arguments earn many warnings.
console.warn = () => {};

/** Layout decides the order of a sum, and so its rounding. These are shares of a result's largest element. */
const TOLERANCES = {
  float64: 1e-7,
  complex128: 1e-7,
  float32: 2e-3,
  complex64: 2e-3,
  float16: 1e-2,
  bfloat16: 5e-2,
};
const FLOAT8_TOLERANCE = 0.3;
/** A larger result is a view that repeats its elements. */
const MOST_COMPARED = 1 << 22;

const toleranceOf = (dtype) => TOLERANCES[dtype] ?? (isFloating(dtype) ? FLOAT8_TOLERANCE : 0);

function differenceOfNumbers(found, wanted, tolerance) {
  if (found.length !== wanted.length) return `${found.length} elements for ${wanted.length}`;
  let allowed;
  for (let index = 0; index < wanted.length; index++) {
    const [a, b] = [found[index], wanted[index]];
    if (a === b || (a !== a && b !== b)) continue;
    allowed ??=
      tolerance &&
      tolerance * wanted.reduce((most, x) => (Number.isFinite(x) ? Math.max(most, Math.abs(x)) : most), 1);
    if (!(tolerance > 0 && Math.abs(a - b) <= allowed)) return `${a} for ${b} at element ${index}`;
  }
  return undefined;
}

/** A tolerance of 0 asks for the same values, whatever their type. */
export function differenceOf(found, wanted, tolerance) {
  if (wanted instanceof Tensor) {
    const [a, b] = [found, wanted].map((each) => `${each?.dtype}[${each?.sizes}]`);
    if (a !== b) return `${a} for ${b}`;
    if (wanted.numel() > MOST_COMPARED) return undefined;
    const isExact = tolerance === 0 || (!isFloating(wanted.dtype) && !isComplex(wanted.dtype));
    const values = [found, wanted].map((each) => toArray(detached(each)));
    return differenceOfNumbers(...values, isExact ? 0 : Math.max(tolerance, toleranceOf(wanted.dtype)));
  }
  if (ArrayBuffer.isView(wanted)) return differenceOfNumbers(found, wanted, tolerance);
  if (typeof wanted !== "object" || wanted === null)
    return differenceOfNumbers([found], [wanted], typeof wanted === "number" ? tolerance : 0);
  for (const key of Object.keys({ ...found, ...wanted })) {
    const difference = differenceOf(found?.[key], wanted[key], tolerance);
    if (difference) return `${difference} of [${key}]`;
  }
  return undefined;
}

/** What JavaScript says of a slip in our own code, which is no way to refuse an argument. */
const SLIP =
  /Cannot read prop|is not a function|is not iterable|Invalid (typed )?array length|Cannot mix BigInt/;

/** LAPACK, Torch7's own convolutions and its alias tables. */
const CPU_ONLY =
  /has no (cholesky|pivotedCholesky|lu\w+|solveTriangular|svd|\w+Eigen|leastSquares|\w+Reflectors|correlate|aliasTable) kernel;/;

function isOnCpu(value) {
  if (value instanceof Tensor) return value.memory.device === "cpu";
  return Array.isArray(value) && value.some(isOnCpu);
}

const describeCase = (name, args) =>
  `${name} ${JSON.stringify(args, (_, value) => (typeof value === "bigint" || (typeof value === "number" && !Number.isFinite(value)) ? String(value) : value))}`;

/** Runs a case with every step deferred, and with none. The values and the errors must be the same. */
export function checkFusion(name, args, run) {
  trace(() => describeCase(name, args));
  const [found, wanted] = [1, Infinity].map((fewest) => {
    const given = withTensors(args, (draft) => draft.strided());
    try {
      return { result: withFewestFused(fewest, () => run(given)) };
    } catch (error) {
      return { error: error.message };
    }
  });
  if (/: out of memory: [\d.]+ GiB more/.test(wanted.error)) return false;
  const difference = differenceOf(found, wanted, 0);
  if (difference) throw new Error(`${describeCase(name, args)}, fused: ${difference}`);
  return !wanted.error;
}

/**
 * Gives whether `run` accepted the arguments. `run` is also told which of the two turns it is. With `isCompared` off,
 * it only has to survive.
 */
export async function checkCase(name, args, run, { isCompared = true } = {}) {
  const describe = () => describeCase(name, args);
  trace(describe);
  let tolerance = TOLERANCES.float64;
  let hasTensors = false;
  const outcomeOn = async (layout) => {
    const given = withTensors(args, (draft) => {
      tolerance = Math.max(tolerance, toleranceOf(draft.dtype));
      hasTensors = true;
      return draft[layout]();
    });
    try {
      return { result: await run(given, layout) };
    } catch (error) {
      if (SLIP.test(error.message)) throw new Error(`${describe()} slipped`, { cause: error });
      return { error };
    }
  };
  const found = await outcomeOn("strided");
  if (CPU_ONLY.test(found.error?.message)) return true;
  if (DEVICE !== "cpu" && /^(cpu|type) /.test(name)) return true;
  // With no gradients there is no device to follow, and PyTorch gives a 0 on the CPU too.
  if (name.startsWith("clipGradNorm_") && found.result?.[0]?.item?.() === 0) hasTensors = false;
  if (DEVICE !== "cpu" && hasTensors && !args.device && isOnCpu(found.result))
    throw new Error(`${describe()}: a result is on the CPU`);
  if (!isCompared) return !found.error;
  const wanted = await outcomeOn("contiguous");
  if (found.error && wanted.error) return false;
  // A result of more than half of memory, as from `diag` of a long vector, fits only once.
  if (/: out of memory: [\d.]+ GiB more/.test(wanted.error?.message)) return false;
  const difference =
    found.error || wanted.error
      ? `only ${found.error ? "the views" : "the copies"} were refused: ${(found.error ?? wanted.error).message}`
      : differenceOf(found.result, wanted.result, tolerance);
  if (difference) throw new Error(`${describe()}: ${difference}`);
  return true;
}
