import { defineConfig } from "@playwright/test";
import base from "../playwright.config.ts";

export default defineConfig({
  ...base,
  testMatch: "*.pictures.ts",
  outputDir: "../../test-results",
  reporter: "list",
});
