import { basename, dirname } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { type DiskFile, readNotebookFile } from "../../app/formats/notebook-file.ts";
import { type Notebook, readOnlyReason } from "../../app/notebook/notebook.ts";
import type { DiskText, NotebookChange, Recovered } from "../../app/protocol/documents.ts";
import type { Engine } from "../../app/protocol/engine.ts";
import type { NotebookFile, OpenNotebook, WindowEvent } from "../../app/protocol/ipc.ts";
import { visible } from "../../app/protocol/plain-text.ts";
import type { SessionTab } from "../recovery/session.ts";
import { describeFolder } from "../workspace/folder.ts";
import { applyChange } from "./apply-change.ts";
import { KernelHost } from "./kernel-host.ts";
import { WatchedFile } from "./watched-file.ts";

const MOST_QUOTED = 60;

export type Origin = DiskFile | { readonly name: string; readonly folder: string };

export interface DocumentContext {
  readonly engine: Engine;
  readonly onEvent: (event: WindowEvent) => void;
  /** For the journal. A run's start is urgent, since the cell may be what ends the process. */
  readonly onChange: (isUrgent: boolean) => void;
}

/** Main's side of an open notebook: its file, its kernel, and a copy of what the page has made of it. */
export class NotebookDocument {
  readonly id: number;
  readonly host: KernelHost;
  readonly #context: DocumentContext;
  #origin: Origin;
  #watched: WatchedFile | undefined;
  /** As last opened or saved. */
  #saved: Notebook;
  #shown: Notebook;
  #pageState: Record<string, unknown> | undefined;
  #recovered: Recovered | undefined;
  #modified = false;
  /** Read for the page, which may have been typed in meanwhile and then will not take it. */
  #offered: { notebook: Notebook; file: DiskFile } | undefined;

  constructor(id: number, notebook: Notebook, origin: Origin, context: DocumentContext) {
    this.id = id;
    this.#context = context;
    this.#saved = this.#shown = notebook;
    this.#origin = origin;
    this.host = new KernelHost(context.engine, (numbered) => {
      const { kind } = numbered.event;
      context.onEvent({ kind: "kernel", notebookId: id, ...numbered });
      if (kind === "started" || kind === "finished") context.onChange(kind === "started");
    });
    if ("path" in origin) this.#watch(origin);
  }

  get file(): DiskFile | undefined {
    return this.#watched?.file;
  }

  get name(): string {
    return "path" in this.#origin ? basename(this.#origin.path) : this.#origin.name;
  }

  get folder(): string {
    return "path" in this.#origin ? dirname(this.#origin.path) : this.#origin.folder;
  }

  get modified(): boolean {
    return this.#modified;
  }

  markRecovered(recovered: Recovered): void {
    this.#recovered = recovered;
    this.#modified = recovered.modified;
  }

  async startKernel(): Promise<void> {
    const reason = readOnlyReason(this.#saved);
    if (reason) throw new Error(reason);
    await this.host.start(this.folder);
    this.#context.onChange(false);
  }

  takeChange(change: NotebookChange): void {
    this.#shown = applyChange(this.#shown, change);
    this.#pageState = { ...this.#pageState, ...change.state };
    this.#modified = change.modified;
    this.host.backlog.dropThrough(change.heard);
    this.#context.onChange(false);
  }

  async save(notebook: Notebook, write: () => Promise<DiskFile>): Promise<void> {
    const watched = this.#watched;
    if (watched) watched.isPaused = true;
    try {
      this.#recordFile(notebook, await write());
    } finally {
      if (watched) watched.isPaused = false;
    }
  }

  async offerDiskText(): Promise<DiskText> {
    if (!this.file) throw new Error("This notebook has no file.");
    const { notebook, file } = (this.#offered = await readNotebookFile(this.file.path));
    const before = new Map(this.#saved.cells.map(({ id, outputs }) => [id, outputs]));
    const same = notebook.cells.filter(({ id, outputs }) => isDeepStrictEqual(outputs, before.get(id)));
    return { notebook, digest: file.digest, sameOutputs: same.map(({ id }) => id) };
  }

  acceptDiskText(digest: string): void {
    if (this.#offered?.file.digest === digest) this.#recordFile(this.#offered.notebook, this.#offered.file);
  }

  close(): void {
    this.#watched?.end();
    this.host.end();
  }

  describe(): NotebookFile {
    const { id: notebookId, folder } = this;
    const name = visible(this.name);
    const disk = this.#watched?.change;
    return { notebookId, name, onDisk: this.file !== undefined, folder: describeFolder(folder), disk };
  }

  describeWithCells(): OpenNotebook {
    const state = this.#pageState;
    const { backlog, lastRunId } = this.host;
    const resumed = state && { state, missed: backlog.events, lastRunId };
    return { ...this.describe(), notebook: this.#shown, resumed, recovered: this.#recovered };
  }

  describeForJournal(): SessionTab {
    const { id, name, folder, file, modified } = this;
    const runningCellId = this.host.lastRunId > 0 ? this.host.runningCellId : this.#recovered?.runningCellId;
    const unsaved =
      modified || !file ? { name, folder, notebook: this.#shown, modified, digest: file?.digest } : undefined;
    const cellNumber = this.#shown.cells.findIndex((cell) => cell.id === this.host.runningCellId) + 1;
    const firstLine = this.#shown.cells[cellNumber - 1]?.source
      .trim()
      .split("\n", 1)[0]
      .slice(0, MOST_QUOTED);
    const running = cellNumber > 0 ? { notebook: name, cellNumber, firstLine } : undefined;
    return { id, path: file?.path, runningCellId, running, unsaved };
  }

  #recordFile(notebook: Notebook, file: DiskFile): void {
    this.#saved = notebook;
    this.#offered = undefined;
    this.#origin = file;
    this.#watch(file);
    if (readOnlyReason(notebook)) this.host.end();
    else this.host.setDirectory(this.folder);
    this.#context.onChange(false);
  }

  #watch(file: DiskFile): void {
    this.#watched?.end();
    this.#watched = new WatchedFile(file, () =>
      this.#context.onEvent({ kind: "notebook-file", file: this.describe() }),
    );
  }
}
