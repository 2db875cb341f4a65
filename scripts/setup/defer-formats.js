// A format's code is loaded when a file first needs it. `torch.load` is synchronous, so `import()` cannot do that, and
// Node 20 cannot `require` TypeScript. So the source imports plainly, and the bundle turns each function that a
// format.ts imports from beside it into one that requires its chunk. Any other value must come from
// signature.ts or options.ts, which are loaded at once.
import { basename, dirname, join } from "node:path";

const DESCRIPTOR = /[\\/]app[\\/]formats[\\/][^\\/]+[\\/]format\.ts$/;
const OWN_IMPORT = /^import \{([^}]+)\} from "\.\/((?!signature\.ts|options\.ts)[\w-]+\.ts)";$/gm;

/** @type {import("rolldown").Plugin} */
export const deferFormats = {
  name: "defer-formats",
  transform: {
    filter: { id: DESCRIPTOR },
    handler(code, id) {
      const deferred = code.replace(
        OWN_IMPORT,
        (_, /** @type {string} */ names, /** @type {string} */ file) => {
          const fileName = `format-${basename(dirname(id))}-${basename(file, ".ts")}.js`;
          this.emitFile({
            type: "chunk",
            id: join(dirname(id), file),
            fileName,
            preserveSignature: "allow-extension",
          });
          const functions = names.split(",").map((name) => name.trim());
          return functions
            .filter((name) => name !== "" && !name.startsWith("type "))
            .map((name) => `const ${name} = (...args) => chunk("./${fileName}").${name}(...args);`)
            .join("\n");
        },
      );
      return `import { createRequire } from "node:module";\nconst chunk = createRequire(import.meta.url);\n${deferred}`;
    },
  },
};
