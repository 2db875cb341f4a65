// What Electron asks of a Linux system: libraries, a font and a display.
import { filesUnder } from "./fingerprint.js";
import { capture, findProgram } from "./programs.js";

/** @typedef {import("./system-packages.js").Need} Need */

const isLinux = process.platform === "linux";

/** The runtime's other libraries are dependencies of these. */
const libraries = [
  { name: "GTK 3", file: "libgtk-3.so.0", apt: "libgtk-3-0", dnf: "gtk3", pacman: "gtk3" },
  { name: "NSS", file: "libnss3.so", apt: "libnss3", dnf: "nss", pacman: "nss" },
  // libasound2 became libasound2t64 and an ambiguous name; this one brings the right one on every release.
  { name: "ALSA", file: "libasound.so.2", apt: "libasound2-dev", dnf: "alsa-lib", pacman: "alsa-lib" },
  { name: "GBM", file: "libgbm.so.1", apt: "libgbm1", dnf: "mesa-libgbm", pacman: "mesa" },
];

/** @type {Need} */
const font = {
  name: "a font",
  isPresent: () =>
    Boolean(capture(["fc-list", ":scalable=true", "file"])) ||
    filesUnder("/usr/share/fonts").some((file) => /\.(ttf|ttc|otf)$/.test(file)),
  packages: { apt: ["fonts-dejavu-core"], dnf: ["dejavu-sans-fonts"], pacman: ["ttf-dejavu"] },
};

/** @returns {Need[]} */
export function electronNeeds() {
  if (!isLinux) return [];
  const listing = () => capture([findProgram("ldconfig", ["/sbin", "/usr/sbin"]) ?? "ldconfig", "-p"]);
  return [
    ...libraries.map(({ name, file, apt, dnf, pacman }) => ({
      name,
      // Without a listing there is no telling, and the loader will name what it lacks.
      isPresent: () => listing()?.includes(`\t${file} `) ?? true,
      packages: { apt: [apt], dnf: [dnf], pacman: [pacman] },
    })),
    font,
  ];
}

export const hasDisplay = () => !isLinux || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY);

/** @type {Need} */
const xvfb = {
  name: "Xvfb",
  isPresent: () => ["Xvfb", "xvfb-run", "xauth"].every((name) => findProgram(name)),
  packages: {
    apt: ["xvfb", "xauth"],
    dnf: ["xorg-x11-server-Xvfb", "xorg-x11-xauth"],
    pacman: ["xorg-server-xvfb", "xorg-xauth"],
  },
};

export const displayNeeds = () => (hasDisplay() ? [] : [xvfb]);

/** @type {(words: string[]) => string[]} */
export const withDisplay = (words) =>
  hasDisplay() ? words : ["xvfb-run", "--auto-servernum", "--server-args=-screen 0 1920x1200x24", ...words];
