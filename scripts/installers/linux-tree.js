// The files that the .deb and the .rpm both install. Neither has a script of its own: the system notices new
// icons, types and desktop entries by itself.
import {
  chmodSync,
  cpSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { noticesName } from "../notices/notice.js";
import { iconFile, iconSizes, iconSource } from "../setup/icons.js";
import { inRoot } from "../setup/paths.js";
import { loadFormats, mimePackage, mimeTypeLine } from "./file-types.js";

const manifest = JSON.parse(readFileSync(inRoot("package.json"), "utf8"));

export const about = {
  /** @type {string} */
  version: manifest.version,
  /** @type {string} Both kinds of package sort a "~" before the release that it leads to. */
  packageVersion: manifest.version.replaceAll("-", "~"),
  summary: "Desktop tensor workbench",
  description: [
    "Open a checkpoint or a huge array, see what is in it, and compute on it.",
    "Kindling reads NumPy, safetensors, PyTorch, Torch7, HDF5, CSV, PNG and JPEG",
    "files, and has a notebook, an inspector and a command that needs no display.",
  ],
};

/** @type {(folder: string) => string[]} */
export const pathsUnder = (folder) => readdirSync(folder, { recursive: true, encoding: "utf8" }).sort();

/** @type {(tree: string) => string} */
export const appIn = (tree) => join(tree, "opt/kindling");

/**
 * @param {string} app its folder, which is moved
 * @param {string} tree stands for /
 */
export async function layOut(app, tree) {
  /** @param {string} path */
  function place(path) {
    mkdirSync(dirname(join(tree, path)), { recursive: true });
    return join(tree, path);
  }
  renameSync(app, place("opt/kindling"));
  symlinkSync("/opt/kindling/kindling", place("usr/bin/kindling"));
  symlinkSync(`/opt/kindling/${noticesName}`, place(`usr/share/doc/kindling/${noticesName}`));
  const formats = await loadFormats();
  const entry = readFileSync(inRoot("scripts/installers/linux/kindling.desktop"), "utf8");
  writeFileSync(place("usr/share/applications/kindling.desktop"), entry + mimeTypeLine(formats));
  writeFileSync(place("usr/share/mime/packages/kindling.xml"), mimePackage(formats));
  cpSync(iconSource, place("usr/share/icons/hicolor/scalable/apps/kindling.svg"));
  // The theme has no larger folder.
  for (const size of iconSizes.filter((each) => each <= 512))
    cpSync(iconFile(size), place(`usr/share/icons/hicolor/${size}x${size}/apps/kindling.png`));

  // Whatever the builder's umask.
  for (const path of ["", ...pathsUnder(tree)].map((name) => join(tree, name))) {
    const status = lstatSync(path);
    if (!status.isSymbolicLink()) chmodSync(path, status.mode & 0o100 ? 0o755 : 0o644);
  }
  // Chromium's sandbox falls back on this helper where user namespaces are refused, as by Ubuntu 24.04's AppArmor.
  chmodSync(join(appIn(tree), "chrome-sandbox"), 0o4755);
}
