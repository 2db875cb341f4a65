import { mkdirSync, readFileSync, renameSync } from "node:fs";
import { dirname, join } from "node:path";
import { z } from "zod";
import { writeWholeSync } from "../app/formats/io/replacement.ts";
import { DEFAULT_SETTINGS, type Settings, THEMES } from "../app/protocol/settings.ts";
import { errorMessage } from "../app/engine/error-message.ts";

const VERSION = 1;
export const MAX_RECENT = 20;

const schema = z.looseObject({
  version: z.literal(VERSION),
  theme: z.enum(THEMES).default(DEFAULT_SETTINGS.theme),
  starIsMatmul: z.boolean().default(false),
  recent: z.array(z.string()).default([]),
});

type Change = (settings: Settings) => Partial<Settings>;

interface Listeners {
  readonly onChange: (settings: Settings) => void;
  readonly onProblem: (message: string) => void;
}

/** settings.json, which every running Kindling shares. It is read at once, so that the window opens in its theme. */
export class SettingsFile {
  readonly #path: string;
  readonly #listeners: Listeners;
  /** As the file last had them. */
  #saved = DEFAULT_SETTINGS;
  /** Changes that could not be written. They go with the next one. */
  #unsaved: Change[] = [];
  /** A problem is told once for as long as it lasts. */
  #isTold = false;

  constructor(userDataFolder: string, listeners: Listeners) {
    this.#path = join(userDataFolder, "settings.json");
    this.#listeners = listeners;
    this.#useFile(() => this.#read());
  }

  get current(): Settings {
    return this.#unsaved.reduce((settings, change) => ({ ...settings, ...change(settings) }), this.#saved);
  }

  /** Starts from the file, which another Kindling may have changed. */
  change(change: Change): void {
    this.#unsaved.push(change);
    this.#useFile(() => {
      this.#read();
      this.#write();
    });
    this.#listeners.onChange(this.current);
  }

  addRecent(paths: readonly string[]): void {
    if (paths.length === 0) return;
    this.change(({ recent }) => ({ recent: [...new Set([...paths, ...recent])].slice(0, MAX_RECENT) }));
  }

  #useFile(work: () => void): void {
    try {
      work();
    } catch (error) {
      if (!this.#isTold)
        this.#listeners.onProblem(`Settings cannot be kept in ${this.#path}. ${errorMessage(error)}`);
      this.#isTold = true;
    }
  }

  #write(): void {
    mkdirSync(dirname(this.#path), { recursive: true });
    const text = JSON.stringify({ version: VERSION, ...this.current }, null, 2);
    // Waiting for the disk would hold up the window each time a file is opened.
    writeWholeSync(this.#path, `${text}\n`, { durable: false });
    this.#saved = this.current;
    this.#unsaved = [];
    this.#isTold = false;
  }

  #read(): void {
    let json: { version?: unknown } | undefined;
    try {
      json = JSON.parse(readFileSync(this.#path, "utf8")) as typeof json;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === "ENOENT") return;
      if (!(error instanceof SyntaxError)) throw error;
    }
    if (Number(json?.version) > VERSION) throw new Error("A newer Kindling wrote that file.");
    const { data } = schema.safeParse(json);
    if (data) {
      this.#saved = data;
      return;
    }
    const aside = `${this.#path}.damaged`;
    renameSync(this.#path, aside);
    this.#listeners.onProblem(`The settings could not be read, and were moved to ${aside}.`);
  }
}
