// npm start [-- FILES AND SWITCHES]: opens the app.
import { findSandboxProblem } from "../app/cli/sandbox.js";
import { windowSwitches } from "../app/cli/switches.js";
import { command, SetupError } from "./setup/command.js";
import { electronNeeds, hasDisplay } from "./setup/desktop.js";
import { electronProgram, installElectron } from "./setup/electron.js";
import { isCheckout, root } from "./setup/paths.js";
import { build, exclusively, install } from "./setup/prepare.js";
import { exitCodeOf } from "./setup/programs.js";

await command(async () => {
  if (!isCheckout) {
    throw new SetupError(
      'The npm package has no window. Open files with the desktop app, or list their tensors with "kindling inspect".',
    );
  }
  if (!hasDisplay()) {
    throw new SetupError(
      "Kindling's window needs a display, and neither DISPLAY nor WAYLAND_DISPLAY is set.\n" +
        "To run a script without a window:\n\n  npm run build && npx kindling run FILE.ts",
    );
  }

  const args = [...windowSwitches(), ...process.argv.slice(2)];

  await exclusively(async () => {
    await install(electronNeeds());
    await installElectron();
    const problem = !args.includes("--no-sandbox") && findSandboxProblem(electronProgram);
    if (problem) throw new SetupError(`The window cannot open: ${problem}`);
    await build({ allowWarnings: true });
  });

  return exitCodeOf([electronProgram, root, ...args], {
    // npm has moved to the package's folder, but the user's paths start where the command was typed.
    cwd: process.env.INIT_CWD ?? process.cwd(),
    // Set in the terminals of editors built on Electron, where it would turn ours into plain Node.
    env: { ELECTRON_RUN_AS_NODE: undefined },
  });
});
