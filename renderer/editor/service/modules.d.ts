declare module "monaco-editor/languages/features/typescript/lib/typescriptServices.js" {
  export { default as typescript } from "typescript";
}

declare module "monaco-editor/languages/features/typescript/lib/lib.js" {
  export const libFileMap: Readonly<Record<string, string>>;
}
