import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { writeFiles } from "../../app/testing/folder.ts";
import { inRoot } from "../setup/paths.js";
import { npmProgram } from "../setup/programs.js";
import { readSkips, REPORT_VARIABLE } from "./skipped-tests.js";
import { Summary } from "./summary.js";

function passingSummary() {
  const summary = new Summary();
  summary.ran("Vitest", true, 1);
  summary.skippedTests("Vitest", []);
  return summary;
}

const lastLine = (summary) => String(summary).split("\n").at(-1);

test("only a run that skipped nothing says that all checks passed", () => {
  expect(lastLine(passingSummary())).toBe("All checks passed.");
  const summary = passingSummary();
  summary.skippedCheck("The installed .deb", "it needs root");
  expect([lastLine(summary), summary.failures]).toEqual(["Nothing failed, but 1 check did not run.", 0]);
});

test("skipped tests are named under their reasons, beside any failure", () => {
  const summary = passingSummary();
  summary.skippedTests("Playwright", [
    { name: "a", reason: "no disk" },
    { name: "b", reason: "no group" },
    { name: "c", reason: "no disk" },
  ]);
  expect(String(summary)).toMatch(/Playwright, 2 tests: no disk\n +a\n +c\n.*1 test: no group\n +b\n/);
  expect(lastLine(summary)).toBe("Nothing failed, but 3 tests did not run.");
  summary.ran("ESLint", false, 1);
  expect(lastLine(summary)).toBe("1 of 2 checks failed, and 3 tests did not run.");
});

/** Runs a real test runner on a small project that takes its reporters from one of our configurations. */
function skipsOf(words, files) {
  // Vite cannot work in the usual folder for tests, whose name has a #.
  const cwd = mkdtempSync(join(tmpdir(), "kindling-"));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  writeFiles(cwd, { "package.json": '{ "type": "module" }', ...files });
  symlinkSync(inRoot("node_modules"), join(cwd, "node_modules"));
  const report = join(cwd, "skipped.json");
  const env = { ...process.env, [REPORT_VARIABLE]: report };
  const { status, stdout, stderr } = spawnSync(npmProgram(words[0]), words.slice(1), { cwd, env });
  expect(status, `${stdout}${stderr}`).toBe(0);
  return readSkips(report).map(({ name, reason }) => `${name}: ${reason}`);
}

test.each(["vitest.config.ts", "scripts/sanitizers.vitest.config.js"])(
  "%s reports skipped tests",
  (config) => {
    const files = {
      "vitest.config.js": `import ours from ${JSON.stringify(inRoot(config))};
      export default { test: { reporters: ours.test.reporters } };`,
      "a.test.js": `import { describe, test } from "vitest";
      test("runs", () => {});
      test("asks", ({ skip }) => skip("no disk"));
      describe.skip("group", () => test("inner", () => {}));`,
    };
    expect(skipsOf(["vitest", "run"], files)).toEqual([
      "a.test.js › asks: no disk",
      "a.test.js › group > inner: no reason was given",
    ]);
  },
);

test.each(["e2e", "e2e/installed"])("Playwright in %s reports skipped tests", (folder) => {
  const files = {
    "playwright.config.js": `import ours from ${JSON.stringify(inRoot(folder, "playwright.config.ts"))};
      export default { reporter: ours.reporter };`,
    "a.spec.js": `import { test as base } from "@playwright/test";
      const test = base.extend({ disk: async ({}, use) => { base.skip(true, "no disk"); await use(1); } });
      test("runs", () => {});
      test("asks", ({ disk }) => {});
      test.fixme("broken", () => {});`,
  };
  expect(skipsOf(["playwright", "test"], files)).toEqual([
    "a.spec.js › asks: no disk",
    "a.spec.js › broken: no reason was given",
  ]);
});
