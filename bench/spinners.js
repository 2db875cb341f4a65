// Keeps cores busy with other programs while some work is done.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";

const SPIN = fileURLToPath(new URL("spin.js", import.meta.url));

/**
 * The work starts once every spinner runs, and they have all ended by the time that this settles.
 * @template T
 * @param {number} count
 * @param {(ids: (number | undefined)[]) => T} work given the spinners' process ids
 * @returns {Promise<T>}
 */
export async function whileSpinning(count, work) {
  const spinners = Array.from({ length: count }, () =>
    spawn(process.execPath, [SPIN, String(process.pid)], { stdio: ["ignore", "pipe", "inherit"] }),
  );
  const ends = spinners.map((spinner) => once(spinner, "exit"));
  try {
    await Promise.race([
      Promise.all(spinners.map((spinner) => once(spinner.stdout, "data"))),
      Promise.race(ends).then(() => Promise.reject(new Error("A spinner ended before the work began."))),
    ]);
    return await work(spinners.map(({ pid }) => pid));
  } finally {
    for (const spinner of spinners) spinner.kill("SIGKILL");
    await Promise.allSettled(ends);
  }
}
