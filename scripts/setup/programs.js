// Finds and runs other programs, never through a shell.
import { spawn, spawnSync } from "node:child_process";
import { accessSync, constants, statSync } from "node:fs";
import { constants as system, getPriority, setPriority } from "node:os";
import { delimiter, resolve } from "node:path";
import { SetupError, shellText } from "./command.js";
import { inRoot, root } from "./paths.js";

/**
 * @typedef {object} Options
 * @property {string} [cwd]
 * @property {NodeJS.ProcessEnv} [env] adds to ours; undefined removes
 * @property {(output: Buffer) => void} [collect] runs it in the background: at a low priority, and printing to this
 */

/** @type {NodeJS.Signals[]} */
const stopSignals = ["SIGINT", "SIGTERM", "SIGHUP"];

/**
 * @param {string} name
 * @param {string[]} [otherFolders] searched after PATH
 * @returns {string | undefined}
 */
export function findProgram(name, otherFolders = []) {
  return [...(process.env.PATH ?? "").split(delimiter).filter(Boolean), ...otherFolders]
    .map((folder) => resolve(folder, name))
    .find((path) => {
      try {
        accessSync(path, constants.X_OK);
        return statSync(path).isFile();
      } catch {
        return false;
      }
    });
}

/** @type {(name: string) => string} */
export const npmProgram = (name) => inRoot("node_modules/.bin", name);

/**
 * What a program prints, or nothing when it fails or is absent.
 * @param {string[]} words
 * @returns {string | undefined}
 */
export function capture([program, ...args]) {
  const { status, stdout } = spawnSync(program, args, { encoding: "utf8", maxBuffer: 2 ** 28 });
  return status === 0 ? stdout : undefined;
}

/**
 * Runs a program on our terminal and gives its exit code, as a shell would. A signal that asks us to stop
 * goes to the program, and ends us once the program has ended.
 * @param {string[]} words
 * @param {Options} [options]
 * @returns {Promise<number>}
 */
export function exitCodeOf([program, ...args], { cwd = root, env, collect } = {}) {
  const child = spawn(program, args, {
    cwd,
    env: { ...process.env, ...env },
    stdio: collect ? ["ignore", "pipe", "pipe"] : "inherit",
  });
  if (collect) {
    if (child.pid) setPriority(child.pid, Math.max(getPriority(), system.priority.PRIORITY_BELOW_NORMAL));
    for (const stream of [child.stdout, child.stderr]) stream?.on("data", collect);
  }
  /** @type {NodeJS.Signals | undefined} */
  let stopSignal;

  /** @param {NodeJS.Signals} signal */
  function forward(signal) {
    stopSignal = signal;
    // A terminal has sent Ctrl+C to the program already, and a second one would cut its clean-up short.
    if (signal !== "SIGINT" || !process.stdin.isTTY) child.kill(signal);
  }
  for (const signal of stopSignals) process.on(signal, forward);

  return new Promise((resolve, reject) => {
    child.on("error", (error) => reject(new SetupError(`Could not run ${program}: ${error.message}`)));
    child.on("close", (code, signal) => {
      for (const signal of stopSignals) process.off(signal, forward);
      if (stopSignal) process.exit(128 + system.signals[stopSignal]);
      resolve(signal ? 128 + system.signals[signal] : (code ?? 1));
    });
  });
}

/**
 * Runs a program that must succeed.
 * @param {string[]} words
 * @param {Options} [options]
 */
export async function run(words, options) {
  if ((await exitCodeOf(words, options)) !== 0) {
    throw new SetupError(`This command failed, for the reason above:\n\n  ${shellText(words)}`);
  }
}
