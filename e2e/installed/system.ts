// The private system that scripts/test-installer.js makes, and its two users.
import { chromium, expect } from "@playwright/test";
import { type ChildProcess, execFileSync, spawn, spawnSync } from "node:child_process";
import { copyFileSync, mkdirSync, readFileSync, realpathSync } from "node:fs";
import { join, resolve } from "node:path";
import { Kindling } from "../support/kindling.ts";

export const root = resolve(import.meta.dirname, "../..");
export const { KINDLING_DEB: deb, KINDLING_CHANGES: changes } = process.env;
if (!deb || !changes)
  throw new Error('These tests install a package. Run them with "npm run test:installer".');

export const NOBODY = 65534;

export const system = (program: string, ...args: string[]) =>
  execFileSync(program, args, { encoding: "utf8", stdio: "pipe" });

interface Options {
  readonly cwd?: string;
  readonly env?: Record<string, string>;
  readonly input?: string;
  readonly id?: number;
}

/** An ordinary user, or root, to whom the checkout and its libraries are empty folders. */
export class User {
  readonly home: string;

  constructor(home: string) {
    this.home = home;
    mkdirSync(join(home, "tmp"));
    copyFileSync(process.env.XAUTHORITY!, join(home, ".Xauthority"));
    system("chown", "-R", `${NOBODY}:${NOBODY}`, home);
  }

  #call(words: string[], { cwd = this.home, env, input, id = NOBODY }: Options) {
    const become = `setpriv --reuid=${id} --regid=${id} --clear-groups`;
    const line = [
      "--mount",
      "sh",
      "-c",
      `mount -t tmpfs hidden "$0" && exec ${become} "$@"`,
      realpathSync(root),
    ];
    const environment = { PATH: "/usr/sbin:/usr/bin:/sbin:/bin", HOME: this.home, LANG: "C.UTF-8", ...env };
    return ["unshare", [...line, ...words], { cwd, env: environment, input, encoding: "utf8" }] as const;
  }

  /** With no display. */
  run(words: string[], options: Options = {}) {
    const [program, args, settings] = this.#call(words, options);
    const { status, signal, stdout, stderr } = spawnSync(program, args, { ...settings, timeout: 60_000 });
    return { status: status ?? signal, stdout, stderr };
  }

  get display() {
    return { DISPLAY: process.env.DISPLAY!, TMPDIR: join(this.home, "tmp") };
  }

  /** The fuses keep Playwright out of the main process, so the app has only its page. */
  async openWindow(...switches: string[]): Promise<{ kindling: Kindling; child: ChildProcess }> {
    const words = ["kindling", "--disable-gpu", "--remote-debugging-port=0", ...switches];
    const child = spawn(...this.#call(words, { env: this.display }));
    let log = "";
    child.stderr.on("data", (piece) => (log += piece));
    await expect.poll(() => log).toMatch(/ws:\S+\n/);
    const [context] = (await chromium.connectOverCDP(/ws:\S+/.exec(log)![0])).contexts();
    const page = context.pages()[0] ?? (await context.waitForEvent("page"));
    await expect(page.getByRole("contentinfo")).toBeVisible();
    return { kindling: new Kindling({ process: () => child }, page), child };
  }
}

export const statusOf = (pid: number | string): Record<string, string> =>
  Object.fromEntries(
    readFileSync(`/proc/${pid}/status`, "utf8")
      .split("\n")
      .map((line) => line.split(/:\s*/)),
  );
