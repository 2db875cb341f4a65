// npm run test:long: the soak tests and long fuzzing, with a new seed.
import { randomInt } from "node:crypto";
import { existsSync } from "node:fs";
import { SUPPORTED_CASES } from "./cuda/conformance.js";
import { standInFolder } from "./cuda/stand-in.js";
import { announce, command } from "./setup/command.js";
import { displayNeeds, electronNeeds, withDisplay } from "./setup/desktop.js";
import { installElectron } from "./setup/electron.js";
import { inRoot } from "./setup/paths.js";
import { build, exclusively, install } from "./setup/prepare.js";
import { exitCodeOf, npmProgram } from "./setup/programs.js";

await command(async () => {
  await exclusively(async () => {
    await install([...electronNeeds(), ...displayNeeds()]);
    await installElectron();
    await build({ allowWarnings: true });
  });
  const seed = String(randomInt(2 ** 31));
  announce(`Fuzzing with FUZZ_SEED=${seed}`);
  const env = { KINDLING_LONG_ROUND: "1", FUZZ_SEED: seed, FUZZ_ROUNDS: "10" };
  const rounds = [
    [npmProgram("vitest"), "run", "fuzzing", "cuda/programs", "formats/mutation", "array-limits"],
    [process.execPath, inRoot("scripts/test-sanitizers.js"), "--long", "--seed", seed],
    withDisplay([
      npmProgram("playwright"),
      "test",
      "--config",
      "e2e",
      "endurance",
      "memory.spec",
      "array-limits",
      "stopping",
    ]),
  ];
  const codes = [];
  for (const words of rounds) codes.push(await exitCodeOf(words, { env }));
  // These cases are kept outside the project. The fuzzer above has built the stand-in for a GPU.
  const cases = inRoot("../shared/conformance/ops.ts");
  if (existsSync(cases)) {
    const onGpu = { KINDLING_CUDA_PATH: standInFolder, DEVICE: "cuda", ONLY: SUPPORTED_CASES.join() };
    codes.push(
      await exitCodeOf([process.execPath, inRoot("app/cli/kindling.js"), "run", cases], { env: onGpu }),
    );
  }
  return codes.every((code) => code === 0) ? 0 : 1;
});
