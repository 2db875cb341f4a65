// The two halves of getting a checkout ready. Whatever may need the user comes before the long compile.
import { buildAddon } from "./addon.js";
import { buildBundles } from "./bundles.js";
import { withLock } from "./lock.js";
import { installNpmPackages } from "./npm-packages.js";
import { inBuild } from "./paths.js";
import { installSystemPackages } from "./system-packages.js";
import { installToolchain, toolchainNeeds } from "./toolchain.js";

/** @type {<Result>(work: () => Promise<Result>) => Promise<Result>} */
export const exclusively = (work) => withLock(inBuild("lock"), work);

/**
 * Installs what a build needs.
 * @param {import("./system-packages.js").Need[]} [otherNeeds] of the system, to be met in the same go
 */
export async function install(otherNeeds = []) {
  await installSystemPackages([...toolchainNeeds(), ...otherNeeds]);
  await installNpmPackages();
}

/** @param {{ allowWarnings: boolean }} options */
export async function build(options) {
  await buildAddon(await installToolchain(), options);
  await buildBundles();
}
