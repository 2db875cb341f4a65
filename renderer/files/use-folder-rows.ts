import { useEffect, useEffectEvent, useMemo, useState } from "react";
import type { FolderEntry, FolderListing } from "../../app/protocol/folder-routes.ts";
import { countText } from "../../app/text/numbers.ts";
import type { TreeRow } from "../ui/tree.tsx";
import { request } from "../state/bridge.ts";
import { namesOf, placeOf } from "./shown-folder.ts";

const POLL_MILLISECONDS = 1000;
/** A slow disk is asked less often: the pause is at least this many times as long as the last listing took. */
const REST_FACTOR = 10;

/** An entry, or a remark that stands for what is not listed. `id` is the path, joined by slashes. */
export type FolderRow = TreeRow &
  (
    | { readonly entry: FolderEntry; readonly remark?: undefined }
    | { readonly entry?: undefined; readonly remark: string }
  );

type Listings = ReadonlyMap<string, FolderListing | string>;

const childId = (id: string, name: string): string => (id === "" ? name : `${id}/${name}`);

function rowsOf(listings: Listings, open: ReadonlySet<string>, id: string, depth: number): FolderRow[] {
  const listing = listings.get(id);
  const remark = (text: string): FolderRow[] => [{ id: `${id}/`, depth, remark: text }];
  if (listing === undefined) return [];
  if (typeof listing === "string") return remark(listing);
  if (listing.entries.length === 0) return remark("Empty folder");
  const rows = listing.entries.flatMap((entry): FolderRow[] => {
    const child = childId(id, entry.name);
    const isExpanded = entry.kind === "folder" || entry.kind === "model" ? open.has(child) : undefined;
    return [
      { id: child, depth, entry, isExpanded },
      ...(isExpanded ? rowsOf(listings, open, child, depth + 1) : []),
    ];
  });
  return listing.omittedCount > 0
    ? [...rows, ...remark(`and ${countText(listing.omittedCount)} more`)]
    : rows;
}

/** A folder and those open inside it, as the disk has them. A new `generation` reads them all at once. */
export function useFolderRows(open: ReadonlySet<string>, generation: string): FolderRow[] {
  const [listings, setListings] = useState<Listings>(new Map());
  const list = useEffectEvent((id: string) =>
    request("folder/list", placeOf(namesOf(id))).catch(({ message }: Error) => message),
  );
  const take = useEffectEvent((next: Listings) => {
    if (JSON.stringify([...next]) !== JSON.stringify([...listings])) setListings(next);
  });

  useEffect(() => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    let isEnded = false;
    const read = async (before: Listings): Promise<void> => {
      const start = performance.now();
      const next = new Map<string, FolderListing | string>();
      const ids = [""];
      for (const id of ids) {
        const known = before.get(id);
        // Sorting a folder that is too large to list takes main's time, so it is not polled.
        const listing = typeof known === "object" && known.omittedCount > 0 ? known : await list(id);
        if (isEnded) return;
        next.set(id, listing);
        if (typeof listing === "string") continue;
        ids.push(...listing.entries.map(({ name }) => childId(id, name)).filter((child) => open.has(child)));
      }
      take(next);
      timer = setTimeout(
        () => void read(next),
        Math.max(POLL_MILLISECONDS, REST_FACTOR * (performance.now() - start)),
      );
    };
    void read(new Map());
    return () => {
      isEnded = true;
      clearTimeout(timer);
    };
  }, [open, generation]);

  return useMemo(() => rowsOf(listings, open, "", 0), [listings, open]);
}
