// Builds the stand-in for NVIDIA's libraries that native/cuda/testing/stand_in.h describes.
import { mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { condaProvides, installEnvironment } from "../setup/conda.js";
import { filesUnder, fingerprint } from "../setup/fingerprint.js";
import { withLock } from "../setup/lock.js";
import { inBuild, inRoot } from "../setup/paths.js";
import { run } from "../setup/programs.js";
import { ensure, remove } from "../setup/step.js";
import { findCompiler } from "../setup/toolchain.js";

const nvrtc = { name: "nvrtc", contents: "NVRTC", packages: ["cuda-nvrtc=13.0"] };

/** What KINDLING_CUDA_PATH must be for the stand-in to be used. */
export const standInFolder = inBuild("cuda-stand-in");

/** Why it cannot be built here, if it cannot. */
export function reasonForNoStandIn() {
  if (process.platform !== "linux") return "the stand-in for a GPU needs Linux";
  return condaProvides(nvrtc)
    ? undefined
    : "NVRTC comes from conda-forge, and there is no micromamba or conda";
}

async function build() {
  const sources = filesUnder(inRoot("native/cuda/testing"));
  const library = join(standInFolder, "stand-in.so");
  const paths = {
    HOST_COMPILER: findCompiler() ?? "c++",
    HOST_HEADER: inRoot("native/cuda/testing/host.h"),
    KERNEL_CACHE: join(standInFolder, "kernels"),
    REAL_NVRTC: join(await installEnvironment(nvrtc), "lib/libnvrtc.so.13"),
  };
  const step = {
    title: "Compiling the stand-in for a GPU",
    stamp: inBuild("stamps", "cuda-stand-in"),
    fingerprint: fingerprint(paths, sources),
    outputs: [library],
  };
  await ensure(step, async () => {
    remove(standInFolder);
    mkdirSync(paths.KERNEL_CACHE, { recursive: true });
    await run([
      ...[paths.HOST_COMPILER, "-std=c++20", "-O1", "-Wall", "-shared", "-fPIC", `-I${inRoot("native")}`],
      ...Object.entries(paths).map(([name, path]) => `-D${name}=${JSON.stringify(path)}`),
      ...sources.filter((file) => file.endsWith(".cc")),
      ...["-ldl", "-o", library],
    ]);
    for (const name of ["libcuda.so.1", "libnvrtc.so.13", "libcublas.so.13"])
      symlinkSync("stand-in.so", join(standInFolder, name));
  });
}

export const buildStandIn = () => withLock(inBuild("cuda-stand-in.lock"), build);
