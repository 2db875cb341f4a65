import { type BrowserWindow, dialog } from "electron";

/** A page that crashes this often within the time would only crash again. */
const MOST_CRASHES = 4;
const CRASH_MILLISECONDS = 20_000;

/** Loads the page again when it is asked to or has died. Main holds all that the new page needs. */
export class PageKeeper {
  readonly #window: BrowserWindow;
  #crashTimes: number[] = [];
  #isHung = false;

  constructor(window: BrowserWindow) {
    this.#window = window;
    const page = window.webContents;
    page.on("unresponsive", () => (this.#isHung = true));
    page.on("responsive", () => (this.#isHung = false));
    // Not from within the event, where Chromium cannot yet navigate.
    page.on("render-process-gone", () => setImmediate(() => this.#recover()));
  }

  /** Whether the page has stopped answering keys and clicks. */
  get isHung(): boolean {
    return this.#isHung;
  }

  reload(): void {
    if (this.#isHung) this.#window.webContents.forcefullyCrashRenderer();
    else this.#window.webContents.reload();
  }

  #recover(): void {
    if (this.#window.isDestroyed()) return;
    const now = performance.now();
    this.#isHung = false;
    this.#crashTimes = [...this.#crashTimes.filter((time) => now - time < CRASH_MILLISECONDS), now];
    if (this.#crashTimes.length < MOST_CRASHES) return this.reload();
    dialog.showErrorBox(
      "Kindling’s window keeps crashing",
      "Kindling will close. Unsaved changes come back when it next starts.",
    );
    this.#window.destroy();
  }
}
