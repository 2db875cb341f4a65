#!/usr/bin/env node
import { SetupError } from "../../scripts/setup/command.js";
import { buildOnFirstUse } from "../../scripts/setup/first-use.js";

try {
  buildOnFirstUse();
} catch (error) {
  if (!(error instanceof SetupError)) throw error;
  console.error(`kindling: ${error.message}`);
  process.exit(1);
}
await import("../../dist/node/cli.js");
