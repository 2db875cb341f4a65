// Files that the system sends after the start: from a later `kindling FILE`, or from macOS's Finder.
import { app } from "electron";
import { lstatSync } from "node:fs";
import { join } from "node:path";
import { deflateSync, inflateSync } from "node:zlib";

type Listener = (paths: readonly string[]) => void;

// Electron trims bytes that look like white space out of what it passes on, and takes only 32 KB.
const pack = (paths: readonly string[]): string => deflateSync(JSON.stringify(paths)).toString("base64");
const unpack = (text: unknown): string[] =>
  typeof text === "string" ? (JSON.parse(String(inflateSync(Buffer.from(text, "base64")))) as string[]) : [];

/** Must be made before the app is ready, which is when macOS names the files that it was started for. */
export class OpenRequests {
  #waiting: string[] = [];
  #listener: Listener = (paths) => this.#waiting.push(...paths);

  constructor() {
    app.on("open-file", (event, path) => {
      event.preventDefault();
      this.#listener([path]);
    });
    // Not the event's own arguments, which Chromium has trimmed and put in another order.
    app.on("second-instance", (_event, _argv, _folder, data) =>
      this.#listener(unpack((data as { paths?: unknown } | null)?.paths)),
    );
  }

  /** Gives the files asked for so far. A later request may name none, and then only wants the window. */
  listen(listener: Listener): string[] {
    this.#listener = listener;
    return this.#waiting.splice(0);
  }
}

/** Whether a Kindling that is open on the same data folder has taken the files. If not, later ones come here. */
export function handOver(paths: readonly string[]): boolean {
  if (app.requestSingleInstanceLock({ paths: pack(paths) })) return false;
  // The lock is also refused where it cannot be written, which is no reason not to start.
  try {
    return lstatSync(join(app.getPath("userData"), "SingletonLock")).isSymbolicLink();
  } catch {
    return process.platform === "win32";
  }
}
