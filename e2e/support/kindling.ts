import { _electron, type ElectronApplication, expect, type Page } from "@playwright/test";
import type { ChildProcess } from "node:child_process";
import { createRequire } from "node:module";
import { join, resolve } from "node:path";
import { deflateSync } from "node:zlib";
import { ENGINE_SWITCH } from "../../app/cli/switches.js";
import type { Command } from "../../app/protocol/commands.ts";

const root = resolve(import.meta.dirname, "../..");

export const ELECTRON: string = createRequire(import.meta.url)("electron");

const AS_LONG_AS_THE_TEST = 0;

/** The real app, and the ways in which a user reaches it. */
export class Kindling {
  readonly electron: ElectronApplication;
  readonly page: Page;
  /** The main process, which Playwright no longer gives once it has ended. */
  readonly child: ChildProcess;
  /** Uncaught errors in the page, which fail any test. */
  readonly pageErrors: string[] = [];
  firstSize: number[];

  constructor(electron: ElectronApplication, page: Page) {
    this.electron = electron;
    this.page = page;
    this.child = electron.process();
    page.on("pageerror", (error) => this.pageErrors.push(error.stack ?? error.message));
  }

  /** A `wrapper` is a program that starts Electron as the root of some namespace. */
  static async launch(folder: string, args: string[], wrapper?: string) {
    const electron = await _electron.launch({
      executablePath: wrapper ?? ELECTRON,
      args: [root, ENGINE_SWITCH, `--user-data-dir=${join(folder, ".user-data")}`, ...args],
      cwd: folder,
      // Chromium refuses to start its sandbox as root.
      chromiumSandbox: !wrapper && process.getuid?.() !== 0,
    });
    const kindling = new Kindling(electron, await electron.firstWindow());
    await expect(kindling.page.getByRole("contentinfo")).toBeVisible();
    kindling.firstSize = await electron.evaluate(({ BrowserWindow }) =>
      BrowserWindow.getAllWindows()[0].getSize(),
    );
    return kindling;
  }

  get kernelState() {
    return this.page.getByRole("status", { name: "Kernel" });
  }

  get inspector() {
    return this.page.getByRole("region", { name: "Inspector" });
  }

  get variables() {
    return this.page.getByRole("region", { name: "Variables" });
  }

  get files() {
    return this.page.getByRole("region", { name: "Files" });
  }

  /** Monaco keeps empty alerts of its own outside `main`. */
  get alerts() {
    return this.page.getByRole("main").getByRole("alert");
  }

  get cells() {
    return this.page.getByRole("article");
  }

  button(name: string) {
    return this.page.getByRole("button", { name, exact: true });
  }

  output(index: number) {
    return this.cells.nth(index).getByRole("group", { name: "Output" });
  }

  grid(index: number) {
    return this.output(index).getByRole("grid");
  }

  async start(index: number) {
    await this.cells.nth(index).getByRole("button", { name: "Run cell" }).click();
  }

  async expectState(index: number, state: string) {
    // A run may take any time, but one that has ended in another state fails the test soon.
    const cell = this.cells.nth(index);
    const unfinished = new RegExp(`^(?!${state}$)(queued|running)$`);
    await expect(cell).not.toHaveAttribute("data-state", unfinished, { timeout: AS_LONG_AS_THE_TEST });
    await expect(cell).toHaveAttribute("data-state", state);
  }

  async run(index: number, outcome = "ok") {
    await this.start(index);
    await this.expectState(index, outcome);
  }

  async runAll() {
    await this.button("Run all").click();
    await expect(this.kernelState).toHaveText("Idle", { timeout: AS_LONG_AS_THE_TEST });
  }

  /** Opens a variable in the inspector. */
  async inspect(name: string) {
    await this.variables.getByText(name, { exact: true }).click();
  }

  async typeInto(index: number, text: string) {
    await this.cells.nth(index).locator(".monaco-editor").click();
    await this.page.keyboard.press("Control+a");
    await this.page.keyboard.insertText(text);
  }

