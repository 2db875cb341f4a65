// Which source files make each page of docs/reference/library/.

/**
 * @typedef {object} Section
 * @property {string} title
 * @property {string[]} files under app/, without the extension
 * @property {string} [namespace] what the files' exports are reached through, if not `torch`. Globals have ""
 * @property {Record<string, string>} [members] the classes and interfaces to list, each with a name for its instance
 */

/** @type {(title: string, ...names: string[]) => Section} */
const operations = (title, ...names) => ({ title, files: names.map((name) => `torch/operations/${name}`) });

/** @type {(title: string, ...names: string[]) => Section} */
const algebra = (title, ...names) => ({ title, files: names.map((name) => `torch/algebra/${name}`) });

/** @type {(title: string, ...names: string[]) => Section} */
const linalg = (title, ...names) => ({
  ...algebra(title, ...names.map((name) => `linalg/${name}`)),
  namespace: "torch.linalg",
});

/** @type {(title: string, ...names: string[]) => Section} */
const functional = (title, ...names) => ({
  title,
  files: names.map((name) => `torch/nn/functional/${name}`),
  namespace: "torch.nn.functional",
});

/** @type {(title: string, ...names: string[]) => Section} */
const layers = (title, ...names) => ({
  title,
  files: names.map((name) => `torch/nn/modules/${name}`),
  namespace: "torch.nn",
});

