// Runs some rows in one contender, in a process of its own, so that no idle thread pool outlives its turn.
import { execFileSync } from "node:child_process";
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { SetupError } from "../scripts/setup/command.js";
import { inBuild, inRoot } from "../scripts/setup/paths.js";

/** @import { Contender, Input, Row } from "./rows.js" */
/** @typedef {{ dtype: string, shape: number[], samples: number[], sumOfSquares: number }} Result */
/** @typedef {{ version?: string, threads: number, seconds: number[], peakOverResult?: number, result: Result }} Measurement */

/** @type {Record<Contender, string>} */
export const titles = { kindling: "Kindling", pytorch: "PyTorch", numpy: "NumPy", numexpr: "numexpr" };
export const contenders = /** @type {Contender[]} */ (Object.keys(titles));

/** NumPy has its own, because beside PyTorch it gets MKL, which is slower on some processors. */
export const environments = {
  pytorch: {
    name: "peer-pytorch",
    contents: "PyTorch",
    packages: ["python=3.13", "pytorch-cpu", "numpy", "safetensors", "packaging"],
  },
  numpy: {
    name: "peer-numpy",
    contents: "NumPy on OpenBLAS, numexpr, and the libraries of some formats",
    packages: [
      ...["python=3.13", "numpy", "numexpr", "libblas=*=*openblas", "threadpoolctl"],
      ...["safetensors", "h5py", "hdf5plugin", "zarr", "gguf"],
    ],
  },
};

/** A batch is long enough to hold many garbage collections. The warm-up lets V8 compile, and pools start. */
export const method = { warmSeconds: 0.2, batchSeconds: 0.1, batches: 2, samples: 1000 };

export const scratch = inBuild("bench");

/** @type {(peer: keyof typeof environments) => string[]} -I keeps the user's own Python packages out */
const python = (peer) => [inBuild(environments[peer].name, "bin/python"), "-I"];

/** @type {(row: Row) => (Input & { name: string, path: string })[]} */
const inputsOf = (row) =>
  Object.entries(row.inputs).map(([name, input]) => ({
    ...input,
    name,
    path: join(
      scratch,
      `${[name, input.dtype, ...input.shape, input.below].join("-")}.${input.file ?? "npy"}`,
    ),
  }));

/**
 * @param {string[]} words
 * @param {number | undefined} threads
 */
function outputOf([program, ...args], threads) {
  const count = threads?.toString();
  const env = {
    ...process.env,
    OMP_NUM_THREADS: count,
    OPENBLAS_NUM_THREADS: count,
    NUMEXPR_NUM_THREADS: count,
    MKL_NUM_THREADS: count,
    // These pin OpenBLAS to an older processor's kernels.
    OPENBLAS_CORETYPE: undefined,
    OPENBLAS_L2_SIZE: undefined,
  };
  try {
    return execFileSync(program, args, { env, encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] });
  } catch (cause) {
    throw new SetupError("A contender failed, for the reason above.", { cause });
  }
}

/** @param {Row[]} rows */
export function writeInputs(rows) {
  rmSync(scratch, { recursive: true, force: true });
  mkdirSync(scratch, { recursive: true });
  outputOf([...python("numpy"), inRoot("bench/write-inputs.py"), JSON.stringify(rows.flatMap(inputsOf))], 1);
}

/**
 * The rows as a script, so that their expressions go through the same lowering as a user's cell.
 * @param {Row[]} rows
 * @param {object} job
 */
function kindlingScript(rows, job) {
  /** @type {(input: Input & { name: string, path: string }) => string} A clone lies in our own memory, and not in the mapped file. */
  const declaration = ({ name, path, file, tracked = false }) =>
    `const ${name} = ${file ? JSON.stringify(path) : `torch.load(${JSON.stringify(path)}).clone().requiresGrad_(${tracked})`};`;
  const fields = new Set(rows.flatMap(({ program }) => program?.field ?? []));
  return [
    'import { measure } from "../../bench/measure.kindling.ts";',
    ...[...fields].map((field) => `import * as ${field} from "../../bench/programs/${field}.kindling.ts";`),
    "const F = torch.nn.functional;",
    ...rows.flatMap((row) => [
      `measure(${JSON.stringify({ ...job, warmSeconds: row.warmSeconds ?? method.warmSeconds })}, () => {`,
      ...inputsOf(row).map(declaration),
      row.program
        ? `const run = ${row.program.field}.${row.program.entry}({ ${Object.keys(row.inputs).join(", ")} });`
        : "",
      `return [() => ${row.expressions.kindling}, (result) => ${row.check ?? "result"}] });`,
    ]),
  ].join("\n");
}

/** @type {(program: NonNullable<Row["program"]>, peer: Contender) => { path: string, entry: string }} */
const twinOf = ({ field, entry }, peer) => ({
  path: inRoot(`bench/programs/${field}.${peer}.py`),
  entry: entry.replace(/[A-Z]/g, (capital) => `_${capital.toLowerCase()}`),
});

/**
 * Expects `writeInputs` to have run for these rows, each of which has an expression for the contender.
 * @param {Row[]} rows
 * @param {Contender} contender
 * @param {number | undefined} threads without a number, Kindling is left to its default
 * @param {number} [batchSeconds]
 * @returns {Measurement[]}
 */
export function measure(rows, contender, threads, batchSeconds = method.batchSeconds) {
  const job = { ...method, batchSeconds, threads };
  const script = join(scratch, "rows.kindling.ts");
  if (contender === "kindling") writeFileSync(script, kindlingScript(rows, job));
  const described = rows.map((row) => ({
    inputs: inputsOf(row),
    warmSeconds: row.warmSeconds ?? method.warmSeconds,
    program: row.program && twinOf(row.program, contender),
    expression: row.expressions[contender],
    check: row.check ?? "result",
  }));
  const command =
    contender === "kindling"
      ? [process.execPath, inRoot("app/cli/kindling.js"), "run", script]
      : [
          ...python(contender === "pytorch" ? contender : "numpy"),
          inRoot("bench/measure.py"),
          JSON.stringify({ ...job, contender, rows: described }),
        ];
  return outputOf(command, threads)
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}
