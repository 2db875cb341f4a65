// npm run bench:window [-- TEXT]: times the real app, in the benchmarks whose titles hold the text.
import { command } from "./setup/command.js";
import { displayNeeds, electronNeeds, withDisplay } from "./setup/desktop.js";
import { installElectron } from "./setup/electron.js";
import { build, exclusively, install } from "./setup/prepare.js";
import { exitCodeOf, npmProgram } from "./setup/programs.js";

await command(() =>
  exclusively(async () => {
    await install([...electronNeeds(), ...displayNeeds()]);
    await installElectron();
    await build({ allowWarnings: true });
    const chosen = ["--grep", process.argv.slice(2).join(" ") || "."];
    const words = [npmProgram("playwright"), "test", "--config", "bench/window", ...chosen];
    return exitCodeOf(withDisplay(words), { env: { ELECTRON_RUN_AS_NODE: undefined } });
  }),
);
