import type { DataFile } from "../../../app/protocol/data-file.ts";
import { visible } from "../../../app/protocol/plain-text.ts";

/** The two files' names. Where those are alike, each starts from the nearest folder that is not. */
export function fileLabels(a: DataFile, b: DataFile): [string, string] {
  if (a.name !== b.name) return [a.name, b.name];
  const [ofA, ofB] = [a, b].map(({ path }) => path.split(/[/\\]/).reverse());
  const depth = ofA.findIndex((part, place) => part !== ofB[place]);
  const label = (parts: string[]): string =>
    visible(
      parts
        .slice(0, Math.max(depth, 0) + 1)
        .reverse()
        .join("/"),
    );
  return [label(ofA), label(ofB)];
}
