import { type IMarkdownString, languages } from "monaco-editor/editor.js";
import { explainProduct, sideOf } from "./explain-product.ts";
import { liveValue } from "./live-values.ts";
import { cellOf, rangeIn } from "./models.ts";
import { ask } from "./service-client.ts";
import type { Hover } from "./service/answers.ts";

/** Its fence is longer than any in the code, which may be a user's string. */
export function codeBlock(code: string): string {
  const fence = "`".repeat(Math.max(2, ...(code.match(/`+/g) ?? []).map(({ length }) => length)) + 1);
  return `${fence}typescript\n${code}\n${fence}`;
}

async function contentsOf(notebookId: number, hover: Hover): Promise<string[]> {
  if (hover.kind === "product") {
    const [left, right] = await Promise.all(
      [hover.left, hover.right].map((factor) => sideOf(factor, (path) => liveValue(notebookId, path))),
    );
    return [explainProduct(left, right, hover.operator)];
  }
  const { code, docs } = hover.description;
  const live = await liveValue(notebookId, hover.path);
  if (!live || live.summary === "function" || live.summary === "class") return [codeBlock(code), docs];
  return [
    codeBlock(`${live.shape ? code.replace(/: any$/, ": Tensor") : code}\n// now ${live.summary}`),
    docs,
  ];
}

languages.registerHoverProvider("typescript", {
  async provideHover(model, position) {
    const cell = cellOf(model);
    const hover = cell && (await ask(cell, model.getValue(), "hover", model.getOffsetAt(position)));
    if (!hover) return undefined;
    const contents = (await contentsOf(cell.notebookId, hover)).map((value): IMarkdownString => ({ value }));
    return model.isDisposed() ? undefined : { range: rangeIn(model, hover), contents };
  },
});

languages.registerSignatureHelpProvider("typescript", {
  signatureHelpTriggerCharacters: ["(", ","],
  signatureHelpRetriggerCharacters: [")"],
  async provideSignatureHelp(model, position) {
    const cell = cellOf(model);
    const found = cell && (await ask(cell, model.getValue(), "signatures", model.getOffsetAt(position)));
    if (!found) return undefined;
    const signatures = found.signatures.map(({ label, parameters, activeParameter, docs }) => ({
      label,
      activeParameter,
      parameters: parameters.map((range) => ({ label: range })),
      // The examples are left to the hover, so that this covers little of the code.
      documentation: { value: docs.split("\n\n```")[0] },
    }));
    return { value: { signatures, activeSignature: found.active, activeParameter: 0 }, dispose() {} };
  },
});
