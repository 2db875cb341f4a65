// The ESLint rule that keeps imports pointing one way. It resolves each path, which a glob over the
// specifier's text cannot do: "../kernel" means different folders from different files.
import { isBuiltin } from "node:module";
import { basename, dirname, relative, resolve, sep } from "node:path";
import { root } from "../setup/paths.js";

export const pureFolders = ["app/protocol", "app/notebook", "app/language", "app/drawing", "app/text"];
/**
 * From the bottom up. A folder may import only those before it, and those that share its place.
 * @type {Partial<Record<string, (string | string[])[]>>}
 */
const ORDERS = {
  app: [
    pureFolders.map((folder) => basename(folder)),
    ...[
      "torch",
      "workers",
      "formats",
      "library",
      "display",
      "plots",
      "comparison",
      "kernel",
      "engine",
      "cli",
    ],
  ],
  renderer: [
    ...["ui", "state", "scanning", "editor", "plots", "documents", "inspector", "variables", "find"],
    ...["notebook", "outline", "data-file", "files", "palette", "manual", "shell"],
  ],
};
/** Main asks the engine for all that touches tensors. The others here read and write plain files. */
const forMain = [
  ...pureFolders,
  ...["engine", "kernel-client", "error-message", "crashes"].map((name) => `app/engine/${name}.ts`),
  ...["folders", "folder/names", "folder/lone-shard", "notebook-file", "io/replacement", "io/stamp"].map(
    (name) => `app/formats/${name}.ts`,
  ),
];
const addonLoader = "app/torch/native/addon.ts";
/** It only sees whether the addon loads. */
const addonProbe = "scripts/setup/first-use.js";

/** @type {(path: string, ...folders: string[]) => boolean} */
const within = (path, ...folders) => folders.some((folder) => `${path}/`.startsWith(`${folder}/`));

/** @type {(path: string) => string} */
const fromRoot = (path) => relative(root, path).replaceAll(sep, "/");

/**
 * Why `file` may not import `specifier`, or nothing when it may.
 * @param {string} file from the repository's root
 * @param {string} specifier
 * @returns {string | undefined}
 */
function violation(file, specifier) {
  const path = specifier.startsWith(".") ? fromRoot(resolve(root, dirname(file), specifier)) : "";
  const isElectron = within(specifier, "electron");
  const isWindow = within(path, "renderer") || within(specifier, "react", "react-dom", "monaco-editor");

  if ((specifier === "#addon" || path.endsWith(".node")) && ![addonLoader, addonProbe].includes(file)) {
    return `Only ${addonLoader} loads the addon.`;
  }
  if (within(file, "app") && (isElectron || isWindow || within(path, "main"))) {
    return "app/ runs without Electron or a DOM.";
  }
  if (within(file, "main") && isWindow) return "main/ reaches the renderer only through IPC.";
  if (within(file, "renderer") && (isElectron || within(path, "main"))) {
    return "renderer/ reaches Electron and main/ only through IPC.";
  }

  // Tests run in Node, whatever they test, and may use any folder to set things up.
  const isTest = /\.test\.tsx?$|\/testing\//.test(file);
  if (within(file, "renderer", ...pureFolders) && !isTest) {
    if (isBuiltin(specifier)) return "This file runs in the sandboxed renderer, which has no Node modules.";
    if (within(path, "app") && !within(path, ...pureFolders)) {
      return `This file runs in the renderer, so of app/ it may use only ${pureFolders.join(", ")}.`;
    }
  }
  if (within(file, "main") && within(path, "app") && !within(path, ...forMain) && !isTest)
    return "main/ reaches tensors only through the engine's requests.";
  return isTest ? undefined : orderViolation(file, path);
}

/** @type {(file: string, path: string) => string | undefined} */
function orderViolation(file, path) {
  const [[top, own, below], [otherTop, other]] = [file.split("/"), path.split("/")];
  const order = ORDERS[top];
  if (!order || below === undefined || otherTop !== top) return undefined;
  const [ownPlace, otherPlace] = [own, other].map((name) =>
    order.findIndex((names) => [names].flat().includes(name)),
  );
  if (ownPlace < 0) return `Give ${top}/${own} its place in scripts/lint/layers.js.`;
  return otherPlace >= 0 && otherPlace <= ownPlace
    ? undefined
    : `${top}/${own} lies below ${top}/${other}, and may not import it.`;
}

/** @type {import("eslint").Rule.RuleModule} */
export const layers = {
  meta: { type: "problem", schema: [] },
  create(context) {
    const file = fromRoot(context.filename);

    /** @param {import("estree").Node | null | undefined} node */
    function check(node) {
      if (node?.type !== "Literal" || typeof node.value !== "string") return;
      const message = violation(file, node.value);
      if (message) context.report({ node, message });
    }

    /** @param {{ source?: import("estree").Node | null }} node */
    const checkSource = (node) => check(node.source);

    return {
      ImportDeclaration: checkSource,
      ImportExpression: checkSource,
      ExportAllDeclaration: checkSource,
      ExportNamedDeclaration: checkSource,
      TSImportType: checkSource,
      CallExpression({ callee, arguments: [first] }) {
        // `require(name)`, or `createRequire(url)(name)`.
        const name = callee.type === "CallExpression" ? callee.callee : callee;
        if (name.type === "Identifier" && /^(require|createRequire)$/.test(name.name)) check(first);
      },
    };
  },
};
