// The rows of the benchmark. Adding one here is all that it takes.
import { float32, float64, indices, tracked } from "./inputs.js";
import { programs } from "./programs/rows.js";

/** @typedef {"kindling" | "pytorch" | "numpy" | "numexpr"} Contender */

/**
 * The same values for every contender: standard normal ones, or with `below`, whole numbers from 0. With `file`, an
 * extension, the expression gets the path of such a file, and otherwise a tensor, which may be `tracked`.
 * @typedef {{ dtype: string, shape: number[], below?: number, tracked?: boolean, file?: string }} Input
 */

/**
 * @typedef {object} Row
 * @property {string} name
 * @property {Record<string, Input>} inputs by the names that the expressions use
 * @property {{ kindling: string, pytorch?: string, numpy?: string, numexpr?: string }} expressions as a user of each would write it
 * @property {{ field: string, entry: string }} [program] a function in programs/, by its name in Kindling. It is given
 *   the inputs, and what it returns is `run` to the expressions.
 * @property {string} [check] what to compare of `result`, where that may rightly differ, in words that all can read
 * @property {number} [warmSeconds] for a step of many operations, which V8 takes longer to compile
 * @property {number} [memoryTarget] the most by which one run may raise our peak memory, in sizes of its result. Only
 *   the first row of a section can have one.
 */

/** @type {(name: string, inputs: Row["inputs"], kindling: string, pytorch?: string, numpy?: string, numexpr?: string) => Row} */
const row = (name, inputs, kindling, pytorch, numpy, numexpr) => ({
  name,
  inputs,
  expressions: { kindling, pytorch, numpy, numexpr },
});

/** @type {(name: string, inputs: Row["inputs"], text: string) => Row} Arithmetic that all four write alike, bar `.*`. */
function arithmetic(name, inputs, text) {
  const python = text.replaceAll(".*", "*");
  return row(name, inputs, text, python, python, `ne.evaluate("${python}", inputs)`);
}

/** @type {(input: Input) => Record<string, Input>} */
const pair = (input) => ({ a: input, b: input });

const M = 2 ** 20;
const SQUARE = { a: float32(4096, 4096) };
const FUSED = "a .* b + c * 2 - a / 3";

const headline = [
  row("matmul 2048", pair(float32(2048, 2048)), "a * b", "a @ b", "a @ b"),
  row("matmul 1024, float64", pair(float64(1024, 1024)), "a * b", "a @ b", "a @ b"),
  row("256 products of 64x64", pair(float32(256, 64, 64)), "a.matmul(b)", "a @ b", "a @ b"),
  row(
    "solve 1024 by 1024, float64",
    pair(float64(1024, 1024)),
    "torch.linalg.solve(a, b)",
    "torch.linalg.solve(a, b)",
    "np.linalg.solve(a, b)",
  ),
  arithmetic("a + b, 16M", pair(float32(16 * M)), "a + b"),
  arithmetic(`${FUSED}, 16M`, { ...pair(float32(16 * M)), c: float32(16 * M) }, FUSED),
  row("exp, 2M", { a: float32(2 * M) }, "a.exp()", "a.exp()", "np.exp(a)", 'ne.evaluate("exp(a)", inputs)'),
  row("sum, 4096x4096", SQUARE, "a.sum()", "a.sum()", "a.sum()"),
  row("column sums, 4096x4096", SQUARE, "a.sum(0)", "a.sum(0)", "a.sum(0)"),
  row("transposed copy, 4096x4096", SQUARE, "a.t().contiguous()", "a.t().contiguous()", "a.T.copy()"),
  row("masked select, 16M", { a: float32(16 * M) }, "a[a > 0]", "a[a > 0]", "a[a > 0]"),
  row("softmax, 2048x2048", { a: float32(2048, 2048) }, "a.softmax(1)", "a.softmax(1)"),
  {
    ...row("argsort, 2M", { a: float32(2 * M) }, "a.argsort()", "a.argsort()", "a.argsort()"),
    check: "a[result]",
  },
  {
    ...row(
      "randn, 2M",
      {},
      `torch.randn(${2 * M}, "float32")`,
      `torch.randn(${2 * M})`,
      `generator.standard_normal(${2 * M}, np.float32)`,
    ),
    check: "((result ** 4).mean() * 5).round()",
  },
  row("4x4 add", pair(float32(4, 4)), "a + b", "a + b", "a + b"),
  row("slice view", { a: float32(64, 64) }, "a[1:9]", "a[1:9]", "a[1:9]"),
  row("element read", { a: float32(64, 64) }, "a[3, 5]", "a[3, 5].item()", "a[3, 5]"),
  {
    ...row(
      "784-256-10 network, batch 128, forward and backward",
      {
        x: float32(128, 784),
        y: indices(10, 128),
        w: tracked(256, 784),
        b: tracked(256),
        v: tracked(10, 256),
        c: tracked(10),
      },
      "torch.autograd.grad(F.crossEntropy(F.linear(F.linear(x, w, b).relu(), v, c) / 500, y), [w, b, v, c])",
      "torch.autograd.grad(F.cross_entropy(F.linear(F.linear(x, w, b).relu(), v, c) / 500, y), [w, b, v, c])",
    ),
    warmSeconds: 3,
    check: "torch.cat([result[0].flatten(), result[1].flatten() / 100])",
  },
  {
    ...row(
      "conv2d 32x16x32x32 by 32x16x3x3, forward and backward",
      { x: tracked(32, 16, 32, 32), w: tracked(32, 16, 3, 3), g: float32(32, 32, 30, 30) },
      "torch.autograd.grad(F.conv2d(x, w), [x, w], g)",
      "torch.autograd.grad(F.conv2d(x, w), [x, w], g)",
    ),
    warmSeconds: 3,
    check: "torch.cat([result[0].flatten(), result[1].flatten() / 100])",
  },
];

