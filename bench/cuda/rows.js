// What is timed on a GPU. `given(...sizes)` is the same float32 noise in both languages.

/**
 * @typedef {object} Row
 * @property {string} name
 * @property {Record<string, string>} inputs an expression for each, in order
 * @property {string} kindling
 * @property {string} [pytorch] if it is written otherwise
 * @property {number} [bytes] the fewest that it must move, where memory is its limit
 */

const LONG = 2 ** 28;
const vectors = (names = "abc") => Object.fromEntries([...names].map((name) => [name, `given(${LONG})`]));
const matrix = { a: "given(16384, 16384)" };

/** @type {(dtype: string) => Row} */
const matmul = (dtype) => ({
  name: `matmul 8192, ${dtype}`,
  inputs: { a: `given(8192, 8192).to(torch.${dtype})`, b: `given(8192, 8192).to(torch.${dtype})` },
  kindling: "a @ b",
});

const step = "step(model, optimizer, x, y)";

/** @type {Row[]} */
export const rows = [
  ...["float32", "bfloat16", "float16", "float64"].map(matmul),
  {
    name: "fused a .* b + c * 2, 2^28",
    inputs: vectors(),
    kindling: "a .* b + c * 2",
    pytorch: "a * b + c * 2",
    bytes: 16 * LONG,
  },
  { name: "add, 2^28", inputs: vectors("ab"), kindling: "a + b", bytes: 12 * LONG },
  {
    name: "add, 2^28, bfloat16",
    inputs: { a: `given(${LONG}).bfloat16()` },
    kindling: "a + 1",
    bytes: 4 * LONG,
  },
  { name: "gelu, 2^28", inputs: vectors("a"), kindling: "F.gelu(a)", bytes: 8 * LONG },
  { name: "add a row, 16384²", inputs: { ...matrix, b: "given(16384)" }, kindling: "a + b", bytes: 8 * LONG },
  { name: "transpose, 16384²", inputs: matrix, kindling: "a.t().contiguous()", bytes: 8 * LONG },
  { name: "sum, 2^28", inputs: { a: `given(${LONG}).abs()` }, kindling: "a.sum()", bytes: 4 * LONG },
  { name: "sum of columns, 16384²", inputs: matrix, kindling: "a.sum(0)", bytes: 4 * LONG },
  {
    name: "softmax, 65536 × 4096",
    inputs: { a: "given(65536, 4096)" },
    kindling: "a.softmax(-1)",
    bytes: 8 * LONG,
  },
  {
    name: "layerNorm, 262144 × 1024",
    inputs: { a: "given(262144, 1024)" },
    kindling: "F.layerNorm(a, [1024])",
    pytorch: "F.layer_norm(a, [1024])",
    bytes: 8 * LONG,
  },
  {
    name: "randn, 2^28",
    inputs: vectors("a"),
    kindling: "torch.randnLike(a)",
    pytorch: "torch.randn_like(a)",
    bytes: 4 * LONG,
  },
  { name: "cumsum, 2^24", inputs: { a: "given(2 ** 24).abs()" }, kindling: "a.cumsum(0)" },
  { name: "sort, 2^24", inputs: { a: "given(2 ** 24)" }, kindling: "a.sort().values" },
  {
    name: "conv2d 3 × 3, 64 × 128 × 56²",
    inputs: { x: "given(64, 128, 56, 56)", w: "given(128, 128, 3, 3)" },
    kindling: "F.conv2d(x, w)",
  },
  { name: "add, 1,000", inputs: { a: "given(1000)" }, kindling: "a + a" },
  { name: "to the card, 1 GiB", inputs: { a: `given(${LONG}).cpu()` }, kindling: "a.cuda()" },
  { name: "from the card, 1 GiB", inputs: vectors("a"), kindling: "a.cpu()" },
  {
    name: "a transformer's training step",
    inputs: {
      model:
        "filled(nn.Sequential(nn.Embedding(8192, 768), block(), block(), block(), block(), nn.Linear(768, 8192)))",
      optimizer: "adam(model)",
      x: "labels(8192, 16, 512)",
      y: "labels(8192, 16 * 512)",
    },
    kindling: step,
  },
  {
    name: "a convolutional network's training step",
    inputs: {
      model:
        "filled(nn.Sequential(stage(3, 64), stage(64, 128), stage(128, 256), nn.Flatten(), nn.Linear(16384, 10)))",
      optimizer: "adam(model)",
      x: "given(128, 3, 64, 64)",
      y: "labels(10, 128)",
    },
    kindling: step,
  },
];
