import { moduleResolve } from "import-meta-resolve";
import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";

const CONDITIONS = new Set(["node", "import"]);

export const TORCH_IS_GLOBAL = "torch is a global here, and needs no import";

/** TypeScript projects often leave the extension out, or write the one that the compiled file would have. */
function suggestion(specifier: string, parent: URL): string {
  const candidate = `${specifier.replace(/\.js$/, "")}.ts`;
  return existsSync(new URL(candidate, parent)) ? `. Did you mean "${candidate}"?` : "";
}

/** Resolves as Node would for a module at `parent`, which Node's own API cannot be told. */
export function resolveImport(specifier: string, parent: URL): URL {
  // Another copy of the library would have tensors that this one does not know.
  if (specifier === "kindling") return moduleResolve("#library", new URL(import.meta.url), CONDITIONS);
  try {
    return moduleResolve(specifier, parent, CONDITIONS);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code !== "ERR_MODULE_NOT_FOUND") throw error;
    if (/^torch($|[./])/.test(specifier)) throw Object.assign(new Error(TORCH_IS_GLOBAL), { code });
    const folder = fileURLToPath(new URL(".", parent));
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
