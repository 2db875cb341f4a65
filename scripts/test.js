// npm test: every check. One that fails does not hide the others.
import { clangFormatNeed, installClangFormat, nativeSources } from "./setup/clang-format.js";
import { announce, command, SetupError } from "./setup/command.js";
import { displayNeeds, electronNeeds, withDisplay } from "./setup/desktop.js";
import { installElectron } from "./setup/electron.js";
import { build, exclusively, install } from "./setup/prepare.js";
import { exitCodeOf, npmProgram } from "./setup/programs.js";

const typeScriptProjects = ["app", "main", "renderer", "scripts", "bench"];

/** @type {string[]} */
const summary = [];
let failures = 0;

/**
 * @param {string} name
 * @param {() => Promise<boolean>} passes
 */
async function check(name, passes) {
  announce(name);
  const start = performance.now();
  const passed = await passes();
  const seconds = ((performance.now() - start) / 1000).toFixed(1);
  summary.push(`${passed ? "ok     " : "FAILED "}  ${name.padEnd(36)}${seconds.padStart(6)} s`);
  if (!passed) failures += 1;
  return passed;
}

/** @type {(words: string[]) => () => Promise<boolean>} */
const succeeds = (words) => async () =>
  (await exitCodeOf(words, { env: { ELECTRON_RUN_AS_NODE: undefined } })) === 0;

async function buildsWithoutWarnings() {
  try {
    await exclusively(() => build({ allowWarnings: false }));
    return true;
  } catch (error) {
    if (!(error instanceof SetupError)) throw error;
    console.error(error.message);
    return false;
  }
}

await command(async () => {
  const clangFormat = await exclusively(async () => {
    await install([clangFormatNeed, ...electronNeeds(), ...displayNeeds()]);
    await installElectron();
    return installClangFormat();
  });

  await check("Prettier", succeeds([npmProgram("prettier"), "--check", "."]));
  await check("clang-format", succeeds([clangFormat, "--dry-run", "--Werror", ...nativeSources()]));
  await check("ESLint", succeeds([npmProgram("eslint"), "--max-warnings=0", "."]));
  for (const project of typeScriptProjects) {
    await check(`tsc: ${project}`, succeeds([npmProgram("tsc"), "--project", project]));
  }
  const built = await check("Build, with C++ warnings as errors", buildsWithoutWarnings);

  const suites = {
    Vitest: [npmProgram("vitest"), "run"],
    Playwright: [npmProgram("playwright"), "test", "--config", "e2e"],
  };
  for (const [name, words] of Object.entries(suites)) {
    // After a failed build these would test the one before it.
    if (built) await check(name, succeeds(withDisplay(words)));
    else summary.push(`not run  ${name}`);
  }

  console.log(`\n${summary.join("\n")}\n`);
  console.log(failures === 0 ? "All checks passed." : `${failures} of ${summary.length} checks failed.`);
  return failures === 0 ? 0 : 1;
});
