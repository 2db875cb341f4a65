// npm run test:installer: installs the .deb and tests what it installed. The system itself is left as it is.
import { join } from "node:path";
import { checkNoBuildPaths } from "./installers/checks.js";
import { debNeed, makeDeb } from "./installers/deb.js";
import { layOut } from "./installers/linux-tree.js";
import { pack } from "./installers/pack.js";
import { command } from "./setup/command.js";
import { displayNeeds, electronNeeds, withDisplay } from "./setup/desktop.js";
import { installElectron } from "./setup/electron.js";
import { findPackageManager } from "./setup/package-managers.js";
import { inBuild, inRoot } from "./setup/paths.js";
import { build, exclusively, install } from "./setup/prepare.js";
import { capture, exitCodeOf, findProgram, npmProgram } from "./setup/programs.js";
import { remove } from "./setup/step.js";
import { isRoot } from "./setup/system-packages.js";

const scratch = inBuild("installer-test");

/** @type {import("./setup/system-packages.js").Need} */
const desktopTools = {
  name: "the desktop's tools for file types",
  isPresent: () =>
    ["gio", "update-desktop-database", "update-mime-database"].every((name) => findProgram(name)),
  packages: { apt: ["libglib2.0-bin", "desktop-file-utils", "shared-mime-info"] },
};

/**
 * Every process that it starts ends with it.
 * @type {(words: string[]) => string[]}
 */
const inPrivateSystem = (words) => [
  ...["unshare", "--mount", "--pid", "--kill-child", "--mount-proc"],
  ...["sh", inRoot("scripts/installers/private-system.sh"), join(scratch, "changes"), ...words],
];

function reasonToSkip() {
  const manager = findPackageManager();
  if (manager?.name !== "apt") return "it needs a system that installs .deb files";
  if (!isRoot()) return "it needs root";
  if (manager.has("kindling")) return "Kindling is already installed here";
  if (capture(inPrivateSystem(["true"])) === undefined)
    return "this system allows no mount namespace with overlays, in which to install without harm";
  return undefined;
}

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
    layOut(app, join(scratch, "tree"));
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
