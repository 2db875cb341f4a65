// npm run format: rewrites the code in the layout that `npm test` checks.
import { clangFormatNeed, installClangFormat, nativeSources } from "./setup/clang-format.js";
import { command } from "./setup/command.js";
import { installNpmPackages } from "./setup/npm-packages.js";
import { exclusively } from "./setup/prepare.js";
import { npmProgram, run } from "./setup/programs.js";
import { installSystemPackages } from "./setup/system-packages.js";

await command(async () => {
  const clangFormat = await exclusively(async () => {
    await installSystemPackages([clangFormatNeed]);
    await installNpmPackages();
    return installClangFormat();
  });
  await run([npmProgram("prettier"), "--write", "--list-different", "."]);
  await run([clangFormat, "-i", ...nativeSources()]);
});
