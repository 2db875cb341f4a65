declare module "monaco-editor/languages/features/typescript/lib/typescriptServices.js" {
  export { default as typescript } from "typescript";
}

declare module "monaco-editor/languages/features/typescript/lib/lib.js" {
  export const libFileMap: Readonly<Record<string, string>>;
}

/** Written by scripts/declarations/generate.js. */
declare module "#declarations" {
  const declarations: { readonly library: string; readonly node: Readonly<Record<string, string>> };
  export default declarations;
}
