import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { root } from "./paths.js";

test.each([0, 3])(
  "a command exits with its code %i, though a library exits with 0 as it cleans up",
  (code) => {
    const script = `import { command } from "./scripts/setup/command.js";
    process.on("beforeExit", () => process.exit(0));
    await command(async () => ${code});`;
    expect(spawnSync(process.execPath, ["--input-type=module", "-e", script], { cwd: root }).status).toBe(
      code,
    );
  },
);
