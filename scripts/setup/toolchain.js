// What the addon is built with: the system's compiler, and the rest from conda-forge or from the system.
import { join } from "node:path";
import { condaProvides, installEnvironment } from "./conda.js";
import { brewFolder, findPackageManager } from "./package-managers.js";
import { capture, findProgram } from "./programs.js";

/** @typedef {import("./system-packages.js").Need} Need */
/** @typedef {{ cmake: string, ninja: string, prefixes: string[] }} Toolchain */

const environment = {
  name: "toolchain",
  contents: "CMake, Ninja, OpenBLAS, Highway and the codecs",
  packages: [
    "cmake>=3.22",
    "ninja",
    "openblas=0.3.*=openmp*",
    "libhwy=1.*",
    "isa-l=2.*",
    "zstd=1.*",
    "lz4-c=1.*",
    "blosc=1.*",
    "snappy=1.*",
    "libaec=1.*",
  ],
};

export const findCompiler = () =>
  process.env.CXX || (findProgram("c++") ?? findProgram("g++") ?? findProgram("clang++"));

function hasCMake() {
  const [, major, minor] = /(\d+)\.(\d+)/.exec(capture(["cmake", "--version"]) ?? "")?.map(Number) ?? [];
  return major > 3 || (major === 3 && minor >= 22);
}

/** @type {Need} */
const compiler = {
  name: "a C++ compiler",
  isPresent: () => findCompiler() !== undefined,
  packages: { apt: ["g++"], dnf: ["gcc-c++"], pacman: ["gcc"] },
};

/** @type {Need[]} */
const withoutConda = [
  {
    name: "CMake 3.22 or later",
    isPresent: hasCMake,
    packages: { apt: ["cmake"], dnf: ["cmake"], pacman: ["cmake"], brew: ["cmake"] },
  },
  {
    name: "Ninja",
    isPresent: () => findProgram("ninja") !== undefined,
    packages: { apt: ["ninja-build"], dnf: ["ninja-build"], pacman: ["ninja"], brew: ["ninja"] },
  },
  {
    name: "OpenBLAS with LAPACKE",
    packages: {
      apt: ["libopenblas-openmp-dev", "liblapacke-dev"],
      dnf: ["openblas-devel"],
      pacman: ["openblas"],
      brew: ["openblas", "libomp"],
    },
  },
  {
    name: "Highway",
    packages: { apt: ["libhwy-dev"], dnf: ["highway-devel"], pacman: ["highway"], brew: ["highway"] },
  },
  {
    name: "ISA-L, Zstandard, LZ4, Blosc, Snappy and libaec",
    packages: {
      apt: ["libisal-dev", "libzstd-dev", "liblz4-dev", "libblosc-dev", "libsnappy-dev", "libaec-dev"],
      dnf: ["isa-l-devel", "libzstd-devel", "lz4-devel", "blosc-devel", "snappy-devel", "libaec-devel"],
      pacman: ["isa-l", "zstd", "lz4", "blosc", "snappy", "libaec"],
      brew: ["isa-l", "zstd", "lz4", "c-blosc", "snappy", "libaec"],
    },
  },
];

export const toolchainNeeds = () => (condaProvides(environment) ? [compiler] : [compiler, ...withoutConda]);

/**
 * Expects `toolchainNeeds` to be met.
 * @returns {Promise<Toolchain>}
 */
export async function installToolchain() {
  if (condaProvides(environment)) {
    const folder = await installEnvironment(environment);
    return { cmake: join(folder, "bin/cmake"), ninja: join(folder, "bin/ninja"), prefixes: [folder] };
  }
  return {
    cmake: findProgram("cmake") ?? "cmake",
    ninja: findProgram("ninja") ?? "ninja",
    // Homebrew keeps these out of the folders that CMake searches.
    prefixes: findPackageManager()?.name === "brew" ? ["openblas", "libomp", "highway"].map(brewFolder) : [],
  };
}
