// dist/node: the library, the command and the workers. It needs no development package, since an installed copy
// may have to build it.
import { deferFormats } from "./defer-formats.js";
import { fingerprint, sourcesOf } from "./fingerprint.js";
import { inBuild, inRoot, root } from "./paths.js";
import { ensure, remove } from "./step.js";

const folder = inRoot("dist/node");

const input = {
  library: "app/library/library.ts",
  cli: "app/cli/main.ts",
  worker: "app/kernel/worker/worker.ts",
  "file-worker": "app/engine/files/worker.ts",
  "picture-worker": "app/plots/png/worker.ts",
};

/**
 * @param {Record<string, string>} entries the source of each file to write, by its name
 * @param {string} target a folder, which is emptied first
 */
export async function bundleForNode(entries, target) {
  const { build } = await import("rolldown");
  remove(target);
  await build({
    cwd: root,
    input: Object.fromEntries(Object.entries(entries).map(([name, path]) => [name, inRoot(path)])),
    // Every package, and Node's own modules.
    external: /^(@|node:|[\w-]+(\/|$))/,
    platform: "node",
    plugins: [deferFormats],
    tsconfig: inRoot("app/tsconfig.json"),
    transform: { target: "node20" },
    // Stacks leave out Kindling's own frames, which they know by this one folder.
    output: { dir: target, chunkFileNames: "[name].js" },
  });
}

export async function buildNodeBundle() {
  await ensure(
    {
      title: "Bundling dist/node",
      stamp: inBuild("stamps/bundle-node"),
      fingerprint: fingerprint(
        "node",
        sourcesOf(["app", "scripts/setup/node-bundle.js", "scripts/setup/defer-formats.js"]),
      ),
      outputs: Object.keys(input).map((name) => inRoot("dist/node", `${name}.js`)),
    },
    () => bundleForNode(input, folder),
  );
}
