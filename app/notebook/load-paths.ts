/** A call of `torch.load` or `torch.readTable` up to the end of a path that is plain text. */
const LOAD_CALL = /(?<=\btorch\.(?:load|readTable)\(\s*)(["'])((?:(?!\1)[^\\\n])+)\1/g;

export function loadedPaths(source: string): string[] {
  return Array.from(source.matchAll(LOAD_CALL), (match) => match[2]);
}

/** `literalFor` gives the code for a path's replacement, if it has one. */
export function replaceLoadedPaths(source: string, literalFor: (path: string) => string | undefined): string {
  return source.replace(LOAD_CALL, (written, _quote, path: string) => literalFor(path) ?? written);
}
