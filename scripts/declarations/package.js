// npm's `prepare`, which it runs before it packs the checkout or a clone from git: writes the package's types.
import { copyFileSync, existsSync, mkdirSync } from "node:fs";
import { fingerprint, sourcesOf } from "../setup/fingerprint.js";
import { inBuild, inRoot } from "../setup/paths.js";
import { command } from "../setup/command.js";
import { run } from "../setup/programs.js";
import { ensure } from "../setup/step.js";

const [folder, types] = [inBuild("package-types"), inRoot("dist/library.d.ts")];

await command(async () => {
  // npm also runs this after an install in the checkout, which may have left the development packages out.
  if (process.env.npm_command !== "pack" && !existsSync(inRoot("node_modules/typescript"))) return;
  await ensure(
    {
      title: "Declaring torch for the package",
      stamp: inBuild("stamps/package-types"),
      fingerprint: fingerprint("package-types", sourcesOf(["app", "scripts/declarations"])),
      outputs: [types],
    },
    async () => {
      for (const made of [folder, inRoot("dist")]) mkdirSync(made, { recursive: true });
      await run([process.execPath, inRoot("scripts/declarations/generate.js"), folder]);
      copyFileSync(`${folder}/library.d.ts`, types);
    },
  );
});
