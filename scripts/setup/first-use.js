// A package from git has nothing built, and one from another system has an addon that will not load. Building
// here, and not in an install script, also works where npm runs none.
import { spawnSync } from "node:child_process";
import { accessSync, constants, existsSync } from "node:fs";
import { createRequire } from "node:module";
import { announce, checkNodeVersion, SetupError, shellText } from "./command.js";
import { inRoot, root } from "./paths.js";

/** @returns {string | undefined} why the addon cannot be used */
function findAddonProblem() {
  try {
    createRequire(import.meta.url)("#addon");
    return undefined;
  } catch (error) {
    const { code, message } = /** @type {NodeJS.ErrnoException} */ (error);
    if (code === "MODULE_NOT_FOUND") return "it has no built addon";
    if (code === "ERR_DLOPEN_FAILED") return `its addon does not fit this system (${message})`;
    throw error;
  }
}

export function buildOnFirstUse() {
  checkNodeVersion();
  const addonProblem = findAddonProblem();
  if (!addonProblem && existsSync(inRoot("dist/node/library.js"))) return;

  const reason = addonProblem ?? "it has no built library";
  try {
    accessSync(root, constants.W_OK);
  } catch {
    throw new SetupError(
      `Kindling has to be built, because ${reason}, and ${root} is read-only. ` +
        `Run this once, as a user who can write there:\n\n  ` +
        shellText([process.execPath, inRoot("app/cli/kindling.js"), "--version"]),
    );
  }
  announce(`Building Kindling, once, because ${reason}. ${addonProblem ? "This takes a few minutes." : ""}`);
  const words = [inRoot("scripts/build-library.js"), ...(addonProblem ? ["--addon"] : [])];
  // Standard output belongs to the user's program.
  if (spawnSync(process.execPath, words, { stdio: ["ignore", 2, 2] }).status !== 0)
    throw new SetupError("Kindling could not be built, for the reason above.");
}
