import { join } from "node:path";
import { writeNativeNotices } from "../notices/native.js";
import { noticesName } from "../notices/notice.js";
import { fingerprint, filesUnder } from "./fingerprint.js";
import { inBuild, inRoot } from "./paths.js";
import { capture, run } from "./programs.js";
import { ensure, remove } from "./step.js";
import { findCompiler } from "./toolchain.js";

const folder = inBuild("native");
const stamp = join(folder, "compiled");

/** The addon and the libraries that it needs, which work wherever the folder is copied. */
export const addonFolder = inRoot("dist/addon");

/** Makes the next build compile again whatever compile.js let through with a warning. */
function discardWarnedObjects() {
  for (const mark of filesUnder(folder).filter((file) => file.endsWith(".warned"))) {
    remove(stamp);
    remove(mark.slice(0, -".warned".length));
    remove(mark);
  }
}

/**
 * Makes a folder of CMake's, afresh if the options or the compiler have changed.
 * @param {import("./toolchain.js").Toolchain} toolchain
 * @param {string} objects the folder
 * @param {string[]} options
 * @returns {Promise<string>} a fingerprint of the configuration
 */
export async function configureAddon({ cmake, ninja, prefixes }, objects, options) {
  const configure = [
    ...[cmake, "-S", inRoot("native"), "-B", objects, "-G", "Ninja"],
    `-DCMAKE_MAKE_PROGRAM=${ninja}`,
    `-DCMAKE_PREFIX_PATH=${prefixes.join(";")}`,
    ...options,
  ];
  const compiler = findCompiler() ?? "";
  const { CXXFLAGS, LDFLAGS } = process.env;
  const configuration = fingerprint([
    configure,
    compiler,
    capture([compiler, "--version"]),
    CXXFLAGS,
    LDFLAGS,
  ]);

  await ensure(
    {
      title: "Configuring the addon",
      stamp: join(objects, "configured"),
      fingerprint: configuration,
      outputs: [join(objects, "build.ninja")],
    },
    async () => {
      // CMake's cache would hold on to the former compiler and libraries.
      remove(objects);
      await run(configure);
    },
  );
  return configuration;
}

/**
 * @param {import("./toolchain.js").Toolchain} toolchain
 * @param {{ allowWarnings: boolean }} options
 */
export async function buildAddon(toolchain, { allowWarnings }) {
  const { cmake } = toolchain;
  const configuration = await configureAddon(toolchain, folder, [
    "-DCMAKE_BUILD_TYPE=Release",
    `-DCMAKE_CXX_COMPILER_LAUNCHER=node;${inRoot("scripts/setup/compile.js")}`,
    "-DKINDLING_WARNINGS_AS_ERRORS=ON",
  ]);

  if (!allowWarnings) discardWarnedObjects();
  await ensure(
    {
      title: "Compiling the addon",
      stamp,
      // The manifest stands for Node-API's headers.
      fingerprint: fingerprint(
        configuration,
        ["native", "scripts/notices", "package.json"].flatMap((input) => filesUnder(inRoot(input))),
      ),
      outputs: ["kindling.node", noticesName].map((name) => join(addonFolder, name)),
    },
    async () => {
      const env = { KINDLING_ALLOW_WARNINGS: allowWarnings ? "1" : undefined };
      await run([cmake, "--build", folder], { env });
      // A running app has the old files mapped, so they are never written over.
      remove(addonFolder);
      await run([cmake, "--install", folder, "--prefix", addonFolder]);
      writeNativeNotices(addonFolder);
    },
  );
}
