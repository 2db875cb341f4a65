// A view of this system in which a package can be installed without changing the real one.
import { join } from "node:path";
import { findPackageManager } from "../setup/package-managers.js";
import { inBuild, inRoot } from "../setup/paths.js";
import { capture } from "../setup/programs.js";
import { isRoot } from "../setup/system-packages.js";

export const scratch = inBuild("installer-test");

/**
 * Every process that it starts ends with it.
 * @type {(words: string[]) => string[]}
 */
export const inPrivateSystem = (words) => [
  ...["unshare", "--mount", "--pid", "--kill-child", "--mount-proc"],
  ...["sh", inRoot("scripts/installers/private-system.sh"), join(scratch, "changes"), ...words],
];

/** @returns {string | undefined} why the installer's test cannot run here */
export function reasonToSkip() {
  const manager = findPackageManager();
  if (manager?.name !== "apt") return "it needs a system that installs .deb files";
  if (!isRoot()) return "it needs root";
  if (manager.has("kindling")) return "Kindling is already installed here";
  if (capture(inPrivateSystem(["true"])) === undefined)
    return "this system allows no mount namespace with overlays, in which to install without harm";
  return undefined;
}