/** @type {{ name: string, title: string, sections: Section[] }[]} */
export const pages = [
  {
    name: "tensors",
    title: "Tensors and storages",
    sections: [
      { title: "Classes", files: ["torch/classes/built-in"] },
      operations("Creating", "creation", "sequences"),
      {
        title: "Members",
        files: ["torch/tensor", "torch/methods"],
        members: { Tensor: "x", Properties: "x", Members: "x" },
      },
      operations("Converting and filling", "conversion", "complex", "callbacks"),
      operations("Memory layout", "layout"),
      operations("Devices", "devices"),
      {
        title: "CUDA",
        files: ["torch/cuda/functions", "torch/classes/cuda-classes"],
        namespace: "torch.cuda",
      },
      { title: "Labels", files: ["library/label"] },
      { title: "Storages", files: ["torch/storage"], members: { Storage: "storage" } },
      {
        title: "Files",
        files: ["formats/load", "formats/stored-as", "formats/table/format", "formats/torch7/format"],
      },
    ],
  },
  {
    name: "elementwise",
    title: "Element-wise operations",
    sections: [
      operations("Arithmetic", "arithmetic", "division", "ternary"),
      operations("Rounding and limits", "rounding"),
      operations("Exponentials and logarithms", "exponential", "softmax"),
      operations("Trigonometry", "trigonometry"),
      operations("Comparison and logic", "comparison", "logic"),
      operations("Bits", "bitwise"),
    ],
  },
  {
    name: "reductions",
    title: "Reductions and sorting",
    sections: [
      operations("Sums and extremes", "sums", "extremes"),
      operations("Statistics", "statistics", "quantiles", "histograms"),
      operations("Running results", "cumulative"),
      operations("Sorting", "sorting", "distinct"),
    ],
  },
  {
    name: "shapes",
    title: "Shapes and indices",
    sections: [
      operations("Views", "reshaping", "views"),
      operations("Joining and rearranging", "joining", "rearranging", "diagonals"),
      operations("Gathering and scattering", "gathering", "scattering"),
      { title: "Indices", files: ["torch/indexing/items"] },
    ],
  },
  {
    name: "algebra",
    title: "Linear algebra",
    sections: [
      algebra("Products", "products", "added-products", "contractions"),
      algebra("Convolutions", "convolution"),
      algebra("Distances", "distances"),
      linalg("Norms and determinants", "norms", "determinants", "rank", "cross"),
      linalg("Solving", "solving", "least-squares"),
      linalg("Decompositions", "cholesky", "lu", "qr", "eigenvalues", "singular-values"),
      algebra("Working with factors", "cholesky-factors", "reflectors"),
      algebra("Older names", "spellings"),
    ],
  },
  {
    name: "gradients",
    title: "Gradients",
    sections: [
      {
        title: "Tensors",
        files: ["torch/autograd/members", "torch/autograd/backward"],
        members: { GradientMembers: "x" },
      },
      { title: "Recording", files: ["torch/autograd/scopes"] },
      {
        title: "Passes, checks and custom functions",
        files: ["torch/autograd/passes", "torch/autograd/gradcheck", "torch/autograd/custom-function"],
        namespace: "torch.autograd",
        members: { FunctionContext: "context" },
      },
    ],
  },
  {
    name: "modules",
    title: "Neural network modules",
    sections: [
      {
        ...layers("Containers", "containers", "parameter", "parameter-list", "recording"),
        members: {
          List: "list",
          Chain: "sequential",
          ModuleDictionary: "dict",
          ParameterArray: "parameterList",
        },
      },
      { ...layers("Members of a module", "module"), members: { Module: "module" } },
      layers("Linear maps and shapes", "linear", "embedding"),
      layers("Convolution, pooling and resizing", "convolution", "pooling", "upsampling"),
      layers("Normalisation and dropout", "normalization", "dropout"),
      layers("Attention", "attention", "transformer"),
      layers("Activations", "activations"),
      layers("Losses", "losses"),
      { title: "First values", files: ["torch/nn/init"], namespace: "torch.nn.init" },
    ],
  },
  {
    name: "functional",
    title: "Neural network functions",
    sections: [
      // In the order of a network, from its layers to its loss.
      functional("Linear maps", "linear"),
      functional("Convolution and padding", "convolution", "padding"),
      functional("Pooling and resizing", "pooling", "interpolation"),
      functional("Embeddings and attention", "embedding", "attention"),
      functional("Activations", "rectifiers", "gates", "softmax"),
      functional("Normalisation and dropout", "normalization", "directions", "dropout"),
      functional("Losses", "class-losses", "regression-losses", "probability-losses"),
    ],
  },
  {
    name: "optimizers",
    title: "Optimisers",
    sections: [
      { title: "Classes", files: ["torch/optim/index"], namespace: "torch.optim" },
      { title: "Members", files: ["torch/optim/optimizer"], members: { Optimizer: "optimizer" } },
      {
        title: "Schedules",
        files: ["torch/optim/schedules", "torch/optim/scheduler"],
        namespace: "torch.optim.lrScheduler",
        members: { Scheduler: "scheduler" },
      },
      { title: "Clipping gradients", files: ["torch/nn/utils"], namespace: "torch.nn.utils" },
    ],
  },
  {
    name: "random",
    title: "Random numbers",
    sections: [
      {
        title: "Distributions",
        files: ["torch/random/distributions", "torch/random/integers", "torch/random/choices"],
      },
      {
        title: "Seeds and generators",
        files: ["torch/random/seeds", "torch/random/generator"],
        members: { Generator: "generator" },
      },
    ],
  },
  {
    name: "globals",
    title: "Globals of cells and scripts",
    sections: [
      { title: "Plots", files: ["plots/plots"], namespace: "" },
      {
        title: "Showing values",
        files: ["display", "progress", "help"].map((name) => `kernel/runtime/display/${name}`),
        namespace: "",
      },
    ],
  },
  {
    name: "utilities",
    title: "Utilities",
    sections: [
      { title: "Settings", files: ["torch/settings", "torch/host", "torch/non-finite"] },
      { title: "Time", files: ["torch/classes/timer"], members: { Timer: "timer" } },
      { title: "Checks and identity", files: ["torch/classes/checks", "torch/classes/identity"] },
      { title: "The class registry", files: ["torch/classes/registry"] },
    ],
  },
];
