// npm run docs: rewrites docs/reference/library/ from the source, and runs the examples.
// npm run docs -- --pictures: takes the screenshots in docs/images/ from the real app.
import { command } from "./setup/command.js";
import { displayNeeds, electronNeeds, withDisplay } from "./setup/desktop.js";
import { installElectron } from "./setup/electron.js";
import { build, exclusively, install } from "./setup/prepare.js";
import { exitCodeOf, npmProgram } from "./setup/programs.js";

const wantsPictures = process.argv.includes("--pictures");

await command(async () => {
  await exclusively(async () => {
    await install(wantsPictures ? [...electronNeeds(), ...displayNeeds()] : []);
    if (wantsPictures) await installElectron();
    await build({ allowWarnings: true });
  });
  if (!wantsPictures) return exitCodeOf([npmProgram("vitest"), "run", "scripts/reference", "--update"]);
  const words = [npmProgram("playwright"), "test", "--config", "e2e/pictures"];
  return exitCodeOf(withDisplay(words), { env: { ELECTRON_RUN_AS_NODE: undefined } });
});
