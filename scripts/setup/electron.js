// Electron's runtime lives in build/electron, where `npm ci` leaves it alone, and is linked into Electron's
// npm package, where `require("electron")` and Playwright look for it.
import { existsSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { announce, SetupError } from "./command.js";
import { copyFromCondaForge, downloadOfficial } from "./electron-sources.js";
import { fingerprint } from "./fingerprint.js";
import { inBuild, inRoot } from "./paths.js";
import { ensure, remove } from "./step.js";

const npmPackage = inRoot("node_modules/electron");
const runtime = inBuild("electron");
const executable = process.platform === "darwin" ? "Electron.app/Contents/MacOS/Electron" : "electron";

export const electronProgram = join(npmPackage, "dist", executable);

/** @type {(error: unknown) => string} */
const reasonOf = (error) => ((error instanceof Error && error.message) || String(error)).replace(/\s+/g, " ");

/** @param {string} version */
async function fetchRuntime(version) {
  const sources = { "the official download": downloadOfficial, "conda-forge": copyFromCondaForge };
  /** @type {string[]} */
  const reasons = [];
  for (const [name, fill] of Object.entries(sources)) {
    announce(`Trying ${name}`);
    remove(runtime);
    try {
      return await fill(version, runtime);
    } catch (error) {
      console.error(`  Not available: ${reasonOf(error)}`);
      reasons.push(`  ${name}: ${reasonOf(error)}`);
    }
  }
  const again = `npm run ${process.env.npm_lifecycle_event ?? "start"}`;
  throw new SetupError(
    [
      `Kindling could not get Electron ${version}.`,
      reasons.join("\n"),
      "Put micromamba or conda on PATH and try again, or name a mirror of Electron's releases:",
      `  ELECTRON_MIRROR=URL ${again}`,
      "Scripts need no Electron:",
      "  npm run build && npx kindling run FILE.ts",
    ].join("\n\n"),
  );
}

export async function installElectron() {
  const pathFile = join(npmPackage, "path.txt");
  // Written last, here and by Electron's own script; and npm removes it when the version changes.
  if (existsSync(pathFile) && existsSync(electronProgram) && !existsSync(runtime)) return;

  const { version } = JSON.parse(readFileSync(join(npmPackage, "package.json"), "utf8"));
  await ensure(
    {
      title: `Installing Electron ${version}`,
      stamp: inBuild("stamps/electron"),
      fingerprint: fingerprint([version, process.platform, process.arch]),
      outputs: [join(runtime, executable)],
    },
    () => fetchRuntime(version),
  );

  if (existsSync(pathFile) && existsSync(electronProgram)) return;
  remove(join(npmPackage, "dist"));
  symlinkSync(relative(npmPackage, runtime), join(npmPackage, "dist"));
  writeFileSync(pathFile, executable);
}
