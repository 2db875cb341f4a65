// Lists a folder and all that is under it. This reads no file, and imports no format.
import { type Dirent, existsSync, readdirSync, readlinkSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join, sep } from "node:path";
import { naturalOrder } from "../../text/natural-order.ts";
import { countText } from "../../text/numbers.ts";
import { blobsFor, isStoreAmong } from "../folders.ts";
import { causeOf } from "../io/system-error.ts";
import { isHousekeeping } from "./names.ts";

const MOST_ENTRIES = 50_000;
const DEEPEST = 32;

interface Place {
  readonly name: string;
  readonly path: string;
}

export interface FileEntry extends Place {
  /** A store is a Zarr folder or a distributed checkpoint, which is read as one file. */
  readonly kind: "file" | "store";
  readonly size: number;
  readonly modifiedAt: number;
}

export interface FolderEntry extends Place {
  readonly kind: "folder";
  /** In natural order. */
  readonly entries: readonly Entry[];
}

export interface RefusedEntry extends Place {
  readonly kind: "refused";
  readonly reason: string;
  /** All that there is to compare, for a link to another part of the same tree. */
  readonly description?: string;
}

export type Entry = FileEntry | FolderEntry | RefusedEntry;

export const isFile = (entry: Entry): entry is FileEntry => entry.kind === "file" || entry.kind === "store";

export class TooLargeError extends Error {}

export function* entriesUnder({ entries }: FolderEntry): Generator<Entry> {
  for (const entry of entries) {
    yield entry;
    if (entry.kind === "folder") yield* entriesUnder(entry);
  }
}

interface Walk {
  /** The name of a file that may be a link to anywhere, as if the user had named it. Others may then lead beside it. */
  readonly mainFile?: string;
  /** Why the folders in it are not listed, if they are not. */
  readonly whyShallow?: string;
}

/** No link to a folder is followed, so no loop is. */
export function walkFolder(root: string, { mainFile, whyShallow }: Walk = {}): FolderEntry {
  const real = realpathSync(root);
  const main = mainFile === undefined ? undefined : join(root, mainFile);
  const beside = main !== undefined && existsSync(main) ? dirname(realpathSync(main)) : undefined;
  const allowed = [real, ...blobsFor(real)].map((folder) => join(folder, sep));
  let left = MOST_ENTRIES;

  const fileAt = (place: Place, kind: FileEntry["kind"]): Entry => {
    const status = statSync(place.path);
    if (kind === "file" && !status.isFile())
      return { ...place, kind: "refused", reason: "it is neither a file nor a folder" };
    return { ...place, kind, size: status.size, modifiedAt: status.mtimeMs };
  };

  const linkAt = (place: Place): Entry => {
    const description = `a link to ${JSON.stringify(readlinkSync(place.path))}`;
    const refused = { ...place, kind: "refused" } as const;
    if (!statSync(place.path, { throwIfNoEntry: false }))
      return { ...refused, reason: `it is ${description}, which is missing` };
    const target = realpathSync(place.path);
    if (dirname(target) !== beside && !allowed.some((folder) => join(target, sep).startsWith(folder)))
      return { ...refused, reason: "it is a link that leads out of the folder; open what it leads to" };
    if (!statSync(target).isDirectory()) return fileAt(place, "file");
    const isInside = join(target, sep).startsWith(allowed[0]);
    return { ...refused, reason: `it is ${description}, a folder`, ...(isInside && { description }) };
  };

  const folderAt = (place: Place, depth: number): Entry => {
    if (depth > 0 && whyShallow) return { ...place, kind: "refused", reason: whyShallow };
    if (depth > DEEPEST) throw new TooLargeError(`its folders are nested over the limit of ${DEEPEST} deep`);
    const found = readdirSync(place.path, { withFileTypes: true }).filter(
      ({ name }) => !isHousekeeping(name),
    );
    if (depth > 0 && isStoreAmong(found.map(({ name }) => name))) return fileAt(place, "store");
    if ((left -= found.length) < 0)
      throw new TooLargeError(
        `it holds more than the limit of ${countText(MOST_ENTRIES)} files and folders; name a folder inside it`,
      );
    const entries = found
      .sort((a, b) => naturalOrder(a.name, b.name) || (a.name < b.name ? -1 : 1))
      .map((each) => entryAt(each, join(place.path, each.name), depth + 1));
    return { ...place, kind: "folder", entries };
  };

  const entryAt = (found: Dirent, path: string, depth: number): Entry => {
    const place = { name: found.name, path };
    try {
      if (found.isSymbolicLink()) return linkAt(place);
      return found.isDirectory() ? folderAt(place, depth) : fileAt(place, "file");
    } catch (error) {
      if (error instanceof TooLargeError) throw error;
      return { ...place, kind: "refused", reason: `of an error: ${causeOf(error as Error)}` };
    }
  };

  return folderAt({ name: basename(root), path: root }, 0) as FolderEntry;
}
