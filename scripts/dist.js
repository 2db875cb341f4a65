// npm run dist: this platform's installers, in build/installers.
import { mkdirSync, renameSync } from "node:fs";
import { basename, join } from "node:path";
import { checkLibraries, checkNoBuildPaths, checkSize, megabytesOf } from "./installers/checks.js";
import { debNeed, makeDeb } from "./installers/deb.js";
import { layOut } from "./installers/linux-tree.js";
import { isOfficialRuntime, pack } from "./installers/pack.js";
import { makeRpm, rpmNeed } from "./installers/rpm.js";
import { makeTarball } from "./installers/tarball.js";
import { addonFolder } from "./setup/addon.js";
import { command, SetupError } from "./setup/command.js";
import { installElectron } from "./setup/electron.js";
import { inBuild } from "./setup/paths.js";
import { build, exclusively, install } from "./setup/prepare.js";
import { remove } from "./setup/step.js";

const isLinux = process.platform === "linux";

/** Everything is made here first, so that build/installers holds only what has passed the checks. */
const scratch = inBuild("packing");
const output = inBuild("installers");

/** @param {string} app its folder */
async function wrapForLinux(app) {
  const tree = join(scratch, "tree");
  await layOut(app, tree);
  const deb = await makeDeb(tree, scratch, "xz");
  checkSize(deb);
  return [deb, await makeRpm(tree, scratch), await makeTarball(tree, scratch)];
}

async function makeInstallers() {
  await install(isLinux ? [debNeed, rpmNeed] : []);
  await installElectron();
  await build({ allowWarnings: true });
  checkLibraries(addonFolder);

  const { app, installers } = await pack(scratch);
  checkNoBuildPaths(app);
  if (isLinux) installers.push(...(await wrapForLinux(app)));

  remove(output);
  mkdirSync(output);
  console.log();
  for (const file of installers) {
    console.log(`${megabytesOf(file).toFixed(1).padStart(6)} MB  ${join(output, basename(file))}`);
    renameSync(file, join(output, basename(file)));
  }
  remove(scratch);
  if (!isOfficialRuntime())
    console.log(
      "\nThese hold conda-forge's copy of Electron. Make a public release where the official one can be had.",
    );
}

await command(async () => {
  if (!isLinux && process.platform !== "darwin")
    throw new SetupError("Kindling has installers for Linux and macOS only.");
  await exclusively(makeInstallers);
});
