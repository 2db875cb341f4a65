import { stat } from "node:fs/promises";

/** Changes when a file is written, replaced, deleted, made again or given other permissions. */
export function stampOf(path: string): Promise<string> {
  return stat(path).then(
    ({ ino, size, mtimeMs, ctimeMs }) => `${ino} ${size} ${mtimeMs} ${ctimeMs}`,
    ({ code }: NodeJS.ErrnoException) => String(code),
  );
}

export async function stampsOf(paths: Iterable<string>): Promise<Map<string, string>> {
  return new Map(await Promise.all([...paths].map(async (path) => [path, await stampOf(path)] as const)));
}
