// npm test: every check. One that fails does not hide the others.
import { stripVTControlCharacters } from "node:util";
import { reasonToSkip } from "./installers/private-system.js";
import { clangFormatNeed, installClangFormat, nativeSources } from "./setup/clang-format.js";
import { announce, command, SetupError } from "./setup/command.js";
import { displayNeeds, electronNeeds, withDisplay } from "./setup/desktop.js";
import { installElectron } from "./setup/electron.js";
import { inRoot } from "./setup/paths.js";
import { build, exclusively, install } from "./setup/prepare.js";
import { exitCodeOf, npmProgram } from "./setup/programs.js";

const typeScriptProjects = ["app", "main", "renderer", "scripts", "bench"];

/** @type {string[]} */
const summary = [];
let failures = 0;
/** Repeated at the end, since a log is often read by its last lines. @type {string[]} */
const failedTests = [];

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

/**
 * Its output comes in one piece, when it has ended.
 * @type {(words: string[]) => () => Promise<boolean>}
 */
const succeedsInBackground = (words) => async () => {
  /** @type {Buffer[]} */
  const output = [];
  // Idle OpenMP threads would otherwise spin on a core that another check needs.
  const env = { ELECTRON_RUN_AS_NODE: undefined, OMP_WAIT_POLICY: "passive" };
  const code = await exitCodeOf(words, { env, collect: (piece) => output.push(piece) });
  const text = Buffer.concat(output).toString();
  process.stdout.write(text);
  failedTests.push(...(stripVTControlCharacters(text).match(/^ FAIL .*\n.*/gm) ?? []));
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

  const built = await check("Build, with C++ warnings as errors", buildsWithoutWarnings);
  // After a failed build these would test the one before it.
  if (!built) summary.push("not run  Vitest, Playwright, the sanitizers and the installer");

  /** @type {(name: string) => string[]} */
  const script = (name) => [process.execPath, inRoot("scripts", name)];

  async function checkTheRest() {
    await check("Prettier", succeedsInBackground([npmProgram("prettier"), "--check", "."]));
    await check(
      "clang-format",
      succeedsInBackground([clangFormat, "--dry-run", "--Werror", ...nativeSources()]),
    );
    await check("ESLint", succeedsInBackground([npmProgram("eslint"), "--max-warnings=0", "."]));
    for (const project of typeScriptProjects)
      await check(`tsc: ${project}`, succeedsInBackground([npmProgram("tsc"), "--project", project]));
    if (!built) return;
    if (process.platform === "linux")
      await check("Sanitizers", succeedsInBackground(script("test-sanitizers.js")));
    else summary.push("skipped  Sanitizers: they need Linux");
  }

  // The app wants both cores of a small machine. Beside other work, it and that work each take twice as long.
  if (built) {
    await check("Playwright", succeeds(withDisplay([npmProgram("playwright"), "test", "--config", "e2e"])));
    const reason = reasonToSkip();
    if (reason) summary.push(`skipped  The installed .deb: ${reason}`);
    else await check("The installed .deb", succeeds(script("test-installer.js")));
  }
  const vitest = withDisplay([npmProgram("vitest"), "run"]);
  await Promise.all([built && check("Vitest", succeedsInBackground(vitest)), checkTheRest()]);

  console.log(`\n${[...summary, ...failedTests.slice(0, 5)].join("\n")}\n`);
  console.log(failures === 0 ? "All checks passed." : `${failures} of ${summary.length} checks failed.`);
  return failures === 0 ? 0 : 1;
});
