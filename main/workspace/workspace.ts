import { stat } from "node:fs/promises";
import { basename } from "node:path";
import { newNotebook, type Notebook } from "../../app/notebook/notebook.ts";
import type { DataFile } from "../../app/protocol/data-file.ts";
import type { Opened, OpenNotebook, WindowEvent } from "../../app/protocol/ipc.ts";
import { errorMessage } from "../error-message.ts";
import { NotebookDocument } from "../notebooks/document.ts";
import { KernelHost } from "../notebooks/kernel-host.ts";
import { type DiskFile, isNotebookName, readNotebookFile } from "../notebooks/notebook-file.ts";
import { DataDocument } from "./data-document.ts";

export interface WorkspaceOptions {
  /** What to open at the start. With none, the tour opens. */
  readonly paths: readonly string[];
  readonly tourPath: string;
  readonly onEvent: (event: WindowEvent) => void;
}

type OpenDocument = NotebookDocument | DataDocument;

function endWorkers(document: OpenDocument): Promise<void> {
  return document instanceof DataDocument ? document.live.close() : document.host.end();
}

/** The open notebooks and data files, in the order of their tabs. */
export class Workspace {
  readonly #documents = new Map<number, OpenDocument>();
  readonly #options: WorkspaceOptions;
  /** Settles once the workers of closed tabs are gone. */
  #closed: Promise<unknown> = Promise.resolve();
  #lastId = 0;
  #untitledCount = 0;

  constructor(options: WorkspaceOptions) {
    this.#options = options;
  }

  get #all(): OpenDocument[] {
    return [...this.#documents.values()];
  }

  get notebooks(): NotebookDocument[] {
    return this.#all.filter((document) => document instanceof NotebookDocument);
  }

  /** Of every tab that has a file. */
  get paths(): string[] {
    return this.#all.flatMap((open) => (open instanceof DataDocument ? open : open.file)?.path ?? []);
  }

  tab(tabId: number): OpenDocument {
    const document = this.#documents.get(tabId);
    if (!document) throw new Error(`Tab ${tabId} is not open.`);
    return document;
  }

  get(notebookId: number): NotebookDocument {
    const document = this.#documents.get(notebookId);
    if (!(document instanceof NotebookDocument)) throw new Error(`Notebook ${notebookId} is not open.`);
    return document;
  }

  dataFile(fileId: number): DataDocument {
    const document = this.#documents.get(fileId);
    if (!(document instanceof DataDocument)) throw new Error(`Data file ${fileId} is not open.`);
    return document;
  }

  find(path: string): NotebookDocument | undefined {
    return this.notebooks.find(({ file }) => file?.path === path);
  }

  /** A page that loads again, after a crash, gets the same tabs, with notebooks as they were last saved. */
  async start(): Promise<Opened> {
    if (this.#lastId > 0) {
      const files = this.#all.map((open) =>
        open instanceof DataDocument ? open.describe() : open.describeWithCells(),
      );
      return { files, failures: [] };
    }
    const { paths } = this.#options;
    return paths.length > 0 ? this.open(paths) : this.create("tour");
  }

  async create(template: "empty" | "tour"): Promise<Opened> {
    const document =
      template === "tour"
        ? this.#add((await readNotebookFile(this.#options.tourPath)).notebook, { name: "Tour.ipynb" })
        : this.#add(newNotebook(), { name: `Untitled-${++this.#untitledCount}.ipynb` });
    return { files: [document.describeWithCells()], failures: [] };
  }

  /** Whatever is not a notebook is taken for data, since its contents say more than its name. */
  async open(paths: readonly string[]): Promise<Opened> {
    const files: (OpenNotebook | DataFile)[] = [];
    const failures: string[] = [];
    for (const path of paths) {
      try {
        files.push(await (isNotebookName(path) ? this.#openNotebook(path) : this.#openData(path)));
      } catch (error) {
        failures.push(`Could not open ${basename(path)}. ${errorMessage(error)}`);
      }
    }
    return { files, failures };
  }

  close(tabId: number): void {
    this.#closed = Promise.all([this.#closed, endWorkers(this.tab(tabId))]);
    this.#documents.delete(tabId);
  }

  async endWorkers(): Promise<void> {
    await Promise.all([this.#closed, ...this.#all.map(endWorkers)]);
  }

  /** One that is already open keeps its document, which takes the file's new text unless it has unsaved changes. */
  async #openNotebook(path: string): Promise<OpenNotebook> {
    const { notebook, file } = await readNotebookFile(path);
    const document = this.find(file.path) ?? this.#add(notebook, file);
    const changedOnDisk = document.file?.stamp !== file.stamp;
    if (changedOnDisk && !document.modified) document.recordFile(notebook, file);
    return { ...document.describeWithCells(), changedOnDisk };
  }

  async #openData(path: string): Promise<DataFile> {
    if (!(await stat(path)).isFile()) throw new Error("It is not a file.");
    const open = this.#all.find((document) => document instanceof DataDocument && document.path === path);
    const fileId = open?.id ?? ++this.#lastId;
    if (!open) {
      const { onEvent } = this.#options;
      this.#documents.set(
        fileId,
        new DataDocument(fileId, path, (event) => onEvent({ kind: "data-file", fileId, event })),
      );
    }
    return this.dataFile(fileId).describe();
  }

  #add(notebook: Notebook, origin: DiskFile | { name: string }): NotebookDocument {
    const notebookId = ++this.#lastId;
    const host = new KernelHost((event) => this.#options.onEvent({ kind: "kernel", notebookId, event }));
    const document = new NotebookDocument(notebookId, host, notebook, origin);
    this.#documents.set(notebookId, document);
    return document;
  }
}
