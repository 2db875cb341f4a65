// Runs one row in one contender, in a process of its own, so that no idle thread pool outlives its turn.
import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { SetupError } from "../scripts/setup/command.js";
import { inBuild, inRoot } from "../scripts/setup/paths.js";

/** @import { Contender, Input, Row } from "./rows.js" */
/** @typedef {{ dtype: string, shape: number[], samples: number[], sumOfSquares: number }} Result */
/** @typedef {{ version?: string, threads: number, seconds: number[], peakOverResult?: number, result: Result }} Measurement */

/** @type {Record<Contender, string>} */
export const titles = { kindling: "Kindling", pytorch: "PyTorch", numpy: "NumPy" };
export const contenders = /** @type {Contender[]} */ (Object.keys(titles));

/** NumPy has its own, because beside PyTorch it gets MKL, which is slower on some processors. */
export const environments = {
  pytorch: {
    name: "peer-pytorch",
    contents: "PyTorch",
    packages: ["python=3.13", "pytorch-cpu", "numpy", "safetensors"],
  },
  numpy: {
    name: "peer-numpy",
    contents: "NumPy on OpenBLAS",
    packages: ["python=3.13", "numpy", "libblas=*=*openblas", "threadpoolctl", "safetensors"],
  },
};

/** A batch is long enough to hold many garbage collections. Finding its length is the warm-up. */
export const method = { batchSeconds: 0.2, batches: 2, samples: 1000 };

export const scratch = inBuild("bench");

/** @type {(peer: keyof typeof environments) => string[]} -I keeps the user's own Python packages out */
const python = (peer) => [inBuild(environments[peer].name, "bin/python"), "-I"];

/** @type {(row: Row) => (Input & { name: string, path: string })[]} */
const inputsOf = (row) =>
  Object.entries(row.inputs).map(([name, input]) => ({
    ...input,
    name,
    path: join(scratch, `${name}.${input.file ?? "npy"}`),
  }));

/**
 * @param {string[]} words
 * @param {number} threads
 */
function outputOf([program, ...args], threads) {
  const env = {
    ...process.env,
    OMP_NUM_THREADS: String(threads),
    OPENBLAS_NUM_THREADS: String(threads),
    MKL_NUM_THREADS: String(threads),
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

/** @param {Row} row */
export function writeInputs(row) {
  mkdirSync(scratch, { recursive: true });
  outputOf([...python("numpy"), inRoot("bench/write-inputs.py"), JSON.stringify(inputsOf(row))], 1);
}

/**
 * The row as a script, so that its expression goes through the same lowering as a user's cell.
 * @param {Row} row
 * @param {object} job
 */
function kindlingScript(row, job) {
  return [
    'import { measure } from "../../bench/measure.kindling.ts";',
    // A clone lies in Kindling's own memory and not in the mapped file.
    ...inputsOf(row).map(
      ({ name, file }) =>
        `const ${name} = ${file ? `"${name}.${file}"` : `torch.load("${name}.npy").clone()`};`,
    ),
    `measure(${JSON.stringify(job)}, () => ${row.expressions.kindling});`,
  ].join("\n");
}

/**
 * Expects `writeInputs` to have run for this row.
 * @param {Row} row
 * @param {Contender} contender
 * @param {number} threads
 * @returns {Measurement}
 */
export function measure(row, contender, threads) {
  const job = { ...method, threads };
  if (contender === "kindling") {
    const script = join(scratch, "row.kindling.ts");
    writeFileSync(script, kindlingScript(row, job));
    return JSON.parse(outputOf([process.execPath, inRoot("app/cli/kindling.js"), "run", script], threads));
  }
  const inputs = inputsOf(row);
  const text = JSON.stringify({ ...job, contender, inputs, expression: row.expressions[contender] });
  return JSON.parse(outputOf([...python(contender), inRoot("bench/measure.py"), text], threads));
}
