import type { Listing } from "../../../comparison/list-members.ts";
import type { Options } from "../../../formats/format.ts";
import type { WholeFile } from "../../../formats/whole-file.ts";

export interface LoadedFile {
  /** As the user named it. */
  path: string;
  options: Options;
  file: WholeFile;
  listing: Listing;
}

/** What this worker holds for a tab. Loading fills it in. */
export const loadedFile = {} as LoadedFile;