const general = [
  arithmetic("a + b, 16M, float64", pair(float64(16 * M)), "a + b"),
  row(
    "exp, 2M, float64",
    { a: float64(2 * M) },
    "a.exp()",
    "a.exp()",
    "np.exp(a)",
    'ne.evaluate("exp(a)", inputs)',
  ),
  row("strided add, 8M", pair(float32(16 * M)), "a[::2] + b[::2]", "a[::2] + b[::2]", "a[::2] + b[::2]"),
  row("a + b.t(), 2048x2048", pair(float32(2048, 2048)), "a + b.t()", "a + b.t()", "a + b.T"),
  arithmetic(
    "(a - row) / column, 4096x4096",
    { ...SQUARE, row: float32(4096), column: float32(4096, 1) },
    "(a - row) / column",
  ),
  arithmetic(
    "[N, 3, 3] + [N, 1, 3], N = 512K",
    { a: float32(M / 2, 3, 3), b: float32(M / 2, 1, 3) },
    "a + b",
  ),
  arithmetic("a + b, 16M, int64", pair(indices(1000, 16 * M)), "a + b"),
  row("a ** 1.7, 2M", { a: float32(2 * M) }, "a.abs() ** 1.7", "a.abs() ** 1.7", "abs(a) ** 1.7"),
  row("row sums, 4096x4096", SQUARE, "a.sum(1)", "a.sum(1)", "a.sum(1)"),
  row("sums of the middle of 256x256x256", { a: float32(256, 256, 256) }, "a.sum(1)", "a.sum(1)", "a.sum(1)"),
  row("sums of 1M rows of 4", { a: float32(M, 4) }, "a.sum(1)", "a.sum(1)", "a.sum(1)"),
  row("column maxima, 4096x4096", SQUARE, "a.amax(0)", "a.amax(0)", "a.max(0)"),
  row("row argmax, 4096x4096", SQUARE, "a.argmax(1)", "a.argmax(1)", "a.argmax(1)"),
  row(
    "gather, 2048x2048",
    { a: float32(2048, 2048), i: indices(2048, 2048, 2048) },
    "a.gather(1, i)",
    "a.gather(1, i)",
    "np.take_along_axis(a, i, 1)",
  ),
  row(
    "16K rows of 50000x256",
    { a: float32(50_000, 256), i: indices(50_000, 16_384) },
    "a[i]",
    "a[i]",
    "a[i]",
  ),
  row("cumsum of rows, 4096x4096", SQUARE, "a.cumsum(1)", "a.cumsum(1)", "a.cumsum(1)"),
  row(
    "row products, 4096x4096",
    SQUARE,
    "(1 + a / 100).prod(1)",
    "(1 + a / 100).prod(1)",
    "(1 + a / 100).prod(1)",
  ),
  row(
    "cumprod of rows, 65536x64",
    { a: float32(65_536, 64) },
    "a.cumprod(1)",
    "a.cumprod(1)",
    "a.cumprod(1)",
  ),
  row(
    "histc, 4M",
    { a: indices(100, 4 * M) },
    "a.float().histc(100, 0, 100)",
    "a.float().histc(100, 0, 100)",
  ),
  {
    ...row(
      "randint, 2M",
      {},
      `torch.randint(0, 1000, [${2 * M}])`,
      `torch.randint(0, 1000, [${2 * M}])`,
      `generator.integers(0, 1000, ${2 * M})`,
    ),
    check: "(result < 1000).sum()",
  },
  row("addcmul, 4M", pair(float32(4 * M)), "a.addcmul(a, b, { value: 2 })", "a.addcmul(a, b, value=2)"),
  row("a + b, 4M, float16", pair({ dtype: "float16", shape: [4 * M] }), "a + b", "a + b", "a + b"),
  row("sums of 256K rows of 16", { a: float32(M / 4, 16) }, "a.sum(1)", "a.sum(1)", "a.sum(1)"),
  row("argmin of 256K rows of 10", { a: float32(M / 4, 10) }, "a.argmin(1)", "a.argmin(1)", "a.argmin(1)"),
  row("128x784 by 784x256", { a: float32(128, 784), b: float32(784, 256) }, "a @ b", "a @ b", "a @ b"),
  row("to float16, 16M", { a: float32(16 * M) }, "a.half()", "a.half()", "a.astype(np.float16)"),
  row(
    "from float16, 16M",
    { a: { dtype: "float16", shape: [16 * M] } },
    "a.float()",
    "a.float()",
    "a.astype(np.float32)",
  ),
];

