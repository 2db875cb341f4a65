import { resolve } from "node:path";

/**
 * The files that a command line names, as absolute paths. Chromium's switches may stand anywhere before a "--".
 * An unpackaged Electron takes the app's own folder as its first name.
 */
export function namedFiles(argv: readonly string[], cwd: string, namesApp: boolean): string[] {
  const words = argv.slice(1);
  const end = words.includes("--") ? words.indexOf("--") : words.length;
  const names = [...words.slice(0, end).filter((word) => !word.startsWith("-")), ...words.slice(end + 1)];
  return names.slice(namesApp ? 1 : 0).map((name) => resolve(cwd, name));
}
