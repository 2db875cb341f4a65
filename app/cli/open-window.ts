// kindling FILE
import { spawnSync } from "node:child_process";
import { statSync } from "node:fs";
import { dirname, extname, join } from "node:path";
import { refuse } from "./refuse.ts";

/** Chromium's switches that may stand first. After a file any may, but here it would hide a slip such as --hlep. */
const WINDOW_SWITCH =
  /^--(user-data-dir=|ozone-platform=|force-device-scale-factor=|disable-gpu$|no-sandbox$)/;

/** An open window is sent the line twice over, and Chromium ends one that is sent more than 32 KB. */
const LONGEST_LINE_BYTES = 12_000;

/** Only the installed command runs inside Electron. */
export const isInstalled = process.versions.electron !== undefined;

/** A script is for `kindling run`. */
export function opensInWindow(word: string): boolean {
  if (WINDOW_SWITCH.test(word)) return true;
  try {
    const status = statSync(word);
    return status.isDirectory() || (status.isFile() && extname(word) !== ".ts");
  } catch {
    return false;
  }
}

/** Chromium needs either its setuid helper or user namespaces, and with neither it dumps core. */
function lacksSandbox(helper: string): boolean {
  const { uid, mode } = statSync(helper);
  if (uid === 0 && mode & 0o4000) return false;
  // Ubuntu's AppArmor lets a namespace be made, and then refuses the mapping.
  return Boolean(spawnSync("unshare", ["--user", "--map-root-user", "true"]).status);
}

/** Becomes the app with its window, which this process was started without. */
function openInstalled(words: string[]): void {
  if (Buffer.byteLength(words.join(" ")) > LONGEST_LINE_BYTES)
    return refuse("that is too many files to open at once. Name their folder instead", 2);
  // Chromium refuses to start its sandbox as root.
  const line = process.getuid?.() === 0 ? ["--no-sandbox", ...words] : words;
  if (process.platform === "linux") {
    if (!process.env.DISPLAY && !process.env.WAYLAND_DISPLAY)
      return refuse(
        `the window needs a display, and there is none. "kindling --help" lists what needs none`,
        1,
      );
    const helper = join(dirname(process.execPath), "chrome-sandbox");
    if (!line.includes("--no-sandbox") && lacksSandbox(helper)) {
      const quoted = `'${helper.replaceAll("'", `'\\''`)}'`;
      return refuse(
        "this system refuses user namespaces, so the sandbox needs its helper to be owned by root. " +
          `Run this once:\n\n  sudo chown root:root ${quoted} && sudo chmod 4755 ${quoted}\n`,
        1,
      );
    }
  }
  // Electron's Node is newer than the one whose types these are.
  const { execve } = process as unknown as { execve: (file: string, line: string[], env: object) => never };
  execve(process.execPath, [process.execPath, ...line], process.env);
}

/** A checkout does as `npm start` does with this process's arguments. This file runs from dist/node. */
export async function openWindow(words: string[]): Promise<void> {
  if (isInstalled) return openInstalled(words);
  process.env.INIT_CWD = process.cwd();
  const script = "../../scripts/start.js";
  await import(/* @vite-ignore */ new URL(script, import.meta.url).href);
}
