// Small real disks, in a mount namespace that only the app shares and that ends with the test.
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, rmSync, statfsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test as base, expectCleanQuit } from "./fixtures.ts";
import { ELECTRON, Kindling } from "./kindling.ts";

const isRoot = process.getuid?.() === 0;
const UNSHARE = isRoot ? ["--mount"] : ["--mount", "--map-root-user"];
const ENTER = isRoot ? ["--mount"] : ["--mount", "--user", "--preserve-credentials"];

const quoted = (word: string) => `'${word.replaceAll("'", `'\\''`)}'`;

interface Disk {
  /** The path by which the test reaches a file on it. */
  at(...names: string[]): string;
  /** Leaves this many bytes free. */
  fill(spared: number): void;
  empty(): void;
  remount(mode: "ro" | "rw"): void;
}

interface Disks {
  /** At the folders `work` and `.user-data`. */
  work: Disk;
  userData: Disk;
  launch(...args: string[]): Promise<Kindling>;
}

export const test = base.extend<{ disks: Disks }>({
  disks: async ({ folder }, use) => {
    const probe = spawnSync("unshare", [...UNSHARE, "mount", "-t", "tmpfs", "tmpfs", folder]);
    base.skip(probe.status !== 0, `This system gives no mount namespace: ${probe.error ?? probe.stderr}`);
    const holder = spawn("unshare", [...UNSHARE, "sh", "-c", "echo; exec cat"]);
    await once(holder.stdout, "data");
    const enter = [`--target=${holder.pid}`, ...ENTER];

    const mount = (name: string): Disk => {
      const path = join(folder, name);
      mkdirSync(path);
      execFileSync("nsenter", [...enter, "mount", "-t", "tmpfs", "-o", "size=16m", "tmpfs", path]);
      const at = (...names: string[]) => join(`/proc/${holder.pid}/root`, path, ...names);
      return {
        at,
        fill(spared) {
          const { bavail, bsize } = statfsSync(at());
          writeFileSync(at(".filler"), Buffer.alloc(bavail * bsize - spared));
        },
        empty: () => rmSync(at(".filler")),
        remount: (mode) => execFileSync("nsenter", [...enter, "mount", "-o", `remount,${mode}`, path]),
      };
    };
    const wrapper = join(folder, "electron.sh");
    const command = ["nsenter", ...enter, "env", "-C", folder, ELECTRON].map(quoted).join(" ");
    writeFileSync(wrapper, `#!/bin/sh\nexec ${command} "$@"\n`, { mode: 0o755 });

    const launched: Kindling[] = [];
    try {
      await use({
        work: mount("work"),
        userData: mount(".user-data"),
        launch: async (...args) => launched[launched.push(await Kindling.launch(folder, args, wrapper)) - 1],
      });
      for (const kindling of launched) await expectCleanQuit(kindling);
    } finally {
      holder.stdin.end();
    }
  },
});
