import { pureFolders } from "../lint/layers.js";
import { fingerprint, sourcesOf } from "./fingerprint.js";
import { drawIcons } from "./icons.js";
import { buildNodeBundle } from "./node-bundle.js";
import { inBuild, inRoot } from "./paths.js";
import { npmProgram, run } from "./programs.js";
import { ensure } from "./step.js";

const declarations = "build/declarations.json";

/** The modes of vite.config.ts. The import layers bound what each can read. */
const bundles = [
  {
    mode: "main",
    inputs: ["main", "app", "examples"],
    outputs: ["main.js", "installed.js"],
  },
  { mode: "preload", inputs: ["main", "app"], outputs: ["preload.cjs"] },
  {
    mode: "renderer",
    inputs: ["renderer", "docs", "app/tsconfig.json", declarations, ...pureFolders],
    outputs: ["index.html"],
  },
];

/** What decides the declarations of `torch` and the other globals, which the renderer's bundle holds. */
const declared = [
  "app/torch",
  "app/formats",
  "app/plots",
  "app/library/torch.ts",
  "app/display",
  "app/kernel/runtime/display",
  "app/kernel/runtime/globals.ts",
  "app/protocol/dtype.ts",
  "app/protocol/view.ts",
];

export async function buildBundles() {
  await ensure(
    {
      title: "Declaring torch for the editor",
      stamp: inBuild("stamps", "declarations"),
      fingerprint: fingerprint("declarations", sourcesOf([...declared, "scripts/declarations"])),
      outputs: [inRoot(declarations), inRoot("dist/library.d.ts")],
    },
    () => run([process.execPath, inRoot("scripts/declarations/generate.js"), inBuild()]),
  );
  await drawIcons();
  await buildNodeBundle();
  for (const { mode, inputs, outputs } of bundles) {
    await ensure(
      {
        title: `Bundling dist/${mode}`,
        stamp: inBuild("stamps", `bundle-${mode}`),
        fingerprint: fingerprint(mode, sourcesOf(["vite.config.ts", ...inputs])),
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
