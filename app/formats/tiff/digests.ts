// The tags by which two files with the same pixels still differ.
import { createHash, type Hash } from "node:crypto";
import type { Page, TiffFile } from "./pages.ts";
import { STORAGE_TAGS, TAG } from "./tags.ts";

/** These tell how the data is packed, or change with every save. */
const UNCOMPARED = new Set<number>([
  ...Object.values(STORAGE_TAGS),
  TAG.NewSubfileType,
  TAG.PageNumber,
  TAG.Software,
  TAG.DateTime,
]);

/** Whether it is what one writer puts where another leaves the tag out. */
function saysNothing(page: Page, tag: number, value: Buffer): boolean {
  if (tag === TAG.ImageDescription) return /^\{"shape": [^:]*\0$/.test(value.toString("latin1", 0, 1000));
  if (tag === TAG.ResolutionUnit) return page.number(TAG.XResolution, 1) === 1;
  const isOne = tag === TAG.Orientation || tag === TAG.XResolution || tag === TAG.YResolution;
  return isOne && page.number(tag, 1) === 1;
}

/** For each tag's number, one digest of its values on all the pages. */
export function digestsOfTags({ pages }: TiffFile): Record<number, string> {
  const hashes = new Map<number, Hash>();
  for (const [number, page] of pages.flatMap((each) => [each, ...each.children]).entries()) {
    for (const [tag, read] of page.tags()) {
      if (UNCOMPARED.has(tag)) continue;
      const value = read();
      if (value && saysNothing(page, tag, value)) continue;
      const hash = hashes.get(tag) ?? createHash("sha256");
      hashes.set(tag, hash.update(`${number} ${value?.length} `).update(value ?? ""));
    }
  }
  return Object.fromEntries(
    [...hashes].map(([tag, hash]) => [tag, `SHA-256 ${hash.digest("hex").slice(0, 32)}`]),
  );
}
