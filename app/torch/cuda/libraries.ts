// Where NVIDIA's libraries may be.
import { existsSync, readdirSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, dirname, isAbsolute, join, resolve } from "node:path";

const SYSTEM_SEARCH = "";

function foldersIn(folder: string): string[] {
  try {
    return readdirSync(folder).map((name) => join(folder, name));
  } catch {
    return [];
  }
}

/** PyTorch's wheels bring the libraries along, so most people who have a GPU have them in a Python environment. */
function inPython(prefix: string): string[] {
  return foldersIn(join(prefix, "lib"))
    .filter((folder) => /python3[^/]*$/.test(folder))
    .flatMap((python) => ["site-packages", "dist-packages"].map((name) => join(python, name, "nvidia")))
    .flatMap((nvidia) => ["cu13", "cuda_nvrtc", "cublas"].map((name) => join(nvidia, name, "lib")));
}

/** In the order in which they are tried. An empty name stands for the system's own search. */
export function libraryFolders(env = process.env): string[] {
  const listed = (text = ""): string[] => text.split(delimiter).filter(Boolean);
  const toolkits = [env.CUDA_HOME, env.CUDA_PATH, "/usr/local/cuda", "/opt/cuda"].flatMap((root) =>
    root ? join(root, "lib64") : [],
  );
  const pythons = [
    ...listed(env.VIRTUAL_ENV),
    ...listed(env.CONDA_PREFIX),
    ...listed(env.PATH).map(dirname),
    join(homedir(), ".local"),
  ];
  const conda = listed(env.CONDA_PREFIX).map((prefix) => join(prefix, "lib"));
  // A relative entry of PATH would let the working directory supply code.
  const found = [...toolkits, ...conda, ...pythons.flatMap(inPython)].filter(
    (folder) => isAbsolute(folder) && existsSync(folder),
  );
  return [
    ...new Set([...listed(env.KINDLING_CUDA_PATH).map((folder) => resolve(folder)), SYSTEM_SEARCH, ...found]),
  ];
}
