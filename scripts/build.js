// npm run build: the addon and the bundles. Needs neither Electron's runtime nor a display.
import { command } from "./setup/command.js";
import { build, exclusively, install } from "./setup/prepare.js";

await command(() =>
  exclusively(async () => {
    await install();
    await build({ allowWarnings: true });
  }),
);
