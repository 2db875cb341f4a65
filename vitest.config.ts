import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["{app,main,renderer,scripts,bench}/**/*.test.{ts,js}"],
    // The addon counts memory for the whole process, so each test file gets a process.
    pool: "forks",
    testTimeout: 60_000,
  },
});
