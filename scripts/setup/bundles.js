import { relative } from "node:path";
import { pureFolders } from "../lint/layers.js";
import { filesUnder, fingerprint } from "./fingerprint.js";
import { inBuild, inRoot, root } from "./paths.js";
import { npmProgram, run } from "./programs.js";
import { ensure } from "./step.js";

const sharedInputs = ["vite.config.ts", "tsconfig.base.json", "package.json", "package-lock.json"];

/** The modes of vite.config.ts. The import layers bound what each can read. */
const bundles = [
  { mode: "node", inputs: ["app"], outputs: ["cli.js", "data-file-worker.js", "worker.js"] },
  { mode: "main", inputs: ["main", "app", "examples"], outputs: ["main.js", "export-worker.js"] },
  { mode: "preload", inputs: ["main", "app"], outputs: ["preload.cjs"] },
  { mode: "renderer", inputs: ["renderer", "app/tsconfig.json", ...pureFolders], outputs: ["index.html"] },
];

/** @type {(file: string) => boolean} */
const isTest = (file) => /\.test\.tsx?$|\/testing\//.test(relative(root, file));

export async function buildBundles() {
  for (const { mode, inputs, outputs } of bundles) {
    const files = [...sharedInputs, ...inputs].flatMap((input) => filesUnder(inRoot(input)));
    await ensure(
      {
        title: `Bundling dist/${mode}`,
        stamp: inBuild("stamps", `bundle-${mode}`),
        fingerprint: fingerprint(
          mode,
          files.filter((file) => !isTest(file)),
        ),
        outputs: outputs.map((output) => inRoot("dist", mode, output)),
      },
      // The user's NODE_ENV would otherwise choose React's development build.
      () =>
        run([npmProgram("vite"), "build", "--mode", mode, "--logLevel", "warn"], {
          env: { NODE_ENV: "production" },
        }),
    );
  }
}
