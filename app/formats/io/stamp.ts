import { stat } from "node:fs/promises";
import { dirname } from "node:path";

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

const MOST_SAMPLED = 200;

/** Watches any number of paths at a fixed cost, by looking at a few in turn. */
export class StampSample {
  /** Folders take turns of their own, since they are few, and show each file that is added, replaced or deleted. */
  readonly #lists: string[][];
  #turn = 0;

  constructor(private readonly stamps: ReadonlyMap<string, string>) {
    const paths = [...stamps.keys()];
    const folders = new Set(paths.map((path) => dirname(path)));
    this.#lists = [true, false].map((isFolder) => paths.filter((path) => folders.has(path) === isFolder));
  }

  async hasChanged(): Promise<boolean> {
    const turn = this.#turn++;
    const due = this.#lists.flatMap((paths) => {
      const turns = Math.ceil(paths.length / MOST_SAMPLED);
      return paths.filter((_, place) => place % turns === turn % turns);
    });
    return [...(await stampsOf(due))].some(([path, stamp]) => stamp !== this.stamps.get(path));
  }
}
