// What the source says of a declaration beside its type.
import ts from "typescript";

/** @type {(node: ts.Node | undefined) => string} */
export function commentOn(node) {
  const block = node && ts.getJSDocCommentsAndTags(node).find(ts.isJSDoc);
  return block ? `${block.getText()}\n` : "";
}

/** @type {(symbol: ts.Symbol | undefined) => boolean} */
export const isOwn = (symbol) =>
  symbol?.declarations?.[0].getSourceFile().fileName.includes("/node_modules/") === false;

/** @type {(symbol: ts.Symbol) => boolean} */
export function isPublic({ name, declarations }) {
  const declaration = declarations?.[0];
  if (/^(#|__@(?!(asyncI|i)terator@))/.test(name) || commentOn(declaration).includes("@internal"))
    return false;
  return (
    !declaration ||
    !(ts.getCombinedModifierFlags(declaration) & ts.ModifierFlags.NonPublicAccessibilityModifier)
  );
}
