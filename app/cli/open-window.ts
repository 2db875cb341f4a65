// kindling FILE
import { spawn } from "node:child_process";
import { statSync } from "node:fs";
import { extname } from "node:path";
import { refuse } from "./refuse.ts";
import { findSandboxProblem } from "./sandbox.js";
import { windowSwitches } from "./switches.js";

/** Chromium's switches that may stand first. After a file any may, but here it would hide a slip such as --hlep. */
const WINDOW_SWITCH =
  /^--(user-data-dir=|ozone-platform=|force-device-scale-factor=|disable-gpu$|no-sandbox$)/;

/** An open window is sent the line twice over, and Chromium ends one that is sent more than 32 KB. */
const LONGEST_LINE_BYTES = 12_000;

/** Only the installed command runs inside Electron. */
export const isInstalled = process.versions.electron !== undefined;

/** A script is for `kindling run`. */
export function opensInWindow(word: string): boolean {
  if (word.startsWith("-")) return WINDOW_SWITCH.test(word);
  try {
    const status = statSync(word);
    return status.isDirectory() || (status.isFile() && extname(word) !== ".ts");
  } catch {
    return false;
  }
}

/** Starts the app with its window, which this process is without. Given a switch, this process becomes that app. */
function openInstalled(words: string[]): void {
  if (Buffer.byteLength(words.join(" ")) > LONGEST_LINE_BYTES)
    return refuse("that is too many files to open at once. Name their folder instead", 2);
  const line = [...windowSwitches(), ...words];
  if (process.platform === "linux" && !process.env.DISPLAY && !process.env.WAYLAND_DISPLAY)
    return refuse(
      `the window needs a display, and there is none. "kindling --help" lists what needs none`,
      1,
    );
  const problem = !line.includes("--no-sandbox") && findSandboxProblem(process.execPath);
  if (problem) return refuse(problem, 1);
  // Apart from the terminal, the app outlives it. One that Ctrl+Z had stopped would be killed by the next command.
  const hasSwitch = words.slice(0, [...words, "--"].indexOf("--")).some((word) => word.startsWith("-"));
  if (!hasSwitch) return spawn(process.execPath, line, { detached: true, stdio: "ignore" }).unref();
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
