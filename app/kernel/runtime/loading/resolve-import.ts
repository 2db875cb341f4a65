import { moduleResolve } from "import-meta-resolve";
import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { literal } from "../../../protocol/plain-text.ts";

const CONDITIONS = new Set(["node", "import"]);

export const TORCH_IS_GLOBAL = "torch is a global here, and needs no import";

/** TypeScript projects often leave the extension out, or write the one that the compiled file would have. */
function suggestion(specifier: string, parent: URL): string {
  const candidate = `${specifier.replace(/\.js$/, "")}.ts`;
  return existsSync(new URL(candidate, parent)) ? `. Did you mean "${candidate}"?` : "";
}

/** A specifier is a URL, in which these characters of a file's name mean something else or are dropped. */
function checkSpelling(specifier: string, folder: string): void {
  const spelled = specifier.replace(/[%#?\t\n\r]/g, encodeURIComponent);
  if (spelled === specifier || !existsSync(resolve(folder, specifier))) return;
  const message = `An import names a file as a URL does. Write ${literal(spelled)}`;
  throw Object.assign(new Error(message), { code: "ERR_MODULE_NOT_FOUND" });
}

/** Resolves as Node would for a module at `parent`, which Node's own API cannot be told. */
export function resolveImport(specifier: string, parent: URL): URL {
  // Another copy of the library would have tensors that this one does not know.
  if (specifier === "kindling") return moduleResolve("#library", new URL(import.meta.url), CONDITIONS);
  try {
    return moduleResolve(specifier, parent, CONDITIONS);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    const folder = fileURLToPath(new URL(".", parent));
    checkSpelling(specifier, folder);
    if (code !== "ERR_MODULE_NOT_FOUND") throw error;
    if (/^torch($|[./])/.test(specifier)) throw Object.assign(new Error(TORCH_IS_GLOBAL), { code });
    const message = /^(\.{0,2}\/|file:)/.test(specifier)
      ? `Cannot find "${specifier}" from ${folder}${suggestion(specifier, parent)}`
      : `Cannot find the package "${specifier}" from ${folder}. Install it there with npm`;
    throw Object.assign(new Error(message), { code });
  }
}

/** Whether Kindling compiles the module, rather than handing it to Node. */
export function isKindlingFile(url: URL): boolean {
  return url.protocol === "file:" && url.pathname.endsWith(".ts");
}
