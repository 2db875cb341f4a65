import js from "@eslint/js";
import reactHooks from "eslint-plugin-react-hooks";
import { defineConfig, globalIgnores } from "eslint/config";
import globals from "globals";
import tseslint from "typescript-eslint";
import { layers } from "./scripts/lint/layers.js";

export default defineConfig(
  // *.kindling.ts is the cell language, whose slices and `.*` only Kindling's parser reads.
  globalIgnores(["build", "dist", "test-results", "**/*.kindling.ts"]),
  {
    extends: [js.configs.recommended, tseslint.configs.recommended],
    plugins: { kindling: { rules: { layers } } },
    rules: {
      "kindling/layers": "error",
      "@typescript-eslint/no-unused-vars": ["error", { argsIgnorePattern: "^_", ignoreRestSiblings: true }],
      eqeqeq: ["error", "always", { null: "ignore" }],
    },
  },
  { files: ["**/*.js"], languageOptions: { globals: globals.node } },
  {
    name: "source, which tsc checks too",
    files: ["{app,main,renderer,bench}/**/*.{ts,tsx}"],
    ignores: ["**/*.test.{ts,tsx}", "**/testing/**"],
    extends: [tseslint.configs.recommendedTypeCheckedOnly],
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
    rules: {
      "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
      "@typescript-eslint/explicit-module-boundary-types": "error",
    },
  },
  { files: ["renderer/**/*.{ts,tsx}"], extends: [reactHooks.configs.flat.recommended] },
);
