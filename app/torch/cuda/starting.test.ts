// What goes wrong before a device is in use, or lasts for a process, so each test has a process of its own.
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folderWith } from "../../testing/folder.ts";
import { libraryFolders } from "./devices.ts";

function outputOf(code, env) {
  const cwd = folderWith({ "main.ts": `try { ${code} } catch (error) { console.log(error.message) }` });
  const command = [join(import.meta.dirname, "../../cli/kindling.js"), "run", "main.ts"];
  const { stdout, stderr } = spawnSync(process.execPath, command, {
    cwd,
    encoding: "utf8",
    env: { ...process.env, ...env },
  });
  return (stdout + stderr).trim();
}

const FIRST_USE = "console.log(torch.cuda.isAvailable()); torch.ones(1).cuda()";

test("a device that disagrees with the CPU is refused", () => {
  expect(outputOf(FIRST_USE, { CUDA_STAND_IN_WRONG_SUMS: "1" })).toMatch(
    /^true\ncuda: cuda:0 \(Stand-in\) is not used, because it disagrees with the CPU: matmul gave [\d.]+ for [\d.]+$/,
  );
});

test("a driver that is too old is named as the cause", () => {
  expect(outputOf(FIRST_USE, { CUDA_STAND_IN_VERSION: "11080" })).toBe(
    "false\ncuda: CUDA is not available: the NVIDIA driver is too old: it must be one for CUDA 12 or later",
  );
});

test("so are a card and an NVRTC that are too old", () => {
  expect(outputOf(FIRST_USE, { CUDA_STAND_IN_MAJOR: "6" })).toBe(
    "false\ncuda: CUDA is not available: Stand-in is too old: its compute capability is below 7.0",
  );
  // The search goes on, and on a machine with a real NVRTC finds one whose kernels the stand-in cannot load.
  const env = { CUDA_STAND_IN_NVRTC: "12" };
  expect(outputOf(FIRST_USE, env)).toMatch(
    /CUDA is not available: NVRTC 12.1 or later .* was not found|CUDA error 1:/,
  );
});

test("libraries are looked for where the user says, by the system, and in toolkits and Python's environments", () => {
  const root = folderWith({
    "toolkit/lib64/x": "",
    "venv/lib/python3.12/site-packages/nvidia/cu13/lib/x": "",
    "old/lib/python3.9/site-packages/nvidia/cublas/lib/x": "",
  });
  const env = {
    KINDLING_CUDA_PATH: "/a:/b",
    CUDA_HOME: join(root, "toolkit"),
    VIRTUAL_ENV: join(root, "venv"),
    PATH: `bin:${root}/old/bin`,
  };
  const folders = libraryFolders(env);
  expect(folders.slice(0, 3)).toEqual(["/a", "/b", ""]);
  expect(
    folders.filter((folder) => folder.startsWith(root)).map((folder) => folder.slice(root.length)),
  ).toEqual([
    "/toolkit/lib64",
    "/venv/lib/python3.12/site-packages/nvidia/cu13/lib",
    "/old/lib/python3.9/site-packages/nvidia/cublas/lib",
  ]);
});
