import { defineConfig } from "@playwright/test";
import usual from "../playwright.config.ts";

// Not named *.spec.ts, so that the other tests' configuration passes these over.
export default defineConfig(usual, {
  testDir: ".",
  testMatch: "*.installed.ts",
  outputDir: "../../build/installer-results",
  // One test goes through the whole app, perhaps beside the other checks.
  timeout: 300_000,
});
