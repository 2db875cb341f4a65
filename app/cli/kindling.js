#!/usr/bin/env node
import { existsSync } from "node:fs";
import process from "node:process";
import { fileURLToPath, URL } from "node:url";

const root = new URL("../../", import.meta.url);
const bundle = new URL("dist/node/cli.js", root);

if (existsSync(bundle) && existsSync(new URL("build/kindling.node", root))) {
  await import(bundle.href);
} else {
  process.stderr.write(`kindling: not built yet. Run "npm run build" in ${fileURLToPath(root)}\n`);
  process.exitCode = 1;
}
