import react from "@vitejs/plugin-react";
import { builtinModules } from "node:module";
import { resolve } from "node:path";
import { defineConfig, type UserConfig } from "vite";

const root = import.meta.dirname;
const external = ["electron", /^node:/, ...builtinModules];

/** One bundle for each of Electron's runtimes, chosen with `vite build --mode NAME`. */
const bundles: Record<string, UserConfig> = {
  main: {
    build: {
      ssr: true,
      target: "node20",
      outDir: "dist/main",
      rolldownOptions: {
        input: { main: "main/main.ts", installed: "main/installed/entry.ts" },
        external,
      },
    },
  },
  // A sandboxed preload must be one CommonJS file.
  preload: {
    build: {
      ssr: true,
      outDir: "dist/preload",
      rolldownOptions: {
        input: "main/preload.ts",
        external,
        output: { format: "cjs", entryFileNames: "preload.cjs" },
      },
    },
    ssr: { noExternal: true },
  },
  renderer: {
    root: "renderer",
    base: "./",
    plugins: [react()],
    worker: { format: "es" },
    build: {
      outDir: resolve(root, "dist/renderer"),
      emptyOutDir: true,
      chunkSizeWarningLimit: 8000,
      // Electron's Chromium, so that nested CSS and light-dark() are left as written.
      target: "chrome146",
      // The CSP allows no fonts from data: addresses.
      assetsInlineLimit: 0,
    },
  },
};

export default defineConfig(({ mode }) => bundles[mode]);
