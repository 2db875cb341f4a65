// What would make an installer unfit to give to anyone.
import { readFileSync, statSync } from "node:fs";
import { join, relative } from "node:path";
import { librariesWithoutNotice, sharedLibrariesIn } from "../notices/native.js";
import { SetupError } from "../setup/command.js";
import { filesUnder } from "../setup/fingerprint.js";
import { root } from "../setup/paths.js";
import { compareVersions } from "./requirements.js";

/** An installer meets processors that the build never saw, and an old OpenBLAS is slow or wrong on new ones. */
const oldestOpenBlas = "0.3.30";

const mostMegabytes = 130;

/** @param {string} folder holds the addon and its libraries */
export function checkLibraries(folder) {
  const advice = "Put micromamba or conda on PATH, delete build/toolchain if it is there, and try again.";
  const name = sharedLibrariesIn(folder).find((library) => library.startsWith("libopenblas"));
  const version = name && /OpenBLAS (\d+\.\d+\.\d+)/.exec(readFileSync(join(folder, name), "latin1"))?.[1];
  if (!version) throw new SetupError(`The build has no OpenBLAS of its own in ${folder}. ${advice}`);
  if (compareVersions(version, oldestOpenBlas) < 0) {
    throw new SetupError(
      `The build has OpenBLAS ${version}, and an installer needs ${oldestOpenBlas} or later. ${advice}`,
    );
  }
  const unknown = librariesWithoutNotice(folder);
  if (unknown.length > 0)
    throw new SetupError(`scripts/notices/native.js has no notice for ${unknown.join(", ")}.`);
}

/**
 * @param {string} app its folder
 * @param {string} [checkout]
 */
export function checkNoBuildPaths(app, checkout = root) {
  // A path as short as /app also turns up by chance, so look for it as the build would write it.
  const paths = ["build", "native", "node_modules"].map((folder) => join(checkout, folder, "/"));
  const telling = filesUnder(app).filter((file) => {
    const bytes = readFileSync(file);
    return paths.some((path) => bytes.includes(path));
  });
  if (telling.length > 0) {
    const names = telling.map((file) => relative(app, file)).join(", ");
    throw new SetupError(`The path of this checkout, ${checkout}, is written in ${names}.`);
  }
}

/** @type {(file: string) => number} */
export const megabytesOf = (file) => statSync(file).size / 1e6;

/** @param {string} deb */
export function checkSize(deb) {
  if (megabytesOf(deb) >= mostMegabytes)
    throw new SetupError(`${deb} is ${megabytesOf(deb).toFixed(1)} MB, and must be under ${mostMegabytes}.`);
}
