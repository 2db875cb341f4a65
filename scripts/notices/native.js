// Notices for what is compiled into the addon, and for the shared libraries that lie beside it.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { formatNotices, licenseText, noticesName } from "./notice.js";
import { packageNotice } from "./packages.js";

const gcc = "https://gcc.gnu.org/releases.html";

/** `files` matches a shared library's name. `marker` is text inside it, where the name is not enough. */
const libraries = [
  {
    title: "OpenBLAS, with LAPACK",
    files: /^libopenblas/,
    license: "BSD-3-Clause",
    source: "https://github.com/OpenMathLib/OpenBLAS",
    texts: ["OpenBLAS", "LAPACK"],
  },
  {
    title: "LAPACK",
    files: /^lib(lapacke?|tmglib|blas)\b/,
    license: "BSD-3-Clause",
    source: "https://github.com/Reference-LAPACK/lapack",
    texts: ["LAPACK"],
  },
  {
    title: "Highway",
    files: /^libhwy/,
    isCompiledIn: true,
    license: "Apache-2.0 OR BSD-3-Clause",
    source: "https://github.com/google/highway",
    texts: ["Highway"],
  },
  {
    // conda-forge gives it the name of GCC's.
    title: "LLVM's OpenMP runtime",
    files: /^lib[gi]?omp/,
    marker: "LLVM OMP",
    license: "Apache-2.0 WITH LLVM-exception",
    source: "https://github.com/llvm/llvm-project/tree/main/openmp",
    texts: ["LLVM-OpenMP"],
  },
  {
    title: "GCC's runtime libraries",
    files: /^lib(gfortran|gomp|gcc_s|stdc\+\+|atomic)\b/,
    license: "GPL-3.0-or-later WITH GCC-exception-3.1",
    source: gcc,
    texts: ["GCC-exception-3.1", "GPL-3.0"],
  },
  {
    title: "GCC's quad-precision maths library",
    files: /^libquadmath/,
    license: "LGPL-2.1-or-later",
    source: gcc,
    texts: ["LGPL-2.1"],
  },
  {
    title: "ggml's tables of quantised values",
    files: /^libggml/,
    isCompiledIn: true,
    license: "MIT",
    source: "https://github.com/ggml-org/ggml",
    texts: ["ggml"],
  },
  {
    title: "ISA-L",
    files: /^libisal\./,
    license: "BSD-3-Clause",
    source: "https://github.com/intel/isa-l",
    texts: ["ISA-L"],
  },
  {
    title: "Zstandard",
    files: /^libzstd\./,
    license: "BSD-3-Clause",
    source: "https://github.com/facebook/zstd",
    texts: ["Zstandard"],
  },
  {
    title: "LZ4",
    files: /^liblz4\./,
    license: "BSD-2-Clause",
    source: "https://github.com/lz4/lz4",
    texts: ["LZ4"],
  },
  {
    title: "Blosc",
    files: /^libblosc\./,
    license: "BSD-3-Clause",
    source: "https://github.com/Blosc/c-blosc",
    texts: ["Blosc"],
  },
  {
    title: "Snappy",
    files: /^libsnappy\./,
    license: "BSD-3-Clause",
    source: "https://github.com/google/snappy",
    texts: ["Snappy"],
  },
  {
    title: "libaec",
    files: /^libaec\./,
    license: "BSD-2-Clause",
    source: "https://github.com/Deutsches-Klimarechenzentrum/libaec",
    texts: ["libaec"],
  },
  {
    title: "zlib",
    files: /^libz\./,
    license: "Zlib",
    source: "https://github.com/madler/zlib",
    texts: ["zlib"],
  },
];

/** @type {(folder: string) => string[]} */
export const sharedLibrariesIn = (folder) =>
  readdirSync(folder).filter((name) => /\.(so(\.\d+)*|dylib|dll)$/.test(name));

/** @type {(folder: string, name: string) => (typeof libraries)[number] | undefined} */
const libraryOf = (folder, name) =>
  libraries.find(
    ({ files, marker }) => files.test(name) && (!marker || readFileSync(join(folder, name)).includes(marker)),
  );

/** @type {(folder: string) => string[]} */
export const librariesWithoutNotice = (folder) =>
  sharedLibrariesIn(folder).filter((name) => !libraryOf(folder, name));

/** @param {string} folder holds the addon and its libraries */
export function writeNativeNotices(folder) {
  const owners = sharedLibrariesIn(folder).map((name) => ({ name, owner: libraryOf(folder, name) }));
  const notices = libraries.flatMap((library) => {
    const names = owners.filter(({ owner }) => owner === library).map(({ name }) => name);
    if (library.isCompiledIn) names.unshift("kindling.node");
    const title = `${library.title} (${names.join(", ")})`;
    return names.length > 0 ? [{ ...library, title, texts: library.texts.map(licenseText) }] : [];
  });
  const headers = ["node-addon-api", "node-api-headers"].map((name) =>
    packageNotice(dirname(createRequire(import.meta.url).resolve(name))),
  );
  writeFileSync(join(folder, noticesName), formatNotices([...notices, ...headers]));
}
