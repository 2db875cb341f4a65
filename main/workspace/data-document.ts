import { basename, dirname } from "node:path";
import { LiveFile } from "../../app/data-file/live-file.ts";
import type { DataFile, DataFileEvent } from "../../app/protocol/data-file.ts";
import { visible } from "../../app/protocol/plain-text.ts";
import { describeFolder } from "./folder.ts";

/** Main's side of an open data file. */
export class DataDocument {
  readonly id: number;
  /** Links are not resolved: one may be pointed at a newer file, and shards lie beside the link to their index. */
  readonly path: string;
  readonly folder: string;
  readonly live: LiveFile;

  constructor(id: number, path: string, onEvent: (event: DataFileEvent) => void) {
    this.id = id;
    this.path = path;
    this.folder = dirname(path);
    this.live = new LiveFile(path, onEvent);
  }

  describe(): DataFile {
    const { id, path, folder } = this;
    return { fileId: id, name: visible(basename(path)), path, folder: describeFolder(folder) };
  }
}
