// CMake's compiler launcher. Warnings are errors on every command line that Ninja sees, so `npm start` and
// `npm test` share their objects. Where warnings are allowed, this lets them through and marks the object,
// and the next strict build compiles only the marked ones again.
import { spawnSync } from "node:child_process";
import { rmSync, writeFileSync } from "node:fs";

const [compiler, ...args] = process.argv.slice(2);
const mark = `${args[args.indexOf("-o") + 1]}.warned`;
if (process.env.KINDLING_ALLOW_WARNINGS) args.push("-Wno-error");

const { status, stderr, error } = spawnSync(compiler, args, {
  stdio: ["ignore", "inherit", "pipe"],
  maxBuffer: 2 ** 28,
});
if (error) throw error;
process.stderr.write(stderr);

if (status === 0 && stderr.length > 0 && process.env.KINDLING_ALLOW_WARNINGS) writeFileSync(mark, "");
else if (status === 0) rmSync(mark, { force: true });
process.exitCode = status ?? 1;