  async menu(command: Command) {
    await this.electron.evaluate(
      ({ Menu }, id) => Menu.getApplicationMenu()!.getMenuItemById(id)!.click(),
      command,
    );
  }

  /** Sends what a page that had been taken over could send. */
  request(name: unknown, payload: unknown) {
    return this.page.evaluate(([name, payload]) => window.kindling.request(name, payload), [name, payload]);
  }

  async tensorBytes(): Promise<number> {
    return (await this.request("engine/status", { engineId: 0 })).value.tensorBytes;
  }

  /** A whole storage of this many float64 elements, which no other may have, as a vector. */
  async viewOfLength(length: number) {
    const storageId = await this.page.evaluate(async (bytes) => {
      for (let storageId = 0; storageId < 1000; storageId++) {
        const { value } = await window.kindling.request("tensor/storage-bytes", { engineId: 0, storageId });
        if (value === bytes) return storageId;
      }
    }, 8 * length);
    expect(storageId).toBeDefined();
    return { engineId: 0, storageId, dtype: "float64", offset: 0, shape: [length], strides: [1] };
  }

  async closeWindow() {
    await this.electron.evaluate(({ BrowserWindow }) => {
      setImmediate(() => BrowserWindow.getAllWindows()[0].close());
    });
  }

  /** Answers the native dialogs from now on. `button` is the label to press in a message box. */
  async answerDialogs(answers: { open?: string[]; save?: string; button?: string }) {
    await this.electron.evaluate(({ dialog }, { open, save, button }) => {
      globalThis.questions = [];
      dialog.showOpenDialog = async () => ({ canceled: !open, filePaths: open ?? [] });
      dialog.showSaveDialog = async () => ({ canceled: !save, filePath: save ?? "" });
      dialog.showMessageBox = async (_window, { message, buttons }) => {
        globalThis.questions.push(message);
        return { response: buttons.indexOf(button ?? "Cancel"), checkboxChecked: false };
      };
    }, answers);
  }

  /** What message boxes have asked since `answerDialogs`. */
  questions(): Promise<string[]> {
    return this.electron.evaluate(() => globalThis.questions);
  }

  /** Opens files as a later `kindling FILE...` in that folder would. */
  async openLater(folder: string, paths: string[]) {
    await this.electron.evaluate(
      ({ app }, [folder, paths]) => {
        process.chdir(folder);
        app.emit("second-instance", {}, [], folder, { paths });
      },
      [folder, deflateSync(JSON.stringify(paths.map((path) => resolve(folder, path)))).toString("base64")],
    );
    await expect(this.page.getByRole("tab").or(this.alerts).first()).toBeVisible();
  }

  /** Leaves a new page with no tab, as at a start. All that the tabs held must then be freed. */
  async reset() {
    const { page, electron } = this;
    await page.emulateMedia({ colorScheme: "light" });
    await page.mouse.move(0, 0);
    await page.evaluate(async () => {
      const { request } = window.kindling;
      const { value } = await request("window/start", {});
      for (const { notebookId, fileId } of value.files)
        await request("tab/close", { tabId: notebookId ?? fileId });
      await request("folder/close", {});
    });
    await electron.evaluate(
      ({ BrowserWindow }, size) => BrowserWindow.getAllWindows()[0].setSize(...size),
      this.firstSize,
    );
    await Promise.all([page.waitForEvent("load"), this.menu("reloadWindow")]);
    await expect(page.getByRole("contentinfo")).toBeVisible();
    await expect.poll(() => this.tensorBytes()).toBe(0);
    // The old page may have asked about a tab that was closed under it.
    this.pageErrors.length = 0;
  }

  /** Quits as a user would who keeps no changes. */
  async quit() {
    if (!this.page.isClosed()) await this.answerDialogs({ button: "Don’t Save" });
    await this.electron.close();
  }
}
