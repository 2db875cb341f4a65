import { existsSync } from "node:fs";
import { join } from "node:path";
import { capture, findProgram } from "./programs.js";

/**
 * @typedef {object} PackageManager
 * @property {"apt" | "dnf" | "pacman" | "brew"} name
 * @property {string} program
 * @property {boolean} needsRoot
 * @property {(name: string) => boolean} has
 * @property {string[]} [refresh] fetches the list of packages, where installing does not
 * @property {string[]} install takes the names of packages
 */

/** @type {(name: string) => string} */
export const brewFolder = (name) => join(findProgram("brew") ?? "", "../../opt", name);

/** @type {PackageManager[]} */
const managers = [
  {
    name: "apt",
    program: "apt-get",
    needsRoot: true,
    has: (name) => /^installed$/m.test(capture(["dpkg-query", "-Wf", "${db:Status-Status}\n", name]) ?? ""),
    refresh: ["apt-get", "update"],
    install: ["apt-get", "install", "-y", "--no-install-recommends"],
  },
  {
    name: "dnf",
    program: "dnf",
    needsRoot: true,
    has: (name) => capture(["rpm", "--query", "--whatprovides", name]) !== undefined,
    install: ["dnf", "install", "-y"],
  },
  {
    name: "pacman",
    program: "pacman",
    needsRoot: true,
    has: (name) => capture(["pacman", "--query", name]) !== undefined,
    install: ["pacman", "--sync", "--needed", "--noconfirm"],
  },
  {
    name: "brew",
    program: "brew",
    needsRoot: false,
    has: (name) => existsSync(brewFolder(name)),
    install: ["brew", "install"],
  },
];

export const findPackageManager = () => managers.find(({ program }) => findProgram(program));
