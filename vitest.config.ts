import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["{app,main,renderer,scripts,bench}/**/*.test.{ts,js}"],
    // The addon must be loaded on a main thread first, so each test file gets a process.
    pool: "forks",
    testTimeout: 60_000,
  },
});
