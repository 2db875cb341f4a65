import { announce, SetupError, shellText } from "./command.js";
import { findPackageManager } from "./package-managers.js";
import { capture, exitCodeOf, findProgram } from "./programs.js";

/** @typedef {import("./package-managers.js").PackageManager} PackageManager */

/**
 * Something that the system must have.
 * @typedef {object} Need
 * @property {string} name
 * @property {Partial<Record<PackageManager["name"], string[]>>} packages
 * @property {() => boolean} [isPresent] without this, the package manager is asked
 */

export const isRoot = () => process.getuid?.() === 0;

/**
 * @param {Need} need
 * @param {PackageManager | undefined} manager
 */
function isMissing({ isPresent, packages }, manager) {
  if (isPresent) return !isPresent();
  // With nobody to ask, the build finds out.
  return manager !== undefined && !(packages[manager.name] ?? []).every(manager.has);
}

/** Whether sudo needs no password, or has a terminal to ask for one. */
function canUseSudo() {
  return findProgram("sudo") && (process.stdin.isTTY || capture(["sudo", "-n", "true"]) !== undefined);
}

/** @type {(needs: Need[]) => string} */
const namesOf = (needs) => new Intl.ListFormat("en-GB").format(needs.map(({ name }) => name));

/**
 * Installs whichever of the needs are missing, all at once: one password, or one message.
 * @param {Need[]} needs
 * @param {{ onlyAdvise?: boolean }} [options] gives the message, and installs nothing
 */
export async function installSystemPackages(needs, { onlyAdvise = false } = {}) {
  const manager = findPackageManager();
  const missing = needs.filter((need) => isMissing(need, manager));
  if (missing.length === 0) return;

  if (!manager || missing.some(({ packages }) => !packages[manager.name])) {
    throw new SetupError(
      `Kindling needs ${namesOf(missing)}, and knows no packages for that on this system. ` +
        `On Debian the command is:\n\n  sudo apt-get install ` +
        shellText(missing.flatMap(({ packages }) => packages.apt ?? [])),
    );
  }

  const sudo = manager.needsRoot && !isRoot() ? ["sudo"] : [];
  const refresh = manager.refresh && [...sudo, ...manager.refresh];
  const install = [
    ...sudo,
    ...manager.install,
    ...missing.flatMap(({ packages }) => packages[manager.name] ?? []),
  ];
  const byHand = [refresh, install].flatMap((words) => (words ? [shellText(words)] : [])).join(" && ");
  const failure = new SetupError(
    `Kindling needs ${namesOf(missing)}${onlyAdvise ? "" : ", which it could not install"}. Run this, then try again:\n\n  ${byHand}`,
  );
  if (onlyAdvise || (sudo.length > 0 && !canUseSudo())) throw failure;

  announce(`Installing ${namesOf(missing)}: ${byHand}`);
  // Ask for the password once, so that a refusal is not followed by a second prompt.
  if (sudo.length > 0 && process.stdin.isTTY && (await exitCodeOf(["sudo", "true"])) !== 0) throw failure;
  // One unreachable source fails a refresh, yet the packages may well come from another.
  if (refresh) await exitCodeOf(refresh);
  if ((await exitCodeOf(install, { env: { DEBIAN_FRONTEND: "noninteractive" } })) !== 0) throw failure;

  const unmet = missing.filter((need) => isMissing(need, manager));
  if (unmet.length > 0) {
    throw new SetupError(
      `The system's packages did not supply ${namesOf(unmet)}, which Kindling needs on PATH.`,
    );
  }
}
