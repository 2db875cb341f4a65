import { readFileSync } from "node:fs";
import { join, sep } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import type { CellHost } from "../../../language/unit.ts";
import { compile } from "./compile.ts";
import { Module } from "./module.ts";
import { Scope } from "./scope.ts";
import { Source } from "./source.ts";

/** The decoder drops a byte order mark, which editors do not count as a column. */
function readText(url: URL): string {
  return new TextDecoder().decode(readFileSync(url));
}

function isUnchanged(url: URL, module: Module): boolean {
  try {
    return readText(url) === module.unit.source.text;
  } catch {
    return false;
  }
}

/** Runs cells and files, and holds what they leave behind: top-level names and imported modules. */
export class Loader {
  readonly scope = new Scope();
  readonly #stoppable: boolean;
  readonly #files = new Map<string, Module>();

  constructor({ stoppable }: { stoppable: boolean }) {
    this.#stoppable = stoppable;
  }

  async runFile(path: string): Promise<void> {
    await this.#load(pathToFileURL(path)).run();
  }

  /** Gives the value of the cell's last expression, if it ends in one, in an array. */
  async runCell(source: Source, directory: string): Promise<[unknown] | undefined> {
    this.#forgetStaleFiles();
    const extras: Pick<CellHost, "binding"> = { binding: (name) => this.scope.binding(name) };
    const url = pathToFileURL(join(directory, sep));
    return new Module(compile(source, this.#stoppable), url, this.#load, extras).run();
  }

  readonly #load = (url: URL): Module => {
    let module = this.#files.get(url.href);
    if (!module) {
      const unit = compile(Source.ofFile(fileURLToPath(url), readText(url)), this.#stoppable);
      this.#files.set(url.href, (module = new Module(unit, url, this.#load)));
    }
    return module;
  };

  /** A file runs again once it has been edited, has failed or was stopped, and so do the files that import it. */
  #forgetStaleFiles(): void {
    const stale = new Set<Module>();
    for (const [href, module] of this.#files) {
      if (!module.isComplete || !isUnchanged(new URL(href), module)) stale.add(module);
    }
    // A set's iterator also visits what is added on the way.
    for (const changed of stale) {
      for (const module of this.#files.values()) if (module.imports.includes(changed)) stale.add(module);
    }
    for (const [href, module] of this.#files) if (stale.has(module)) this.#files.delete(href);
  }
}
