// The TypeScript that comes with Monaco, whose standard library is bundled as text.
export { libFileMap } from "monaco-editor/languages/features/typescript/lib/lib.js";
export { typescript as ts } from "monaco-editor/languages/features/typescript/lib/typescriptServices.js";