const sizes = ["a + b", "a .* b + a"].flatMap((text) =>
  [1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8].map((count) =>
    arithmetic(`${text}, ${count.toLocaleString("en")}`, pair(float32(count)), text),
  ),
);

const gigabyte = float32(256 * M);
const files = [
  {
    ...row(
      "load, 100 MB .csv",
      { path: { ...float64(500_000, 10), file: "csv" } },
      "torch.load(path)",
      "torch.from_numpy(np.loadtxt(path, delimiter=','))",
      "np.loadtxt(path, delimiter=',')",
    ),
    memoryTarget: 3,
  },
  row(
    "load and sum, 1 GB .npy",
    { path: { ...gigabyte, file: "npy" } },
    "torch.load(path).sum()",
    "torch.from_numpy(np.load(path, mmap_mode='c')).sum()",
    "np.load(path, mmap_mode='r').sum()",
  ),
  row(
    "load and sum, 1 GB .safetensors",
    { path: { ...gigabyte, file: "safetensors" } },
    "torch.load(path).a.sum()",
    "load_file(path)['a'].sum()",
    "load_file(path)['a'].sum()",
  ),
];

/** @type {(file: string, ...shape: number[]) => Row["inputs"]} A camera's noisy counts. */
const counts = (file, ...shape) => ({ path: { dtype: "uint16", shape, below: 1000, file } });

/** @type {(title: string, file: string, kindling: string, numpy: string) => Row} */
const fullPass = (title, file, kindling, numpy) => ({
  ...row(
    `sums of frames, 512 MB ${title}`,
    counts(file, 256, 1024, 1024),
    `${kindling}.sum([1, 2])`,
    undefined,
    `${numpy}.sum((1, 2), np.int64)`,
  ),
  // The squares of whole sums are too large to add exactly.
  check: "result % 65536",
});

/** @type {(type: string) => Row} */
const quantised = (type) =>
  row(
    `row maxima, 128M weights of GGUF's ${type}`,
    { path: { ...float32(32_768, 4096), file: `${type.toLowerCase()}.gguf` } },
    "torch.load(path).a.amax(1)",
    undefined,
    "[gguf.dequantize(each.data, each.tensor_type).max(1) for each in gguf.GGUFReader(path).tensors][0]",
  );

// Each run opens its file afresh. NumPy's column is the format's own library.
const encoded = [
  {
    ...row(
      "open and read one frame, 64 GiB gzip HDF5",
      counts("repeated.h5", 8192, 2048, 2048),
      "torch.load(path).a[5000].clone()",
      undefined,
      "h5py.File(path)['a'][5000]",
    ),
    // With the 100 MB that the process starts at, this is 400 MB.
    memoryTarget: 35,
  },
  ...["gzip", "LZF", "bitshuffle"].map((filter) =>
    fullPass(`${filter} HDF5`, `${filter.toLowerCase()}.h5`, "torch.load(path).a", "h5py.File(path)['a'][:]"),
  ),
  ...["zstd", "blosc"].map((codec) =>
    fullPass(`${codec} Zarr`, `${codec}.zarr`, "torch.load(path)", "zarr.open(path)[:]"),
  ),
  fullPass("deflated .npz", "npz", "torch.load(path).a", "np.load(path)['a']"),
  ...["Q8_0", "Q4_K"].map(quantised),
];

/**
 * Each is a table of the report, with its own means. Its floor is the least that a row's fastest peer may take, over
 * our time.
 */
export const sections = [
  { title: "Whole programs", floor: 0.9, rows: programs },
  { title: "Common work", floor: 0.8, rows: headline },
  { title: "Other types and layouts", floor: 0.7, rows: general },
  { title: "Sizes", floor: 0.7, rows: sizes },
  { title: "Files", floor: 0.7, rows: files },
  { title: "Compressed and quantised files", floor: 1, rows: encoded },
];

const whenBusy = ["heat", "lowRank", "logisticRegression", "edges", "perceptronEpoch"];

/** Its ceiling is the most that our default threads may take, over the time of one thread. */
export const busySection = {
  title: "A busy machine",
  ceiling: 1.3,
  rows: programs.filter(({ program }) => program && whenBusy.includes(program.entry)),
};
