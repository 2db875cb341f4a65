import { join } from "node:path";
import { defineConfig } from "vitest/config";

/** Loading the library takes longer than these files' tests, so they share a process. Each undoes its settings. */
const sharing = [
  "app/torch/{algebra,declaration,drivers,indexing,operations,optim,random}/**/*.test.ts",
  "app/torch/nn/{functional,modules}/*.test.ts",
];

export const common = {
  // The addon counts memory for the whole process, so each other file gets a process.
  pool: "forks",
  // Vitest would leave one core free, which is half of a small machine.
  maxWorkers: "100%",
  testTimeout: 120_000,
  // Removing a folder can wait long for a disk that another test has filled with writes.
  hookTimeout: 300_000,
  reporters: ["default", join(import.meta.dirname, "scripts/checks/vitest-reporter.js")],
};

const all = ["{app,main,renderer,scripts,bench}/**/*.test.{ts,js}"];

export default defineConfig({
  test: {
    ...common,
    projects: [
      { extends: true, test: { name: "apart", include: all, exclude: sharing } },
      { extends: true, test: { name: "sharing", include: sharing, isolate: false } },
    ],
  },
});
