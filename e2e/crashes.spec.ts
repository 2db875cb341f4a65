// What is said after each kind of end.
import { once } from "node:events";
import { expect, testWithOwnApp as test } from "./support/fixtures.ts";
import { Kindling } from "./support/kindling.ts";
import { notebookText } from "./support/notebooks.ts";

const WAITS = `console.log("begun"); await new Promise(() => {})`;
const RUNNING = /Cell 2 of train\.ipynb \(“.+”\) was running\./;

/** Runs the second cell in an app of its own, until that or `end` ends the app. */
async function crash(folder: string, path: string, end?: (kindling: Kindling) => unknown) {
  const kindling = await Kindling.launch(folder, [path]);
  const exited = once(kindling.child, "exit");
  try {
    await expect(kindling.kernelState).toHaveText("Idle");
    // The click may never be answered.
    await kindling.start(1).catch(() => undefined);
    if (end) await expect(kindling.output(1)).toHaveText("begun");
    await Promise.all([end?.(kindling), exited]);
  } finally {
    kindling.child.kill("SIGKILL");
  }
}

for (const [signal, cause] of [
  ["SIGKILL", /killed, as by kill -9|ran out of memory/],
  ["SIGQUIT", `another program (process ${process.pid}) sent it SIGQUIT`],
  ["SIGTERM", "because it was sent SIGTERM"],
] as const) {
  test(`the start after ${signal} says so, once`, async ({ folder, write, launch }) => {
    await crash(folder, write("train.ipynb", notebookText(["1", WAITS])), ({ child }) => child.kill(signal));
    const second = await launch();
    await expect(second.alerts).toContainText(cause);
    await expect(second.alerts).toContainText(RUNNING);
    await second.quit();
    const third = await launch();
    await expect(third.cells).toHaveCount(2);
    await expect(third.alerts).toHaveCount(0);
  });
}

test("a fault in a cell's first instant is named with that cell", async ({ folder, write, launch }) => {
  // The call that `process.kill` is built on, which goes round the kernel's guard.
  await crash(folder, write("train.ipynb", notebookText(["1", "process._kill(process.pid, 11); for (;;);"])));
  const { alerts } = await launch();
  await expect(alerts).toContainText(/memory that was not its own \(SIGSEGV/);
  await expect(alerts).toContainText(RUNNING);
});

test("a real fault names its library, and a restored cell is not blamed again", async ({
  folder,
  write,
  launch,
}) => {
  const path = write("train.ipynb", notebookText(["1", WAITS]));
  const fault = ({ electron }: Kindling) =>
    electron.evaluate(() => void setTimeout(() => process.crash(), 100));
  await crash(folder, path, fault);
  const second = await Kindling.launch(folder, []);
  await expect(second.alerts).toContainText(/native code .* \(SIG\w+ in electron\)/);
  await Promise.all([once(second.child, "exit"), fault(second)]);
  await expect((await launch()).alerts).toContainText("No cell was running.");
});

test("V8's own want of memory is named", async ({ folder, write, launch }) => {
  await crash(folder, write("train.ipynb", notebookText(["1", WAITS])), ({ electron }) =>
    electron.evaluate(() => void setTimeout(() => [...new Uint8Array(2e8)], 100)),
  );
  await expect((await launch()).alerts).toContainText(
    /JavaScript ran out of memory \(V8 said “invalid array length”\)/,
  );
});

test("a second Kindling reports nothing of one that runs, and WebAssembly's fault is only an error", async ({
  folder,
  write,
  launch,
}) => {
  // A function that reads past the end of a WebAssembly memory, which V8 finds out by way of SIGSEGV.
  const outOfBounds = `const bytes = Buffer.from("0061736d010000000105016000017f030201000503010001070501016600000a09010700417f2802000b", "hex");
    try { new WebAssembly.Instance(new WebAssembly.Module(bytes)).exports.f() } catch (error) { if (!error.message.includes("out of bounds")) throw error }`;
  await crash(
    folder,
    write("train.ipynb", notebookText(["1", `${outOfBounds}\n${WAITS}`])),
    async ({ child }) => {
      const other = await launch(write("other.ipynb", notebookText(["2"])));
      await expect(other.kernelState).toHaveText("Idle");
      await expect(other.alerts).toHaveCount(0);
      await other.quit();
      child.kill("SIGKILL");
    },
  );
  await expect((await launch()).alerts).toContainText(/killed, as by kill -9|ran out of memory/);
});

test("a page that crashes is explained in the next, and one that keeps crashing at the next start", async ({
  folder,
  write,
  launch,
}) => {
  await crash(folder, write("train.ipynb", notebookText(["1", WAITS])), async ({ electron }) => {
    // Playwright cannot follow a page through a crash, so main reads the one that takes its place.
    await electron.evaluate(async ({ BrowserWindow }) => {
      const [{ webContents }] = BrowserWindow.getAllWindows();
      const loaded = new Promise((settle) => webContents.once("did-finish-load", settle));
      process.kill(webContents.getOSProcessId(), "SIGKILL");
      await loaded;
    });
    const pageText = () =>
      electron.evaluate(({ BrowserWindow }) =>
        BrowserWindow.getAllWindows()[0].webContents.executeJavaScript("document.body.innerText"),
      );
    await expect.poll(pageText).toContain("The window crashed (it was killed");
    await electron.evaluate(({ BrowserWindow, dialog }) => {
      dialog.showErrorBox = () => {};
      const [{ webContents }] = BrowserWindow.getAllWindows();
      const kill = () => process.kill(webContents.getOSProcessId(), "SIGKILL");
      webContents.on("did-navigate", kill);
      kill();
    });
  });
  const { alerts } = await launch();
  await expect(alerts).toContainText("its window kept crashing (it was killed");
  await expect(alerts).toContainText(RUNNING);
});

test("an allocation that V8 cannot survive ends one kernel, and no other notebook", async ({
  folder,
  write,
  launch,
}) => {
  const counter = "globalThis.runs = (globalThis.runs ?? 0) + 1";
  const kindling = await Kindling.launch(folder, [
    write("other.ipynb", notebookText([counter])),
    // Code from `eval` is not compiled by Kindling, as a package's is not.
    write("wild.ipynb", notebookText([`(0, eval)("[...new Uint8Array(2e8)]")`, counter])),
  ]);
  const show = (name: string) => kindling.page.getByRole("tab", { name }).click();
  try {
    await kindling.run(0);
    await show("wild.ipynb");
    await kindling.run(0, "error");
    await expect(kindling.alerts).toContainText("cannot recover from");
    await kindling.run(1);
    await show("other.ipynb");
    await kindling.run(0);
    await expect(kindling.output(0)).toHaveText("2");
    await kindling.answerDialogs({ button: "Don’t Save" });
    await Promise.all([once(kindling.child, "exit"), kindling.closeWindow()]);
  } finally {
    kindling.child.kill("SIGKILL");
  }
  const next = await launch();
  await expect(next.kernelState).toHaveText("Idle");
  await expect(next.alerts).toHaveCount(0);
});
