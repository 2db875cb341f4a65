// npm run cuda:pack [-- FOLDER]: all that check.js needs on a bare Linux machine with a GPU, in one archive. The folder has the
// conformance scripts.
import { cpSync, mkdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join, relative, resolve } from "node:path";
import { announce, command, SetupError } from "../setup/command.js";
import { bundleForNode } from "../setup/node-bundle.js";
import { inBuild, inRoot } from "../setup/paths.js";
import { build, exclusively, install } from "../setup/prepare.js";
import { run } from "../setup/programs.js";
import { remove } from "../setup/step.js";

const NAME = "kindling-cuda";
const MOST_BYTES = 60e6;
const FOLDERS = [
  "dist/addon",
  "dist/node",
  "bench/cuda",
  "examples",
  "scripts/checks",
  "scripts/cuda",
  "scripts/setup",
];

const LAUNCHER = `#!/bin/sh
cd "$(dirname "$0")" && exec ./node scripts/cuda/check.js "$@"
`;

/** Those of a user's installation, less the bundler, which only builds. */
function runtimePackages() {
  /** @type {{ packages: Record<string, { dev?: boolean, optional?: boolean, devOptional?: boolean }> }} */
  const { packages } = JSON.parse(readFileSync(inRoot("package-lock.json"), "utf8"));
  return Object.entries(packages).flatMap(([path, { dev, optional, devOptional }]) =>
    !path || dev || optional || devOptional || path.includes("rolldown") ? [] : path,
  );
}

await command(() =>
  exclusively(async () => {
    const [conformance] = process.argv.slice(2);
    await install();
    await build({ allowWarnings: true });

    announce("Packing");
    const [folder, archive] = [inBuild(NAME), inBuild(`${NAME}.tar.xz`)];
    remove(folder);
    mkdirSync(folder);
    for (const path of ["package.json", ...FOLDERS, ...runtimePackages()])
      cpSync(inRoot(path), join(folder, path), { recursive: true });
    cpSync(process.execPath, join(folder, "node"));
    if (conformance) {
      for (const name of ["ops.ts", "compare.ts", "ops.jsonl.gz"])
        cpSync(resolve(conformance, name), join(folder, "conformance", name));
    }
    await bundleForNode({ "on-card": "app/torch/cuda/testing/on-card.ts" }, join(folder, "dist/on-card"));
    writeFileSync(join(folder, "check"), LAUNCHER, { mode: 0o755 });
    await run(["tar", "--use-compress-program=xz -T0", "-cf", archive, "-C", inBuild(), NAME]);
    remove(folder);

    const { size } = statSync(archive);
    console.log(
      `${relative(process.cwd(), archive)} has ${(size / 1e6).toFixed(1)} MB. On the machine with the GPU, run:\n\n  tar xf ${NAME}.tar.xz && ${NAME}/check`,
    );
    if (size > MOST_BYTES) throw new SetupError(`That is over the limit of ${MOST_BYTES / 1e6} MB.`);
  }),
);
