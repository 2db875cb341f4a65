// npm run docs: rewrites docs/reference/ from the source, and runs the examples.
import { command } from "./setup/command.js";
import { build, exclusively, install } from "./setup/prepare.js";
import { exitCodeOf, npmProgram } from "./setup/programs.js";

await command(async () => {
  await exclusively(async () => {
    await install();
    await build({ allowWarnings: true });
  });
  return exitCodeOf([npmProgram("vitest"), "run", "scripts/reference", "--update"]);
});
