import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { whileSpinning } from "./spinners.js";

function isRunning(id) {
  try {
    return process.kill(id, 0);
  } catch {
    return false;
  }
}

test("spinners run during the work, and have ended after it", async () => {
  const ids = await whileSpinning(2, (ids) => ids.filter(isRunning));
  expect(ids.map(isRunning)).toEqual([false, false]);
});

test("spinners end when the work fails", async () => {
  let started;
  const failing = whileSpinning(1, (ids) => {
    started = ids;
    throw new Error("failed");
  });
  await expect(failing).rejects.toThrow("failed");
  expect(started.map(isRunning)).toEqual([false]);
});

test("a spinner ends when its parent is killed", () => {
  const script = `
    import { whileSpinning } from ${JSON.stringify(new URL("spinners.js", import.meta.url))};
    await whileSpinning(1, () => process.kill(process.pid, "SIGKILL"));`;
  // The spinner shares its parent's standard error, and this waits until nobody holds that open.
  const { signal, error } = spawnSync(process.execPath, ["--input-type=module", "-e", script], {
    timeout: 20_000,
  });
  expect({ signal, error }).toEqual({ signal: "SIGKILL", error: undefined });
});
