import { type BrowserWindow, dialog, type RenderProcessGoneDetails } from "electron";

/** A page that crashes this often within the time would only crash again. */
const MOST_CRASHES = 4;
const CRASH_MILLISECONDS = 20_000;

export interface PageListener {
  /** The page has died, and another is about to be loaded. */
  onCrash(cause: string): void;
  /** It keeps dying, and the window is about to close. */
  onGivingUp(cause: string): void;
}

function causeOf({ reason, exitCode }: RenderProcessGoneDetails): string {
  if (reason === "oom" || reason === "memory-eviction") return "it ran out of memory";
  if (reason === "killed") return "it was killed, by another program or by the system for want of memory";
  return `${reason.replace("-", " ")}, with code ${exitCode}`;
}

/** Loads the page again when it is asked to or has died. Main holds all that the new page needs. */
export class PageKeeper {
  readonly #window: BrowserWindow;
  readonly #listener: PageListener;
  #crashTimes: number[] = [];
  #isHung = false;
  #isEndingPage = false;

  constructor(window: BrowserWindow, listener: PageListener) {
    this.#window = window;
    this.#listener = listener;
    const page = window.webContents;
    page.on("unresponsive", () => (this.#isHung = true));
    page.on("responsive", () => (this.#isHung = false));
    // Not from within the event, where Chromium cannot yet navigate.
    page.on("render-process-gone", (_event, details) => setImmediate(() => this.#recover(causeOf(details))));
  }

  /** Whether the page has stopped answering keys and clicks. */
  get isHung(): boolean {
    return this.#isHung;
  }

  reload(): void {
    this.#isEndingPage = this.#isHung;
    if (this.#isHung) this.#window.webContents.forcefullyCrashRenderer();
    else this.#window.webContents.reload();
  }

  #recover(cause: string): void {
    if (this.#window.isDestroyed()) return;
    const now = performance.now();
    this.#isHung = false;
    this.#crashTimes = [...this.#crashTimes.filter((time) => now - time < CRASH_MILLISECONDS), now];
    if (this.#crashTimes.length < MOST_CRASHES) {
      if (!this.#isEndingPage) this.#listener.onCrash(cause);
      return this.reload();
    }
    this.#listener.onGivingUp(cause);
    dialog.showErrorBox(
      "Kindling’s window keeps crashing",
      "Kindling will close. Unsaved changes come back when it next starts.",
    );
    this.#window.destroy();
  }
}
