// JavaScript, because `npm start` asks this before anything is built.
import { spawnSync } from "node:child_process";
import { realpathSync, statSync } from "node:fs";
import { dirname, join } from "node:path";

/**
 * On Linux, Chromium needs either user namespaces or its setuid helper, and with neither it dumps core.
 * @param {string} electronProgram
 * @returns {string | undefined}
 */
export function findSandboxProblem(electronProgram) {
  if (process.platform !== "linux") return undefined;
  // Ubuntu's AppArmor lets a namespace be made, and then refuses the mapping.
  if (!spawnSync("unshare", ["--user", "--map-root-user", "true"]).status) return undefined;
  const helper = realpathSync(join(dirname(electronProgram), "chrome-sandbox"));
  const cause = "the sandbox needs its helper, since this system refuses user namespaces";
  if (/\s/.test(helper)) return `${cause}. Its path may hold no space, so move ${dirname(helper)}`;
  const { uid, mode } = statSync(helper);
  if (uid === 0 && mode & 0o4000) return undefined;
  const quoted = `'${helper.replaceAll("'", `'\\''`)}'`;
  return `${cause}. Run this once:\n\n  sudo chown root:root ${quoted} && sudo chmod 4755 ${quoted}\n`;
}
