// Each major version lays code out a little differently, so only one will do.
import { join } from "node:path";
import { condaProvides, installEnvironment } from "./conda.js";
import { filesUnder } from "./fingerprint.js";
import { brewFolder } from "./package-managers.js";
import { inRoot } from "./paths.js";
import { capture, findProgram } from "./programs.js";

const environment = { name: "clang-format", contents: "clang-format 19", packages: ["clang-format=19"] };

function findOnSystem() {
  return [
    findProgram("clang-format-19"),
    findProgram("clang-format"),
    "/usr/lib/llvm19/bin/clang-format",
    join(brewFolder("llvm@19"), "bin/clang-format"),
  ].find((program) => program && capture([program, "--version"])?.includes("version 19."));
}

/** @type {import("./system-packages.js").Need} */
export const clangFormatNeed = {
  name: "clang-format 19",
  isPresent: () => condaProvides(environment) || findOnSystem() !== undefined,
  packages: {
    apt: ["clang-format-19"],
    dnf: ["clang19-tools-extra"],
    pacman: ["clang19"],
    brew: ["llvm@19"],
  },
};

/** Expects `clangFormatNeed` to be met, and gives the program. */
export async function installClangFormat() {
  return findOnSystem() ?? join(await installEnvironment(environment), "bin/clang-format");
}

export const nativeSources = () =>
  ["native", "main"]
    .flatMap((folder) => filesUnder(inRoot(folder)))
    .filter((file) => /\.(cc|cpp|h|hpp)$/.test(file));
