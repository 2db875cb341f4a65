// Finds a node's metadata. Its own files count, since a consolidated copy may be stale.
import { isPlainObject } from "../../torch/members.ts";
import { objectIn, type Json } from "../json.ts";
import { quoted } from "./json.ts";
import type { Place } from "./store.ts";

export interface ZarrNode {
  readonly version: 2 | 3;
  readonly isArray: boolean;
  readonly metadata: Json;
  readonly attributes: Json;
}

type Read = (name: string) => Json | undefined;

function checkVersion({ zarr_format: found }: Json, version: number): void {
  if (found !== version) throw new Error(`its zarr_format is ${quoted(found)}, where ${version} is expected`);
}

function version3(read: Read): ZarrNode | undefined {
  const metadata = read("zarr.json");
  if (!metadata) return undefined;
  checkVersion(metadata, 3);
  const { node_type: kind, attributes } = metadata;
  if (kind !== "array" && kind !== "group") throw new Error(`its node_type is not valid: ${quoted(kind)}`);
  return { version: 3, isArray: kind === "array", metadata, attributes: objectIn(attributes) };
}

function version2(read: Read): ZarrNode | undefined {
  const array = read(".zarray");
  const metadata = array ?? read(".zgroup");
  if (!metadata) return undefined;
  checkVersion(metadata, 2);
  return { version: 2, isArray: !!array, metadata, attributes: read(".zattrs") ?? {} };
}

/** The consolidated copy of each metadata file, by its path from the root. */
function consolidatedIn(root: Place): Json {
  const { metadata: inline } = objectIn(root.metadata("zarr.json")?.consolidated_metadata);
  if (!isPlainObject(inline)) return objectIn(root.metadata(".zmetadata")?.metadata);
  return Object.fromEntries(Object.entries(inline).map(([path, node]) => [`${path}/zarr.json`, node]));
}

/** `path` is empty for the root, and otherwise ends in a slash. Undefined for a folder that is no node. */
export type FindNode = (place: Place, path: string) => ZarrNode | undefined;

/** Where a folder has both versions, as after a migration, `preferred` counts. */
export function nodeFinder(root: Place, preferred: 2 | 3): FindNode {
  const [first, second] = preferred === 3 ? [version3, version2] : [version2, version3];
  const either = (read: Read): ZarrNode | undefined => first(read) ?? second(read);
  let copies: Json | undefined;
  return (place, path) =>
    either((name) => place.metadata(name)) ??
    either((name) => {
      const copy = (copies ??= consolidatedIn(root))[path + name];
      return isPlainObject(copy) ? copy : undefined;
    });
}
