// What the first use of the library or the command runs: dist/node, and with --addon the addon too.
import { buildAddon } from "./setup/addon.js";
import { command } from "./setup/command.js";
import { buildNodeBundle } from "./setup/node-bundle.js";
import { installNpmPackages } from "./setup/npm-packages.js";
import { isCheckout } from "./setup/paths.js";
import { exclusively } from "./setup/prepare.js";
import { installSystemPackages } from "./setup/system-packages.js";
import { installToolchain, toolchainNeeds } from "./setup/toolchain.js";

const needsAddon = process.argv.includes("--addon");

await command(() =>
  exclusively(async () => {
    // An import may not change the system.
    if (needsAddon) await installSystemPackages(toolchainNeeds(), { onlyAdvise: true });
    if (isCheckout) await installNpmPackages();
    await buildNodeBundle();
    if (needsAddon) await buildAddon(await installToolchain(), { allowWarnings: true });
  }),
);
