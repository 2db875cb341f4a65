import { test as base, expect } from "@playwright/test";
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { Kindling } from "./kindling.ts";
import { notebookText } from "./notebooks.ts";

interface Fixtures {
  /** An empty folder, in which the app starts. */
  folder: string;
  /** Writes a file in the folder and gives its path. */
  write: (name: string, contents: string | Uint8Array) => string;
  launch: (...args: string[]) => Promise<Kindling>;
  /** Starts the app on test.ipynb with these cells, and waits for its kernel. */
  open: (...cells: (string | object)[]) => Promise<Kindling>;
}

/** Proves that the app has survived its tests and can still quit cleanly. */
export async function expectCleanQuit(kindling: Kindling) {
  await kindling.quit();
  await expect.poll(() => kindling.child.exitCode ?? kindling.child.signalCode).toBe(0);
  expect(kindling.pageErrors).toEqual([]);
}

async function withFolder(use: (folder: string) => Promise<void>) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "kindling-")));
  await use(folder);
  rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
}

/** As for a user, only the first starts compile the page's scripts. Later ones find them in the `shared` folder. */
function shareCodeCache(folder: string, shared: string) {
  const [link, target] = [folder, shared].map((base) => join(base, ".user-data/Code Cache"));
  if (existsSync(link)) return;
  for (const path of [dirname(link), target]) mkdirSync(path, { recursive: true });
  symlinkSync(target, link);
}

interface WorkerFixtures {
  sharedFolder: string;
  /** Starts it for the first test that asks. */
  sharedApp: () => Promise<Kindling>;
}

/** Its tests share one app, each with a new page, since a start costs more than most tests. */
export const test = base.extend<Fixtures, WorkerFixtures>({
  sharedFolder: [({ playwright: _playwright }, use) => withFolder(use), { scope: "worker" }],

  sharedApp: [
    async ({ sharedFolder }, use) => {
      let kindling: Kindling | undefined;
      await use(async () => {
        if (!kindling) await (kindling = await Kindling.launch(sharedFolder, [sharedFolder])).reset();
        return kindling;
      });
      if (kindling) await expectCleanQuit(kindling);
    },
    { scope: "worker" },
  ],

  folder: ({ playwright: _playwright }, use) => withFolder(use),

  write: ({ folder }, use) =>
    use((name, contents) => {
      const path = join(folder, name);
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, contents);
      return path;
    }),

  launch: async ({ folder, sharedApp }, use) => {
    let kindling: Kindling | undefined;
    await use(async (...paths) => {
      expect(kindling, "a test that starts the app twice needs testWithOwnApp").toBeUndefined();
      await (kindling = await sharedApp()).openLater(folder, paths);
      return kindling;
    });
    expect(kindling?.pageErrors ?? []).toEqual([]);
    await kindling?.reset();
  },

  open: ({ write, launch }, use) =>
    use(async (...cells) => {
      const kindling = await launch(write("test.ipynb", notebookText(cells)));
      await expect(kindling.kernelState).toHaveText("Idle");
      return kindling;
    }),
});

/** For a test of how the app starts or ends, of its settings or its memory, or one that harms it. */
export const testWithOwnApp = test.extend({
  launch: async ({ folder, sharedFolder }, use) => {
    const launched = [];
    await use(async (...args) => {
      shareCodeCache(folder, sharedFolder);
      const kindling = await Kindling.launch(folder, args);
      launched.push(kindling);
      return kindling;
    });
    for (const kindling of launched) await expectCleanQuit(kindling);
  },
});

export { expect };
