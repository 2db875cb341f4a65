// Checks the CUDA back end on a real card. It runs from what pack.js packs: `./check`, or `./check NAME...` for some steps.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { compareOnCard } from "../../bench/cuda/compare.js";
import { Summary } from "../checks/summary.js";
import { announce, command, SetupError } from "../setup/command.js";
import { inRoot } from "../setup/paths.js";
import { exitCodeOf, findProgram } from "../setup/programs.js";
import { SUPPORTED_CASES } from "./conformance.js";

const kindling = [process.execPath, inRoot("dist/node/cli.js"), "run"];
const onCard = [process.execPath, inRoot("dist/on-card/on-card.js")];

/** Compiling kernels is most of the work, so a step is shared among processes. */
const SHARES = Math.min(availableParallelism(), 8);

/** @type {(words: string[], env?: NodeJS.ProcessEnv) => Promise<boolean>} */
async function succeeds(words, env) {
  /** @type {Buffer[]} */
  const output = [];
  const code = await exitCodeOf(words, { env, collect: (piece) => output.push(piece) });
  process.stdout.write(Buffer.concat(output));
  return code === 0;
}

/** @type {(runs: Promise<boolean>[]) => Promise<boolean>} */
const allPass = async (runs) => (await Promise.all(runs)).every(Boolean);

/** @type {(words: string[], env?: NodeJS.ProcessEnv) => Promise<boolean>} */
const inShares = (words, env) =>
  allPass(
    Array.from({ length: SHARES }, (_, share) =>
      succeeds([...words, `${share}/${SHARES}`], { OMP_NUM_THREADS: "2", ...env }),
    ),
  );

function classifier() {
  const notebook = JSON.parse(readFileSync(inRoot("examples/classifier.ipynb"), "utf8"));
  const source =
    'if (!accuracy.isCuda || !(accuracy > 0.97)) throw new Error("it has not learnt on the GPU")';
  notebook.cells.push({
    cell_type: "code",
    id: "check",
    metadata: {},
    execution_count: null,
    outputs: [],
    source,
  });
  writeFileSync(inRoot("classifier.ipynb"), JSON.stringify(notebook));
  return succeeds([...kindling, inRoot("classifier.ipynb")]);
}

/** @type {(tool: string) => Promise<boolean> | string} */
function sanitized(tool) {
  const sanitizer = findProgram("compute-sanitizer", ["/usr/local/cuda/bin"]);
  if (!sanitizer) return "compute-sanitizer, of the CUDA Toolkit, was not found";
  return inShares([
    sanitizer,
    "--tool",
    tool,
    "--error-exitcode",
    "1",
    "--print-limit",
    "3",
    ...onCard,
    "small",
  ]);
}

/** @type {Record<string, () => Promise<boolean> | boolean | string>} A string is the reason for skipping the step. */
const STEPS = {
  conformance: () =>
    existsSync(inRoot("conformance"))
      ? allPass(
          SUPPORTED_CASES.map((only) =>
            succeeds([...kindling, inRoot("conformance/ops.ts")], { DEVICE: "cuda", ONLY: only }),
          ),
        )
      : "no conformance scripts were packed",
  classifier,
  formulas: () => inShares([...onCard, "formulas"]),
  programs: () => inShares([...onCard, "large"]),
  fuzzer: () => inShares([...onCard, "fuzz"], { FUZZ_DEVICE: "cuda:0" }),
  limits: () => succeeds([...onCard, "limits"]),
  memcheck: () => sanitized("memcheck"),
  racecheck: () => sanitized("racecheck"),
  benchmark: () => compareOnCard(process.env.ROWS ?? ""),
};

await command(async () => {
  const asked = process.argv.slice(2);
  if (!asked.every((name) => name in STEPS))
    throw new SetupError(`The steps are ${Object.keys(STEPS).join(", ")}.`);
  const summary = new Summary();
  for (const name of asked.length > 0 ? asked : Object.keys(STEPS)) {
    announce(name);
    const start = performance.now();
    const outcome = await STEPS[name]();
    if (typeof outcome === "string") summary.skippedCheck(name, outcome);
    else summary.ran(name, outcome, (performance.now() - start) / 1000);
  }
  console.log(String(summary));
  return summary.failures === 0 ? 0 : 1;
});
