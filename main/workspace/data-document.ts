import { basename, dirname } from "node:path";
import type { DataFile } from "../../app/protocol/data-file.ts";
import type { Engine } from "../../app/protocol/engine.ts";
import type { FileEdit } from "../../app/protocol/file-edits.ts";
import { visible } from "../../app/protocol/plain-text.ts";
import { describeFolder } from "./folder.ts";

/** Main's side of an open data file. */
export class DataDocument {
  readonly id: number;
  /**
   * Of the contents on show, which in a run are those of any step. Links are not resolved: one may be pointed at a newer
   * file, and shards lie beside the link to their index.
   */
  path: string;
  /** As `torch.load` takes them. */
  options: NonNullable<DataFile["options"]> = {};
  /** The unsaved ones, as the engine last listed them. */
  edits: readonly FileEdit[] = [];
  readonly #engine: Engine;

  constructor(id: number, path: string, engine: Engine) {
    this.id = id;
    this.path = path;
    this.#engine = engine;
  }

  get folder(): string {
    return dirname(this.path);
  }

  get modified(): boolean {
    return this.edits.length > 0;
  }

  /** From a journal. The file is read at once, so that they can be saved. */
  async restoreEdits(edits: readonly FileEdit[]): Promise<void> {
    this.edits = edits;
    await Promise.all([
      this.follow(),
      this.#engine.request("file/restore-edits", { fileId: this.id, edits }),
    ]);
  }

  follow(): Promise<void> {
    return this.#engine.request("file/follow", { fileId: this.id, path: this.path, options: this.options });
  }

  close(): void {
    void this.#engine.request("file/close", { fileId: this.id });
  }

  describe(): DataFile {
    const { id, path, folder, options } = this;
    return {
      fileId: id,
      name: visible(basename(path)),
      path,
      folder: describeFolder(folder),
      options,
      hasEdits: this.modified,
    };
  }
}
