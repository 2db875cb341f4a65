/** Declares what `statements` return, and keeps their own names from replacing a notebook's variables. */
export function enclosed(declared: string, statements: readonly string[]): string {
  return `const ${declared} = (() => {\n${statements.join("\n").replace(/^/gm, "  ")}\n})();`;
}
