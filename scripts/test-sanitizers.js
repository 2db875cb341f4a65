// npm run test:sanitizers: the addon's tests and its fuzzer, on a build with AddressSanitizer and UBSan.
import { randomInt } from "node:crypto";
import { copyFileSync, mkdirSync } from "node:fs";
import { isAbsolute, join } from "node:path";
import { parseArgs } from "node:util";
import { configureAddon } from "./setup/addon.js";
import { announce, command, SetupError, shellText } from "./setup/command.js";
import { withLock } from "./setup/lock.js";
import { inBuild, inRoot } from "./setup/paths.js";
import { exclusively, install } from "./setup/prepare.js";
import { capture, exitCodeOf, npmProgram, run } from "./setup/programs.js";
import { remove } from "./setup/step.js";
import { findCompiler, installToolchain } from "./setup/toolchain.js";

const USAGE =
  "Usage: npm run test:sanitizers -- [--long] [--seed N] [--rounds N] [--only NAME] [--build-only]";

const FUZZER = "app/torch/testing/fuzzing";
/** The formats that have C++ of their own. Their tests feed it damaged files. */
const DECODERS = ["gguf", "hdf5", "onnx", "parquet", "tiff", "wav", "zarr"].map(
  (name) => `app/formats/${name}`,
);

/** The short round is sized for CI, where compiling is most of its cost. */
const SHORT = { name: "short", rounds: 1 };
const LONG = { name: "long", rounds: 10 };

const folder = inBuild("sanitized");

function readOptions() {
  const text = /** @type {const} */ ({ type: "string" });
  try {
    const { values } = parseArgs({
      options: {
        long: { type: "boolean" },
        seed: text,
        rounds: text,
        only: text,
        "build-only": { type: "boolean" },
      },
    });
    if (!/^\d+$/.test(values.seed ?? "0") || !/^[1-9]\d*$/.test(values.rounds ?? "1"))
      throw new Error("--seed and --rounds take whole numbers.");
    return values;
  } catch (error) {
    throw new SetupError(`${/** @type {Error} */ (error).message}\n${USAGE}`);
  }
}

/**
 * Node is not built with the sanitizer, whose library must still be the first to load.
 * @param {string} compiler
 */
function findRuntime(compiler) {
  const library = capture([compiler, "-print-file-name=libasan.so"])?.trim() ?? "";
  if (process.platform === "linux" && isAbsolute(library)) return library;
  throw new SetupError("The sanitizers need Linux, and GCC with its libasan and libubsan.");
}

/** @param {string} name of the round */
async function buildSanitized(name) {
  const toolchain = await exclusively(async () => {
    await install();
    return installToolchain();
  });
  const objects = join(folder, name);
  await configureAddon(toolchain, objects, [`-DKINDLING_SANITIZE=${name}`]);
  announce("Compiling the sanitized addon");
  await run([toolchain.cmake, "--build", objects]);
  remove(join(folder, "kindling.node"));
  copyFileSync(join(objects, "kindling.node"), join(folder, "kindling.node"));
}

await command(async () => {
  const options = readOptions();
  const round = options.long ? LONG : SHORT;
  const seed = options.seed ?? String(options.long ? randomInt(2 ** 31) : 1);
  const rounds = options.rounds ?? String(round.rounds);
  const compiler = findCompiler() ?? "c++";
  const runtime = findRuntime(compiler);
  mkdirSync(folder, { recursive: true });

  return withLock(join(folder, "lock"), async () => {
    await buildSanitized(round.name);
    if (options["build-only"]) return 0;
    announce(`Testing under the sanitizers, with seed ${seed}`);
    const tests = options.only
      ? [FUZZER, "--testNamePattern", `: ${options.only}$`]
      : [FUZZER, "app/torch/native", ...(options.long ? DECODERS : [])];
    const vitest = [npmProgram("vitest"), "run", "--config", inRoot("scripts/sanitizers.vitest.config.js")];
    const env = {
      SANITIZER_RUNTIME: runtime,
      OMP_WAIT_POLICY: "passive",
      FUZZ_SEED: seed,
      FUZZ_ROUNDS: rounds,
    };
    const code = await exitCodeOf([...vitest, ...tests], { env });
    if (code === 0) return 0;
    const again = [...(options.long ? ["--long"] : []), "--seed", seed, "--rounds", rounds];
    throw new SetupError(
      `The round failed. This runs the same cases again, and FUZZ_TRACE=1 prints each before it runs:\n\n` +
        `  ${shellText(["npm", "run", "test:sanitizers", "--", ...again])}`,
    );
  });
});
