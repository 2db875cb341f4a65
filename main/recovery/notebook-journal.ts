import { join } from "node:path";
import { type Cell, type Notebook, starIsMatmul, withStarChoice } from "../../app/notebook/notebook.ts";
import { cellJson } from "../../app/notebook/serialize.ts";
import { AppendLog } from "./append-log.ts";
import { LivePictures, type Painter } from "./live-pictures.ts";
import { cellKey, outputsFile, textFile, type UnsavedNotebook } from "./session.ts";

/** One unsaved notebook. Its text has a file to itself, so that writing that never touches an output. */
export class NotebookJournal {
  readonly #text: AppendLog;
  readonly #outputs: AppendLog;
  /** Each cell as the log has it. What has not changed is the same object. */
  readonly #textOf = new Map<string, Cell>();
  readonly #outputsOf = new Map<string, Cell>();
  readonly #pictures: LivePictures;
  #notebook: Notebook | undefined;

  constructor(folder: string, tabId: number, { draw, onDrawn }: Painter) {
    this.#text = new AppendLog(join(folder, textFile(tabId)));
    this.#outputs = new AppendLog(join(folder, outputsFile(tabId)));
    this.#pictures = new LivePictures({
      draw,
      onDrawn: (cellId) => {
        this.#outputsOf.delete(cellId);
        onDrawn(cellId);
      },
    });
  }

  writeText(path: string | undefined, { name, folder, notebook, modified, digest }: UnsavedNotebook): void {
    const { cells, metadata, rest } = notebook;
    this.#text.set("file", { name, folder, path, digest, modified });
    // The metadata is written with its version, by which a recovery knows what `*` means.
    if (metadata !== this.#notebook?.metadata || rest !== this.#notebook.rest)
      this.#text.set("notebook", { ...rest, metadata: withStarChoice(metadata, starIsMatmul(metadata)) });
    if (cells !== this.#notebook?.cells) this.#setCells(cells);
    this.#notebook = notebook;
    this.#text.flush();
  }

  /** Writes outputs and attachments, and stops at the cell that passes `most` characters. Gives how many it wrote. */
  writeOutputs(most: number): number {
    let written = 0;
    for (const cell of this.#notebook?.cells ?? []) {
      if (written >= most) break;
      const before = this.#outputsOf.get(cell.id);
      const fields = ["type", "outputs", "executionCount", "rest"] as const;
      if (fields.every((field) => before?.[field] === cell[field])) continue;
      const outputs = this.#pictures.outputsOf(cell);
      written += this.#outputs.set(cellKey(cell.id), cellJson({ ...cell, source: "", outputs }));
      this.#outputsOf.set(cell.id, cell);
    }
    this.#outputs.flush();
    return written;
  }

  remove(): void {
    this.#text.remove();
    this.#outputs.remove();
  }

  #setCells(cells: readonly Cell[]): void {
    for (const cell of cells) {
      const { id, type, source } = cell;
      const before = this.#textOf.get(id);
      if (before?.source !== source || before.type !== type) this.#text.set(cellKey(id), { type, source });
      this.#textOf.set(id, cell);
    }
    // After the cells, so that a write cut short names none that is missing.
    const order = new Set(cells.map(({ id }) => id));
    this.#text.set("order", [...order]);
    for (const id of this.#textOf.keys()) {
      if (order.has(id)) continue;
      for (const log of [this.#text, this.#outputs]) log.forget(cellKey(id));
      for (const known of [this.#textOf, this.#outputsOf]) known.delete(id);
      this.#pictures.forget(id);
    }
  }
}
