// Puts the build together with Electron's runtime, through electron-builder.
import { chmodSync, copyFileSync, existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { formatNotices, noticesName } from "../notices/notice.js";
import { packageNotices } from "../notices/packages.js";
import { addonFolder } from "../setup/addon.js";
import { announce } from "../setup/command.js";
import { inRoot, root } from "../setup/paths.js";
import { run } from "../setup/programs.js";
import { remove } from "../setup/step.js";
import { findCompiler } from "../setup/toolchain.js";
import { loadFormats, macAssociations } from "./file-types.js";

const runtime = inRoot("node_modules/electron/dist");
const isMac = process.platform === "darwin";

/** conda-forge's copy of the runtime has other libraries in place of ANGLE's, which Electron cannot use. */
export const isOfficialRuntime = () => isMac || existsSync(join(runtime, "libGLESv2.so"));

/** @param {string} output */
function compileEventLoop(output) {
  return run([
    findCompiler() ?? "c++",
    ...["-std=c++20", "-O2", "-Wall", "-Wextra", "-fPIC", "-shared", "-fvisibility=hidden"],
    ...(isMac ? ["-undefined", "dynamic_lookup"] : []),
    ...["-isystem", "node_modules/node-api-headers/include", "main/installed/event-loop.cc", "-o", output],
  ]);
}

function allNotices() {
  const electron = {
    title: `Electron ${readFileSync(join(runtime, "version"), "utf8").trim()}`,
    license: "MIT",
    source: "https://github.com/electron/electron",
    texts: [
      readFileSync(join(runtime, "LICENSE"), "utf8"),
      "The notices of Chromium, Node.js and their parts are in LICENSES.chromium.html, beside this file.",
    ],
  };
  return [
    "Kindling contains the work of others, under these licences.\n\n",
    formatNotices([electron]),
    readFileSync(join(addonFolder, noticesName), "utf8"),
    formatNotices(packageNotices()),
  ].join("");
}

/**
 * Runs before the fuses are set and the app is signed.
 * @param {import("electron-builder").AfterPackContext} context
 */
async function finish({ appOutDir, packager }) {
  const resources = packager.getResourcesDir(appOutDir);
  const top = isMac ? resources : appOutDir;
  remove(join(resources, "default_app.asar"));
  if (!isOfficialRuntime()) {
    for (const name of readdirSync(appOutDir))
      if (/^lib(EGL|GLESv2)\.|^libvulkan\.so(?!\.1$)/.test(name)) remove(join(appOutDir, name));
  }
  await compileEventLoop(join(resources, "event-loop.node"));
  copyFileSync(inRoot("scripts/installers/kindling.sh"), join(top, "kindling"));
  chmodSync(join(top, "kindling"), 0o755);
  copyFileSync(join(runtime, "LICENSES.chromium.html"), join(top, "LICENSES.chromium.html"));
  writeFileSync(join(top, noticesName), allNotices());
}

/**
 * @param {string} output is emptied first
 * @returns {Promise<{ app: string, installers: string[] }>} the app's folder, and what was made of it
 */
export async function pack(output) {
  announce("Packing the app");
  remove(output);
  const { build } = await import("electron-builder");
  let app = "";
  const made = await build({
    projectDir: root,
    publish: "never",
    config: {
      directories: { output },
      electronDist: runtime,
      mac: { fileAssociations: macAssociations(await loadFormats()) },
      afterPack(context) {
        app = context.appOutDir;
        return finish(context);
      },
    },
  });
  return { app, installers: made.filter((file) => !file.endsWith(".blockmap")) };
}
