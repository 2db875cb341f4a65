// The app and the command under a real limit on memory, past which the system would end them.
import { _electron } from "@playwright/test";
import { spawnSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import {
  chmodSync,
  existsSync,
  mkdirSync,
  readFileSync,
  rmdirSync,
  truncateSync,
  writeFileSync,
} from "node:fs";
import { createRequire } from "node:module";
import { join, resolve } from "node:path";
import { ENGINE_SWITCH } from "../app/cli/switches.js";
import { test as base, expect } from "./support/fixtures.ts";
import { Kindling } from "./support/kindling.ts";
import { notebookText } from "./support/notebooks.ts";

const root = resolve(import.meta.dirname, "..");
const MEBIBYTE = 2 ** 20;

/** A new control group below this process's own, and the file for its limit; or why there can be none. */
function makeGroup(name: string) {
  try {
    const membership = readFileSync("/proc/self/cgroup", "utf8");
    const first = /^\d+:memory:(.*)$/m.exec(membership)?.[1];
    const folder = join("/sys/fs/cgroup", first ? `memory/${first}` : /^0::(.*)$/m.exec(membership)[1], name);
    const limit = join(folder, first ? "memory.limit_in_bytes" : "memory.max");
    mkdirSync(folder);
    if (existsSync(limit)) return { folder, limit };
    rmdirSync(folder);
    return { reason: "this process's control group does not pass on the memory controller" };
  } catch (error) {
    return { reason: `no control group can be made here: ${error.message}` };
  }
}

const test = base.extend<{ limited: (program: string, mebibytes: number) => string }>({
  /** Gives a program that runs another under the limit. */
  limited: async ({ write }, use) => {
    const { folder, limit, reason } = makeGroup(`kindling-${randomUUID()}`);
    test.skip(reason !== undefined, reason);
    await use((program, mebibytes) => {
      writeFileSync(limit, String(mebibytes * MEBIBYTE));
      const quoted = (word) => `'${word.replaceAll("'", `'\\''`)}'`;
      const text = `#!/bin/sh\necho $$ > ${quoted(join(folder, "cgroup.procs"))} && exec ${quoted(program)} "$@"\n`;
      const path = write("limited", text);
      chmodSync(path, 0o755);
      return path;
    });
    await expect(() => rmdirSync(folder)).toPass();
  },
});

const NAMES_THE_LIMIT = /out of memory: .* that the control group \S*kindling-\S+ allows/;

/** Zeros that take no disk. */
function writeLargeArray(write, name: string, mebibytes: number) {
  const header = `{'descr': '|u1', 'fortran_order': False, 'shape': (${mebibytes}, ${MEBIBYTE}), }`.padEnd(
    117,
  );
  truncateSync(
    write(name, Buffer.from(`\x93NUMPY\x01\0\x76\0${header}\n`, "latin1")),
    128 + mebibytes * MEBIBYTE,
  );
}

test("each way of taking memory is an error in a script, which then goes on", ({
  folder,
  write,
  limited,
}) => {
  writeLargeArray(write, "mapped.npy", 600);
  writeLargeArray(write, "read.npy", 250);
  const script = write(
    "script.ts",
    `const sized = (make, mebibytes) => make(mebibytes, 2 ** 20, "uint8");
    const fill = (make) => { for (const all = []; ; ) all.push(make()); };
    const attempts = {
      "one tensor": () => sized(torch.ones, 500),
      "small blocks": () => fill(() => torch.empty(5000)),
      "large blocks": () => fill(() => torch.ones(500_000)),
      "zeros that have only been read": () => {
        const first = sized(torch.zeros, 200);
        first.max();
        const second = sized(torch.zeros, 200);
        first.fill_(1), second.fill_(1);
      },
      "zeros whose room has since been taken": () => {
        const zeros = sized(torch.zeros, 250);
        const other = new Uint8Array(250 * 2 ** 20).fill(1);
        return [zeros.fill_(1), other];
      },
      scratch: () => torch.ones(2e7).median(),
      "copies of a mapped file's pages": () => torch.load("mapped.npy").fill_(1),
      "the same, row by row": () => torch.load("mapped.npy").unbind().forEach((row) => row.fill_(1)),
      "a typed array": () => torch.ones(1).expand(6e7).toTypedArray(),
      "a list": () => torch.ones(1).expand(3e7).tolist(),
      "files that are read": () => fill(() => torch.load("read.npy")),
      "reading more of a file than there is memory": () => torch.load("mapped.npy").max().item(),
      "a few writes to it": () => { const x = torch.load("mapped.npy"); x[[0, 599], 5] = 1; x[:, 7] = 1; return x[-1].sum().item(); },
      "whole rows of it": () => torch.load("mapped.npy").indexFill_(0, torch.LongTensor([0, 599]), 3)[-1, -1],
      "copies that are garbage": () => [1, 2, 3, 4].map(() => torch.load("mapped.npy")[:200].fill_(1).max().item()),
      "what is kept for reuse": () => [60, 70, 80, 90, 100, 250].map((size) => sized(torch.ones, size).max().item()).length,
    };
    for (const [name, attempt] of Object.entries(attempts)) {
      try { console.log(name + ": " + attempt()); } catch (error) { console.log(name + ": " + error.message); }
    }
    sized(torch.ones, 500);`,
  );
  const command = [join(root, "app/cli/kindling.js"), "run", script];
  const { status, stdout, stderr } = spawnSync(limited(process.execPath, 480), command, {
    cwd: folder,
    encoding: "utf8",
  });
  const lines = stdout.trimEnd().split("\n");
  expect(lines.slice(0, 11)).toEqual(Array(11).fill(expect.stringMatching(NAMES_THE_LIMIT)));
  expect(lines.slice(11)).toEqual([
    "reading more of a file than there is memory: 0",
    "a few writes to it: 2",
    "whole rows of it: 3",
    "copies that are garbage: 1,1,1,1",
    "what is kept for reuse: 6",
  ]);
  expect(stderr).toContain("500 MiB more is needed");
  expect(stderr).toContain("of the 480 MiB that");
  expect(status).toBe(1);
});

test("small work goes on inside the reserve, and the check can be turned off", ({ write, limited }) => {
  const script = write(
    "script.ts",
    `console.log(String(torch.ones(3).sum().item()));
    console.log(String(torch.empty(2 ** 30, "uint8").numel()));`,
  );
  const run = (env = {}) =>
    spawnSync(limited(process.execPath, 100), [join(root, "app/cli/kindling.js"), "run", script], {
      encoding: "utf8",
      env: { ...process.env, ...env },
    });
  expect(run()).toMatchObject({ stdout: "3\n", stderr: expect.stringContaining("a reserve of 96 MiB") });
  expect(run({ KINDLING_CHECK_MEMORY: "0" })).toMatchObject({ stdout: `3\n${2 ** 30}\n`, status: 0 });
});

test("small work goes on when tensors are full and something else then takes the reserve", ({
  write,
  limited,
}) => {
  // Memory is handed out a few blocks at a time, and each start makes another of them the last.
  for (const start of [1, 9, 17, 25, 33, 41]) {
    const script = write(
      "script.ts",
      `const all = [new Uint8Array(${start} * 2 ** 20).fill(1)];
      try {
        for (;;) {
          const block = torch.empty(2 ** 21);
          await new Promise((resolve) => setTimeout(resolve, 5));
          all.push(block.fill_(1));
        }
      } catch {}
      all.push(new Uint8Array(50 * 2 ** 20).fill(1));
      console.log(String(torch.ones(50_000).sum().item()));`,
    );
    const command = [join(root, "app/cli/kindling.js"), "run", script];
    const { stdout, stderr } = spawnSync(limited(process.execPath, 480), command, { encoding: "utf8" });
    expect(stdout, stderr).toBe("50000\n");
  }
});

test("running out of memory is an error in the cell, and the variables are kept", async ({
  folder,
  write,
  limited,
}) => {
  const first = write(
    "first.ipynb",
    notebookText([
      "const kept = torch.ones(1000); let all = [];\nfor (;;) all.push(torch.ones(2 ** 21))",
      "kept.sum().item()",
      "all = []",
      "for (const buffers = []; ; ) buffers.push(new Uint8Array(2 ** 20).fill(1))",
      "for (const numbers = []; ; ) numbers.push(0.5)",
    ]),
  );
  // More than the window might give back between two cells.
  const second = write("second.ipynb", notebookText(["torch.ones(4e7).sum().item()"]));
  const electron = await _electron.launch({
    executablePath: limited(createRequire(import.meta.url)("electron"), 1280),
    args: [root, ENGINE_SWITCH, `--user-data-dir=${join(folder, ".user-data")}`, second, first],
    chromiumSandbox: process.getuid() !== 0,
  });
  const child = electron.process();
  const kindling = new Kindling(electron, await electron.firstWindow());
  const show = (name: string) => kindling.page.getByRole("tab", { name }).click();
  try {
    await show("first.ipynb");
    await kindling.run(0, "error");
    await expect(kindling.output(0)).toContainText(NAMES_THE_LIMIT);
    await kindling.run(1);
    await expect(kindling.output(1)).toHaveText("1000");

    await show("second.ipynb");
    await kindling.run(0, "error");
    await expect(kindling.output(0)).toContainText(NAMES_THE_LIMIT);
    await show("first.ipynb");
    await kindling.run(2);
    await expect.poll(() => kindling.tensorBytes()).toBeLessThan(MEBIBYTE);
    await show("second.ipynb");
    await kindling.run(0);
    await expect(kindling.output(0)).toHaveText("40000000");

    await show("first.ipynb");
    await kindling.run(3, "error");
    await expect(kindling.output(3)).toContainText(NAMES_THE_LIMIT);
    await kindling.run(1);
    await expect(kindling.output(1)).toHaveText("1000");

    await kindling.run(4, "error");
    await expect(kindling.page.getByRole("main")).toContainText(/out of JavaScript memory \(192 MB\)/);
  } finally {
    await kindling.quit();
  }
  await expect.poll(() => child.exitCode ?? child.signalCode).toBe(0);
  expect(kindling.pageErrors).toEqual([]);
});
