// npm test: layout, lint and types, then the unit tests and the window's. A check that fails does not hide the others.
import { mkdtempSync } from "node:fs";
import { availableParallelism, tmpdir } from "node:os";
import { join } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { readSkips, REPORT_VARIABLE } from "./checks/skipped-tests.js";
import { Summary } from "./checks/summary.js";
import { clangFormatNeed, installClangFormat, nativeSources } from "./setup/clang-format.js";
import { announce, command, SetupError } from "./setup/command.js";
import { displayNeeds, electronNeeds, withDisplay } from "./setup/desktop.js";
import { installElectron } from "./setup/electron.js";
import { inBuild } from "./setup/paths.js";
import { build, exclusively, install } from "./setup/prepare.js";
import { exitCodeOf, npmProgram } from "./setup/programs.js";
import { remove } from "./setup/step.js";

const typeScriptProjects = ["app", "main", "renderer", "scripts", "bench"];

const summary = new Summary();

/** @typedef {(env?: NodeJS.ProcessEnv) => Promise<boolean>} Check */

/** @type {(name: string, passes: Check) => Promise<boolean>} */
async function check(name, passes) {
  announce(name);
  const start = performance.now();
  const passed = await passes();
  summary.ran(name, passed, (performance.now() - start) / 1000);
  return passed;
}

/**
 * For a check that runs Vitest or Playwright.
 * @type {(name: string, passes: Check) => Promise<void>}
 */
async function checkTests(name, passes) {
  const folder = mkdtempSync(join(tmpdir(), "kindling-checks-"));
  const report = join(folder, "skipped.json");
  const passed = await check(name, () => passes({ [REPORT_VARIABLE]: report }));
  const skips = readSkips(report);
  if (skips) summary.skippedTests(name, skips);
  else if (passed) summary.skippedCheck(name, "it did not report on its tests, so they may not have run");
  remove(folder);
}

/** @type {(words: string[]) => Check} */
const succeeds = (words) => async (env) =>
  (await exitCodeOf(words, { env: { ...env, ELECTRON_RUN_AS_NODE: undefined } })) === 0;

/**
 * Its output comes in one piece, when it has ended.
 * @type {(words: string[]) => Check}
 */
const succeedsInBackground = (words) => async (ownEnv) => {
  /** @type {Buffer[]} */
  const output = [];
  // Idle OpenMP threads would otherwise spin on a core that another check needs.
  const env = { ...ownEnv, ELECTRON_RUN_AS_NODE: undefined, OMP_WAIT_POLICY: "passive" };
  const code = await exitCodeOf(words, { env, collect: (piece) => output.push(piece) });
  const text = Buffer.concat(output).toString();
  process.stdout.write(text);
  summary.failedTests.push(...(stripVTControlCharacters(text).match(/^ FAIL .*\n.*/gm) ?? []));
  return code === 0;
};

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

  /** @type {(name: string) => string} */
  const cache = (name) => inBuild("cache", name);
  /** @type {[name: string, words: string[]][]} */
  const quickChecks = [
    [
      "ESLint",
      [npmProgram("eslint"), "--max-warnings=0", "--cache", "--cache-location", cache("eslint"), "."],
    ],
    ["Prettier", [npmProgram("prettier"), "--check", "--cache", "--cache-location", cache("prettier"), "."]],
    ["clang-format", [clangFormat, "--dry-run", "--Werror", ...nativeSources()]],
  ];
  for (const project of typeScriptProjects) {
    const incrementally = ["--incremental", "--tsBuildInfoFile", cache(`tsc-${project}`)];
    quickChecks.push([`tsc: ${project}`, [npmProgram("tsc"), "--project", project, ...incrementally]]);
  }
  const waiting = quickChecks.values();
  await Promise.all(
    Array.from({ length: availableParallelism() }, async () => {
      for (const [name, words] of waiting) await check(name, succeedsInBackground(words));
    }),
  );
  if (summary.failures > 0) console.log(String(summary));

  if (await check("Build, with C++ warnings as errors", buildsWithoutWarnings)) {
    await checkTests("Vitest", succeedsInBackground(withDisplay([npmProgram("vitest"), "run"])));
    const playwright = [npmProgram("playwright"), "test", "--config", "e2e"];
    await checkTests("Playwright", succeeds(withDisplay(playwright)));
  } else {
    // These would test the build before it.
    for (const name of ["Vitest", "Playwright"]) summary.skippedCheck(name, "the build failed");
  }

  console.log(String(summary));
  return summary.failures === 0 ? 0 : 1;
});
