import { join } from "node:path";
import { defineConfig } from "@playwright/test";

/** `npm run test:long` runs this. */
const SOAK = "endurance.spec.ts";

// Each start of the app and of a kernel would otherwise compile the same scripts again.
process.env.NODE_COMPILE_CACHE = join(import.meta.dirname, "../build/cache/node");

export default defineConfig({
  testDir: ".",
  outputDir: "../test-results",
  // One app at a time: the tests share a display's focus, and some take most of the memory or every core.
  workers: 1,
  timeout: 120_000,
  expect: { timeout: 30_000 },
  forbidOnly: true,
  projects: [
    { name: "quick", testIgnore: SOAK },
    { name: "soak", testMatch: SOAK },
  ],
  reporter: [["list"], [join(import.meta.dirname, "../scripts/checks/playwright-reporter.js")]],
});
