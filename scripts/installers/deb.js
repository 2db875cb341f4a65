import { createHash } from "node:crypto";
import { chmodSync, lstatSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { announce, SetupError } from "../setup/command.js";
import { findProgram, run } from "../setup/programs.js";
import { remove } from "../setup/step.js";
import { about, appIn, pathsUnder } from "./linux-tree.js";
import { compareVersions, newest, readRequirements } from "./requirements.js";

/** @type {import("../setup/system-packages.js").Need} */
export const debNeed = {
  name: "dpkg-deb and objdump",
  isPresent: () => ["dpkg-deb", "objdump"].every((name) => findProgram(name)),
  packages: { apt: ["dpkg", "binutils"], dnf: ["dpkg", "binutils"], pacman: ["dpkg", "binutils"] },
};

/**
 * Debian 13 and Ubuntu 24.04 renamed these packages for 64-bit time.
 * @type {(name: string) => string}
 */
const t64 = (name) => `${name}t64 | ${name}`;

/** Not asked of dpkg, which knows only the names in the builder's own release. @type {[RegExp, string][]} */
const providers = [
  [/^(ld-linux|lib(c|m|mvec|dl|rt|pthread)\.so)/, "libc6"],
  [/^libstdc\+\+\./, "libstdc++6"],
  [/^libgcc_s\./, "libgcc-s1"],
  [/^lib(glib|gobject|gio)-2\.0\./, t64("libglib2.0-0")],
  [/^libgtk-3\./, t64("libgtk-3-0")],
  [/^libatk-1\.0\./, t64("libatk1.0-0")],
  [/^libatk-bridge-2\.0\./, t64("libatk-bridge2.0-0")],
  [/^libatspi\./, t64("libatspi2.0-0")],
  [/^libasound\./, t64("libasound2")],
  [/^libcups\./, t64("libcups2")],
  [/^lib(nss3|nssutil3|smime3)\./, "libnss3"],
  [/^libnspr4\./, "libnspr4"],
  [/^libdbus-1\./, "libdbus-1-3"],
  [/^libpango-1\.0\./, "libpango-1.0-0"],
  [/^libX11\./, "libx11-6"],
];

/** Those whose package is named by Debian's rule: libXext.so.6 is in libxext6. */
const regular =
  /^(lib(?:cairo|expat|gbm|udev|xcb|xkbcommon|X(?:composite|damage|ext|fixes|randr)))\.so\.(\d+)$/;

/** The first release of GCC whose libstdc++ has each version of a series, from the oldest that can build Kindling. */
const gccReleases = {
  GLIBCXX: {
    "3.4.28": "10",
    "3.4.29": "11",
    "3.4.30": "12",
    "3.4.31": "13",
    "3.4.32": "13.2",
    "3.4.33": "14",
    "3.4.34": "15",
    "3.4.35": "16",
  },
  CXXABI: { "1.3.12": "10", "1.3.13": "11", "1.3.14": "13", "1.3.15": "14" },
};

/** @typedef {import("./requirements.js").Requirements} Requirements */

/** @param {Requirements} requirements */
function oldestGcc(requirements) {
  const releases = Object.entries(gccReleases).map(([series, versions]) => {
    const used = newest(requirements, series) ?? "0";
    const [, release] = Object.entries(versions).find(([known]) => compareVersions(known, used) >= 0) ?? [];
    if (!release)
      throw new SetupError(`scripts/installers/deb.js does not know which GCC has ${series}_${used}.`);
    return release;
  });
  return releases.sort(compareVersions).at(-1);
}

/** @param {Requirements} requirements */
export function dependenciesOf(requirements) {
  /** @type {Partial<Record<string, string>>} */
  const floors = {
    libc6: newest(requirements, "GLIBC"),
    "libstdc++6": oldestGcc(requirements),
    "libgcc-s1": newest(requirements, "GCC")?.replace(/(\.0)+$/, ""),
  };
  const names = [...requirements.keys()].map((library) => {
    if (regular.test(library)) return library.replace(regular, "$1$2").toLowerCase();
    const [, name] = providers.find(([pattern]) => pattern.test(library)) ?? [];
    if (!name) throw new SetupError(`scripts/installers/deb.js does not know which package has ${library}.`);
    return floors[name] ? `${name} (>= ${floors[name]})` : name;
  });
  return [...new Set(names)].sort();
}

/**
 * @param {string} tree
 * @param {string} output a folder
 * @param {"xz" | "none"} compression
 */
export async function makeDeb(tree, output, compression) {
  const architecture = process.arch === "x64" ? "amd64" : process.arch;
  const name = `kindling_${about.version}_${architecture}.deb`;
  announce(`Making ${name}`);
  const files = pathsUnder(tree).filter((path) => lstatSync(join(tree, path)).isFile());
  const bytes = files.reduce((sum, path) => sum + lstatSync(join(tree, path)).size, 0);
  const fields = {
    Package: "kindling",
    Version: about.packageVersion,
    Architecture: architecture,
    Maintainer: "Kindling maintainers <maintainers@kindling.invalid>",
    "Installed-Size": Math.ceil(bytes / 1024),
    Depends: dependenciesOf(readRequirements(appIn(tree))).join(", "),
    // Links open through it.
    Recommends: "xdg-utils",
    Section: "science",
    Priority: "optional",
    Description: [about.summary, ...about.description].join("\n "),
  };
  /** @type {(path: string) => string} */
  const sumOf = (path) =>
    createHash("md5")
      .update(readFileSync(join(tree, path)))
      .digest("hex");
  const contents = {
    control: Object.entries(fields).map(([field, value]) => `${field}: ${value}\n`),
    md5sums: files.map((path) => `${sumOf(path)}  ${path}\n`),
  };

  const control = join(tree, "DEBIAN");
  mkdirSync(control);
  chmodSync(control, 0o755);
  for (const [file, lines] of Object.entries(contents)) {
    writeFileSync(join(control, file), lines.join(""));
    chmodSync(join(control, file), 0o644);
  }
  await run(["dpkg-deb", "--root-owner-group", `-Z${compression}`, "--build", tree, join(output, name)]);
  remove(control);
  return join(output, name);
}
