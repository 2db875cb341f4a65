import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { writeNativeNotices } from "../notices/native.js";
import { temporaryFolder } from "../testing/folder.js";
import { checkLibraries, checkNoBuildPaths } from "./checks.js";
import { dependenciesOf } from "./deb.js";

const requirements = (libraries) =>
  new Map(Object.entries(libraries).map(([name, versions]) => [name, new Set(versions)]));

test("a .deb depends on the newest version that is used, under both of a package's names", () => {
  const used = {
    "libc.so.6": ["GLIBC_2.4", "GLIBC_2.34", "GLIBC_PRIVATE"],
    "libm.so.6": ["GLIBC_2.35"],
    "libstdc++.so.6": ["GLIBCXX_3.4.9", "GLIBCXX_3.4.30", "CXXABI_1.3.13"],
    "libasound.so.2": ["ALSA_0.9"],
    "libXext.so.6": [],
  };
  expect(dependenciesOf(requirements(used))).toEqual([
    "libasound2t64 | libasound2",
    "libc6 (>= 2.35)",
    "libstdc++6 (>= 12)",
    "libxext6",
  ]);
  expect(() => dependenciesOf(requirements({ "libhwy.so.1": [] }))).toThrow("libhwy.so.1");
  expect(() => dependenciesOf(requirements({ "libstdc++.so.6": ["GLIBCXX_3.4.99"] }))).toThrow("3.4.99");
});

test("an old OpenBLAS is refused, and so is a library with no notice", () => {
  const { folder, write } = temporaryFolder();
  expect(() => checkLibraries(folder)).toThrow("no OpenBLAS");
  write("libopenblas.so.0", "\0OpenBLAS 0.3.9 DYNAMIC_ARCH");
  expect(() => checkLibraries(folder)).toThrow("has OpenBLAS 0.3.9");
  write("libopenblas.so.0", "\0OpenBLAS 0.3.34 DYNAMIC_ARCH");
  checkLibraries(folder);
  write("libother.so.1", "");
  expect(() => checkLibraries(folder)).toThrow("no notice for libother.so.1");
});

test("an OpenMP runtime gets the notice of what it is, whatever its name", () => {
  const { folder, path, write } = temporaryFolder();
  const noticesWith = (contents) => {
    write("libgomp.so.1", contents);
    writeNativeNotices(folder);
    return readFileSync(path("THIRD-PARTY-NOTICES.txt"), "utf8");
  };
  expect(noticesWith("LLVM OMP version")).toContain("LLVM's OpenMP runtime (libgomp.so.1)");
  expect(noticesWith("GOMP_1.0")).toContain("GCC's runtime libraries (libgomp.so.1)");
});

test("a path into the checkout is found in any file", () => {
  const { folder, write } = temporaryFolder();
  write("a.js", "/app/protocol");
  checkNoBuildPaths(folder, "/app");
  write("inner/a.node", "\0/app/build/toolchain/lib\0");
  expect(() => checkNoBuildPaths(folder, "/app")).toThrow("inner/a.node");
});
