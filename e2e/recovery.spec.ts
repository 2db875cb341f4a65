import { once } from "node:events";
import { existsSync, readdirSync, readFileSync, rmSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { npyFile } from "../app/formats/testing/files.ts";
import { expect, testWithOwnApp as test } from "./support/fixtures.ts";
import { Kindling } from "./support/kindling.ts";
import { code, notebookText } from "./support/notebooks.ts";
import { ENDLESS_SCAN, baselineOf, expectReturned } from "./support/usage.ts";

const journals = (folder: string) => readdirSync(join(folder, ".user-data", "recovery"));

function journalText(folder: string) {
  const root = join(folder, ".user-data", "recovery");
  const names = readdirSync(root, { recursive: true, encoding: "utf8" }).filter((name) =>
    name.endsWith(".jsonl"),
  );
  return names.map((name) => readFileSync(join(root, name), "utf8")).join("");
}

/** Works in an app of its own, and ends it with a signal. */
async function endWith(
  signal: NodeJS.Signals,
  folder: string,
  args: string[],
  work: (kindling: Kindling) => Promise<void>,
) {
  const kindling = await Kindling.launch(folder, args);
  const child = kindling.electron.process();
  const exited = once(child, "exit");
  try {
    await work(kindling);
  } finally {
    // To the whole group, as a terminal sends it.
    if (child.signalCode === null) process.kill(-child.pid!, signal);
  }
  await exited;
}

const tabNames = ({ page }: Kindling) =>
  page
    .getByRole("tablist", { name: "Open files" })
    .getByRole("tab")
    .evaluateAll((tabs) => tabs.map((tab) => tab.ariaLabel));

test("after kill -9 every tab comes back, nothing runs, and a newer file is not overwritten", async ({
  folder,
  write,
  launch,
}) => {
  const loop = `(await import("node:fs")).writeFileSync("ran", ""); console.log("training"); for (;;);`;
  write("train.ipynb", notebookText([loop, "1"]));
  write("clean.ipynb", notebookText(["2"]));
  write("a.npy", npyFile({ descr: "<f4", shape: [1], data: Float32Array.of(7) }));
  await endWith("SIGKILL", folder, ["train.ipynb", "a.npy", "clean.ipynb"], async (first) => {
    await first.start(0);
    await expect(first.output(0)).toHaveText("training");
    await first.typeInto(1, "edited");
    await first.menu("newNotebook");
    await expect(first.cells).toHaveCount(1);
    await first.menu("moveTabLeft");
    await first.typeInto(0, "precious");
    await expect.poll(() => journalText(folder)).toContain("precious");
    await expect.poll(() => journalText(folder)).toContain('"training\\n"');

    const [live] = journals(folder);
    const other = await launch("clean.ipynb");
    expect(await tabNames(other)).toEqual(["clean.ipynb"]);
    await other.quit();
    expect(journals(folder)).toEqual([live]);
  });
  rmSync(join(folder, "ran"));
  const theirs = notebookText(["theirs"]);
  write("train.ipynb", theirs);

  const second = await launch(write("named.ipynb", notebookText(["3"])));
  expect(await tabNames(second)).toEqual([
    "train.ipynb, unsaved changes",
    "a.npy",
    "Untitled-1.ipynb, unsaved changes",
    "clean.ipynb",
    "named.ipynb",
  ]);
  await expect(second.page.getByRole("tab", { selected: true })).toHaveText("named.ipynb");
  await second.page.getByRole("tab", { name: "Untitled-1" }).click();
  await expect(second.cells.first()).toContainText("precious");
  await second.page.getByRole("tab", { name: "train" }).click();
  await expect(second.cells.nth(0)).toContainText("Was running when Kindling last ended");
  await expect(second.output(0)).toHaveText("training");
  await expect(second.cells.nth(1)).toContainText("edited");
  await expect(second.kernelState).toHaveText("Idle");
  await expect(second.alerts).toContainText([
    "ended unexpectedly",
    "Another program has changed train.ipynb",
  ]);
  await second.answerDialogs({ button: "Cancel" });
  await second.menu("save");
  await expect.poll(() => second.questions()).toEqual(["Another program has changed train.ipynb."]);
  await second.quit();
  expect(readFileSync(join(folder, "train.ipynb"), "utf8")).toBe(theirs);
  expect([existsSync(join(folder, "ran")), journals(folder)]).toEqual([false, []]);
});

test("after kill -9 a live plot is a picture, and a new notebook works in its folder", async ({
  folder,
  write,
  launch,
}) => {
  const training = `const curve = plot([0]);
    for (let step = 0; ; step++) { curve.push(Math.sin(step / 4)); await new Promise((next) => setTimeout(next, 40)); }`;
  write("project/train.ipynb", notebookText(["for (;;);", training]));
  await endWith("SIGKILL", folder, ["project", "project/train.ipynb"], async (first) => {
    await first.start(0);
    await first.expectState(0, "running");
    await first.menu("stop");
    await first.expectState(0, "stopped");
    await first.start(1);
    await expect.poll(() => journalText(folder)).toContain("image/png");
    await first.menu("newNotebook");
    await expect(first.cells).toHaveCount(1);
    await first.menu("closeFolder");
    await first.typeInto(0, "import.meta.dirname");
    await expect.poll(() => journalText(folder)).toContain("import.meta.dirname");
  });
  const second = await launch();
  await second.run(0);
  await expect(second.output(0)).toContainText(join(folder, "project"));
  await second.page.getByRole("tab", { name: "train" }).click();
  await expect(second.output(1).locator("img")).toBeVisible();
  await expect(second.cells.nth(0)).not.toContainText("From an earlier kernel");
});

test("kill -9 in the middle of two saves leaves both files whole, and later saves tidy up", async ({
  folder,
  write,
  launch,
}) => {
  const temporaries = () =>
    readdirSync(folder)
      .filter((name) => name.endsWith(".tmp"))
      .sort();
  const large = code("", { metadata: { padding: "x".repeat(8e6) } });
  const old = notebookText([`torch.save(torch.ones(1).expand(1e10), "table.csv")`, "1", large]);
  const [path, table] = [write("a.ipynb", old), write("table.csv", "1\n")];
  await endWith("SIGKILL", folder, [path], async (first) => {
    await first.start(0);
    await expect.poll(temporaries).toHaveLength(1);
    await first.typeInto(1, "precious");
    await expect.poll(() => journalText(folder)).toContain("precious");
    // From within, since the event comes before the write and the wait for the disk can both have ended.
    await first.electron.evaluate((_, folder) => {
      process.getBuiltinModule("node:fs").watch(folder, (_event, name) => {
        if (name.startsWith(".a.ipynb.")) process.kill(-process.pid, "SIGKILL");
      });
    }, folder);
    await Promise.all([once(first.child, "exit"), first.menu("save")]);
  });
  expect([readFileSync(path, "utf8") === old, readFileSync(table, "utf8")]).toEqual([true, "1\n"]);
  const [stale, recent] = temporaries();
  expect([stale, recent]).toEqual([expect.stringMatching(/^\.a\.ipynb/), expect.stringMatching(/^\.table/)]);

  const anHourAgo = Date.now() / 1000 - 3600;
  utimesSync(join(folder, stale), anHourAgo, anHourAgo);
  const second = await launch();
  await expect(second.cells.nth(1)).toContainText("precious");
  await second.menu("save");
  await expect.poll(() => tabNames(second)).toEqual(["a.ipynb"]);
  expect(JSON.parse(readFileSync(path, "utf8")).cells[1].source).toEqual(["precious"]);
  expect(temporaries()).toEqual([recent]);
});

test("SIGTERM and Ctrl+C ask nothing and lose nothing", async ({ folder, write, launch }) => {
  await endWith("SIGTERM", folder, [write("a.ipynb", notebookText(["1", "2"]))], async (first) => {
    await first.typeInto(0, "terminated");
    await first.tensorBytes();
  });
  await endWith("SIGINT", folder, [], async (second) => {
    await second.typeInto(1, "interrupted");
    await second.tensorBytes();
  });
  const third = await launch();
  await expect(third.cells).toContainText(["terminated", "interrupted"]);
  await expect(third.alerts).toHaveCount(0);
  await third.menu("save");
  await expect.poll(() => tabNames(third)).toEqual(["a.ipynb"]);
  await expect.poll(() => journalText(folder)).not.toContain("terminated");
});

test("a reload and a crash of the page keep the text, the kernel, the queue and every line", async ({
  write,
  open,
}) => {
  const kindling = await open(
    "const x = torch.tensor([4, 5]); x",
    `const { existsSync } = await import("node:fs"); let lines = 0;
    while (!existsSync("enough")) { console.log(lines++); await new Promise((next) => setTimeout(next, 40)); }`,
    "`lines: ${lines}`",
    "",
  );
  const { page, electron } = kindling;
  await kindling.button("Run all").click();
  await expect(kindling.output(1)).toContainText("3");
  await kindling.typeInto(3, "x[1] + 104");
  await Promise.all([page.waitForEvent("load"), kindling.menu("reloadWindow")]);
  await kindling.expectState(1, "running");
  await kindling.expectState(2, "queued");
  await expect(kindling.grid(0).getByRole("gridcell")).toHaveText(["4", "5"]);
  await expect(page.getByRole("tab")).toHaveAccessibleName("test.ipynb, unsaved changes");
  await kindling.start(3);
  await kindling.expectState(3, "queued");

  // Playwright cannot follow a page through a crash, so main reads the one that takes its place.
  await electron.evaluate(async ({ BrowserWindow }) => {
    const [{ webContents }] = BrowserWindow.getAllWindows();
    const loaded = new Promise((settle) => webContents.once("did-finish-load", settle));
    process.kill(webContents.getOSProcessId(), "SIGKILL");
    await loaded;
  });
  write("enough", "");
  const outputs = (): Promise<string[]> =>
    electron.evaluate(({ BrowserWindow }) =>
      BrowserWindow.getAllWindows()[0].webContents.executeJavaScript(
        `[...document.querySelectorAll("[aria-label=Output]")].map((output) => output.textContent)`,
      ),
    );
  await expect.poll(async () => (await outputs())[3]).toContain("109");
  const [, printed, count] = await outputs();
  expect(printed.trim().split("\n").map(Number)).toEqual([...Array(Number(/\d+/.exec(count))).keys()]);
  await kindling.answerDialogs({ button: "Don’t Save" });
});

test("a crashed page leaves no scan behind, and one that keeps crashing loses no text", async ({
  folder,
  launch,
  open,
}) => {
  const first = await open(ENDLESS_SCAN, "");
  const { electron, child } = first;
  const inPage = (script: string) =>
    electron.evaluate(
      ({ BrowserWindow }, script) => BrowserWindow.getAllWindows()[0].webContents.executeJavaScript(script),
      script,
    );
  const crash = () =>
    electron.evaluate(async ({ BrowserWindow }) => {
      const [{ webContents }] = BrowserWindow.getAllWindows();
      const loaded = new Promise((settle) => webContents.once("did-finish-load", settle));
      process.kill(webContents.getOSProcessId(), "SIGKILL");
      await loaded;
    });
  await first.run(0);
  await expect(first.output(0).getByRole("progressbar")).toBeVisible();
  await first.typeInto(1, "precious");
  await expect.poll(() => journalText(folder)).toContain("precious");
  const before = await baselineOf(first);

  await crash();
  await expect.poll(() => inPage(`document.querySelectorAll("[aria-label=Output] progress").length`)).toBe(1);
  await electron.evaluate(({ Menu }) => Menu.getApplicationMenu()!.getMenuItemById("restart")!.click());
  // A scan holds its storage, so one that the dead page had started would show here.
  await expect
    .poll(() => inPage(`kindling.request("engine/status", { engineId: 0 })`))
    .toMatchObject({ value: { tensorBytes: 0 } });
  await expectReturned(first, before);

  const exited = once(child, "exit");
  await electron.evaluate(
    ({ BrowserWindow, dialog }, path) => {
      dialog.showErrorBox = (title) => process.getBuiltinModule("node:fs").writeFileSync(path, title);
      const [{ webContents }] = BrowserWindow.getAllWindows();
      const kill = () => process.kill(webContents.getOSProcessId(), "SIGKILL");
      webContents.on("did-navigate", kill);
      kill();
    },
    join(folder, "told"),
  );
  await exited;
  expect(readFileSync(join(folder, "told"), "utf8")).toContain("keeps crashing");
  await expect((await launch()).cells.nth(1)).toContainText("precious");
});
