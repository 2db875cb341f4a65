import { join } from "node:path";
import { defineConfig } from "@playwright/test";
import { IS_LONG_ROUND } from "../app/testing/long-round.ts";

export default defineConfig({
  testDir: ".",
  outputDir: "../test-results",
  // One app at a time: the tests share a display's focus, and some take most of the memory or every core.
  workers: 1,
  timeout: 120_000,
  expect: { timeout: 30_000 },
  forbidOnly: true,
  // `npm run test:long` runs those.
  grepInvert: IS_LONG_ROUND ? undefined : /@soak/,
  reporter: [["list"], [join(import.meta.dirname, "../scripts/checks/playwright-reporter.js")]],
});
