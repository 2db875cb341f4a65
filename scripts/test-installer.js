// npm run test:installer: installs the .deb and tests what it installed. The system itself is left as it is.
import { join } from "node:path";
import { checkNoBuildPaths } from "./installers/checks.js";
import { debNeed, makeDeb } from "./installers/deb.js";
import { layOut } from "./installers/linux-tree.js";
import { pack } from "./installers/pack.js";
import { inPrivateSystem, reasonToSkip, scratch } from "./installers/private-system.js";
import { command } from "./setup/command.js";
import { displayNeeds, electronNeeds, withDisplay } from "./setup/desktop.js";
import { installElectron } from "./setup/electron.js";
import { build, exclusively, install } from "./setup/prepare.js";
import { exitCodeOf, findProgram, npmProgram } from "./setup/programs.js";
import { remove } from "./setup/step.js";

/** @type {import("./setup/system-packages.js").Need} */
const desktopTools = {
  name: "the desktop's tools for file types",
  isPresent: () =>
    ["gio", "update-desktop-database", "update-mime-database"].every((name) => findProgram(name)),
  packages: { apt: ["libglib2.0-bin", "desktop-file-utils", "shared-mime-info"] },
};

await command(async () => {
  const reason = reasonToSkip();
  if (reason) return console.log(`The installer's test is SKIPPED: ${reason}.`);

  // The app runs as another user, who has no place on the developer's display.
  delete process.env.DISPLAY;
  delete process.env.WAYLAND_DISPLAY;
  const deb = await exclusively(async () => {
    await install([debNeed, desktopTools, ...electronNeeds(), ...displayNeeds()]);
    await installElectron();
    await build({ allowWarnings: true });
    const { app } = await pack(scratch);
    checkNoBuildPaths(app);
    await layOut(app, join(scratch, "tree"));
    return makeDeb(join(scratch, "tree"), scratch, "none");
  });

  const playwright = [
    npmProgram("playwright"),
    "test",
    "--config",
    "e2e/installed",
    ...process.argv.slice(2),
  ];
  const code = await exitCodeOf(withDisplay(inPrivateSystem(playwright)), { env: { KINDLING_DEB: deb } });
  remove(scratch);
  return code;
});
