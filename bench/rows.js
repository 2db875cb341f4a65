// The rows of the benchmark. Adding one here is all that it takes.

/** @typedef {"kindling" | "pytorch" | "numpy"} Contender */

/**
 * Standard normal values, the same for every contender. With `file`, an extension, the expression gets the path of
 * such a file, and otherwise a tensor.
 * @typedef {{ dtype: string, shape: number[], file?: string }} Input
 */

/**
 * @typedef {object} Row
 * @property {string} name
 * @property {Record<string, Input>} inputs by the names that the expressions use
 * @property {Record<Contender, string>} expressions as a user of each would write it
 * @property {{ peer: Contender, ratio: number }} target the least that the peer's time over ours should be
 * @property {number} [memoryTarget] the most by which one run may raise our peak memory, in sizes of its result
 */

/** @type {(...shape: number[]) => Input} */
const float32 = (...shape) => ({ dtype: "float32", shape });

/** @type {(...shape: number[]) => Input} */
const float64 = (...shape) => ({ dtype: "float64", shape });

const million = 2 ** 20;

/** @type {Row[]} */
export const rows = [
  {
    name: "matmul, float32 2048x2048",
    inputs: { a: float32(2048, 2048), b: float32(2048, 2048) },
    expressions: { kindling: "a * b", pytorch: "a @ b", numpy: "a @ b" },
    target: { peer: "numpy", ratio: 0.9 },
  },
  {
    name: "matmul, float64 1024x1024",
    inputs: { a: float64(1024, 1024), b: float64(1024, 1024) },
    expressions: { kindling: "a * b", pytorch: "a @ b", numpy: "a @ b" },
    target: { peer: "numpy", ratio: 0.9 },
  },
  {
    name: "add, float32 16M",
    inputs: { a: float32(16 * million), b: float32(16 * million) },
    expressions: { kindling: "a + b", pytorch: "a + b", numpy: "a + b" },
    target: { peer: "pytorch", ratio: 1 },
  },
  {
    name: "exp, float32 2M",
    inputs: { a: float32(2 * million) },
    expressions: { kindling: "a.exp()", pytorch: "a.exp()", numpy: "np.exp(a)" },
    target: { peer: "pytorch", ratio: 1 },
  },
  {
    name: "sum, float32 4096x4096",
    inputs: { a: float32(4096, 4096) },
    expressions: { kindling: "a.sum()", pytorch: "a.sum()", numpy: "a.sum()" },
    target: { peer: "pytorch", ratio: 1 },
  },
  {
    name: "load and sum, 1 GB .npy",
    inputs: { path: { ...float32(256 * million), file: "npy" } },
    expressions: {
      kindling: "torch.load(path).sum()",
      pytorch: "torch.from_numpy(np.load(path)).sum()",
      numpy: "np.load(path).sum()",
    },
    target: { peer: "numpy", ratio: 1 },
  },
  {
    name: "load and sum, 1 GB .safetensors",
    inputs: { path: { ...float32(256 * million), file: "safetensors" } },
    expressions: {
      kindling: "torch.load(path).a.sum()",
      pytorch: "load_file(path)['a'].sum()",
      numpy: "load_file(path)['a'].sum()",
    },
    target: { peer: "pytorch", ratio: 1 },
  },
  {
    name: "load, 100 MB .csv",
    inputs: { path: { ...float64(500_000, 10), file: "csv" } },
    expressions: {
      kindling: "torch.load(path)",
      pytorch: "torch.from_numpy(np.loadtxt(path, delimiter=','))",
      numpy: "np.loadtxt(path, delimiter=',')",
    },
    target: { peer: "numpy", ratio: 1 },
    memoryTarget: 3,
  },
];
