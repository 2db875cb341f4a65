// The whole programs, and their inputs. Each is a function in its field's files, which takes the inputs by name,
// prepares what is not timed, and gives the function that is.
import { float32, float64, indices } from "../inputs.js";

/** @import { Input, Row } from "../rows.js" */

/** A program calls many operations, which V8 takes longer to compile than one. */
const WARM_SECONDS = 0.3;

/**
 * @param {string} field
 * @returns {(entry: string, name: string, inputs: Row["inputs"], options?: Partial<Row>) => Row}
 */
const programsOf = (field) => (entry, name, inputs, options) => ({
  name,
  inputs,
  program: { field, entry },
  expressions: { kindling: "run()", pytorch: "run()", numpy: "run()" },
  warmSeconds: WARM_SECONDS,
  ...options,
});
const [simulation, statistics, signals, weights, inference, training] = [
  "simulation",
  "statistics",
  "signals",
  "weights",
  "inference",
  "training",
].map(programsOf);

const WITHOUT_NUMPY = { expressions: { kindling: "run()", pytorch: "run()" } };
const TRAINED = { ...WITHOUT_NUMPY, check: "result()", warmSeconds: 1.5 };

/** @type {(below: number, ...shape: number[]) => Input} */
const bytes = (below, ...shape) => ({ dtype: "uint8", shape, below });

export const programs = [
  simulation("heat", "heat stencil, 256x256, 50 steps", { start: float32(256, 256) }),
  simulation("nBody", "n-body, 500 bodies, 3 steps", {
    positions: float32(500, 3),
    velocities: float32(500, 3),
    masses: float32(500),
  }),
  simulation("pendulums", "2,000 pendulums, 300 steps", { angles: float32(2000), speeds: float32(2000) }),
  simulation("asianOptions", "Monte Carlo options, 4,000 paths of 250, float64", {
    shocks: float64(4000, 250),
  }),
  simulation("life", "Game of Life, 512x512, 20 steps, uint8", { start: bytes(2, 512, 512) }),

  statistics("kMeans", "k-means by broadcasting, 20,000 x 16, 3 steps", {
    sources: float32(10, 16),
    membership: indices(10, 20_000),
    noise: float32(20_000, 16),
  }),
  statistics("logisticRegression", "logistic regression, 2,000 x 50, 100 steps", {
    x: float32(2000, 50),
    truth: float32(50),
    noise: float32(2000),
  }),
  statistics("formula", "8 curves of log, exp and tanh on 100,000", { x: float32(100_000) }),
  // The sign of an eigenvector is arbitrary.
  statistics(
    "principalComponents",
    "principal components, 5,000 x 100, float64",
    { noise: float64(5000, 100), mixing: float64(100, 100) },
    { check: "result ** 2" },
  ),
  statistics("bootstrap", "bootstrap of a correlation, 1,000 x 1,000", {
    x: float32(1000),
    noise: float32(1000),
    draws: indices(1000, 1000, 1000),
  }),
  statistics("gaussianMixture", "mixture of 4 Gaussians, 20,000 points, 10 steps", {
    noise: float32(20_000),
    membership: indices(4, 20_000),
  }),
  statistics("gaussianProcess", "Gaussian process, 600 points, float64", {
    x: float64(600, 4),
    queries: float64(400, 4),
    noise: float64(600),
  }),

  signals("matchedFilter", "matched filter, 8 channels of 20,000", {
    recording: float32(8, 20_063),
    pulse: float32(64),
  }),
  signals("spectrogram", "spectrogram by matrix product, 160,000 samples", { sound: float32(160_000) }),
  signals("edges", "blur and Sobel edges, 720x1280", { pixels: bytes(256, 720, 1280, 3) }),
  signals("equalise", "histogram equalisation and gamma, 1024x1024", { pixels: bytes(200, 1024, 1024) }),

  // Its figures differ in size by hundreds of times. As logarithms, the small ones are checked as closely as the large.
  weights(
    "change",
    "change between bfloat16 weights, 4 of 1024x1024",
    { base: float32(4, 1024, 1024), update: float32(4, 1024, 1024) },
    { ...WITHOUT_NUMPY, check: "result.log()" },
  ),
  weights("quantise", "error of int8 quantisation, 1024x2048", { weight: float32(1024, 2048) }),
  weights("powerIteration", "power iteration, 1024x1024, 20 steps", {
    weight: float32(1024, 1024),
    start: float32(1024),
  }),
  weights("nearestEmbeddings", "nearest embeddings, 32 in 20,000 x 128", {
    embeddings: float32(20_000, 128),
    tokens: indices(20_000, 32),
  }),
  weights("lowRank", "low rank by SVD, 128x128", {
    left: float32(128, 8),
    right: float32(8, 128),
    noise: float32(128, 128),
  }),

  inference(
    "oneToken",
    "one token through 3 bfloat16 4096x4096 weights",
    {
      token: float32(1, 4096),
      gate: float32(4096, 4096),
      up: float32(4096, 4096),
      down: float32(4096, 4096),
    },
    WITHOUT_NUMPY,
  ),
  inference(
    "transformerBlock",
    "transformer block, 768 wide, 512 tokens",
    {
      x: float32(1, 512, 768),
      qkv: float32(2304, 768),
      mix: float32(768, 768),
      up: float32(3072, 768),
      down: float32(768, 3072),
    },
    WITHOUT_NUMPY,
  ),
  inference(
    "residualStage",
    "residual stage with 1x1 convolutions, 256x56x56",
    {
      x: float32(1, 256, 56, 56),
      narrow: float32(2, 64, 256, 1, 1),
      spatial: float32(2, 64, 64, 3, 3),
      widen: float32(2, 256, 64, 1, 1),
      moments: float32(4, 256),
    },
    WITHOUT_NUMPY,
  ),
  inference("recurrent", "LSTM cell, 128 wide, batch 16, 100 steps", {
    sequence: float32(100, 16, 64),
    entry: float32(512, 64),
    feedback: float32(512, 128),
    bias: float32(512),
  }),

  training(
    "transformerStep",
    "small transformer, AdamW step on 8x64 tokens",
    { text: indices(256, 8, 65), noise: float32(70_000) },
    TRAINED,
  ),
  training(
    "perceptronEpoch",
    "perceptron, 20 steps with momentum",
    { x: float32(1280, 64), labels: indices(10, 1280), noise: float32(70_000) },
    TRAINED,
  ),
  training(
    "convolutionalStep",
    "convolutional network, step on 32 images",
    { images: float32(32, 3, 32, 32), labels: indices(10, 32), noise: float32(70_000) },
    TRAINED,
  ),
];
