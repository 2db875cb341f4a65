// npm run test:long: the soak tests and long fuzzing, with a new seed. --short is a round of a few minutes, for CI.
import { randomInt } from "node:crypto";
import { parseArgs } from "node:util";
import { announce, command } from "./setup/command.js";
import { displayNeeds, electronNeeds, withDisplay } from "./setup/desktop.js";
import { installElectron } from "./setup/electron.js";
import { inRoot } from "./setup/paths.js";
import { build, exclusively, install } from "./setup/prepare.js";
import { exitCodeOf, npmProgram } from "./setup/programs.js";

await command(async () => {
  const { short } = parseArgs({ options: { short: { type: "boolean" } } }).values;
  await exclusively(async () => {
    await install([...electronNeeds(), ...displayNeeds()]);
    await installElectron();
    await build({ allowWarnings: true });
  });
  /** @type {(env: NodeJS.ProcessEnv, ...files: string[]) => Promise<number>} */
  const playwright = (env, ...files) =>
    exitCodeOf(withDisplay([npmProgram("playwright"), "test", "--config", "e2e", ...files]), { env });
  /** @type {(env: NodeJS.ProcessEnv, ...files: string[]) => Promise<number>} */
  const vitest = (env, ...files) => exitCodeOf([npmProgram("vitest"), "run", ...files], { env });

  const seed = String(randomInt(2 ** 31));
  if (!short) announce(`Fuzzing with FUZZ_SEED=${seed}`);
  const codes = short
    ? [await vitest({ FUZZ_ROUNDS: "5" }, "formats/mutation"), await playwright({}, "endurance")]
    : [
        await vitest({ FUZZ_SEED: seed, FUZZ_ROUNDS: "10" }, "fuzzing", "cuda/programs", "formats/mutation"),
        await exitCodeOf([process.execPath, inRoot("scripts/test-sanitizers.js"), "--long", "--seed", seed]),
        await playwright({ KINDLING_ROUNDS: "200", KINDLING_STEPS: "100000" }, "endurance", "memory.spec"),
      ];
  return codes.every((code) => code === 0) ? 0 : 1;
});
