import { basename } from "node:path";
import { newNotebook, type Notebook } from "../../app/notebook/notebook.ts";
import type { Opened, OpenNotebook } from "../../app/protocol/ipc.ts";
import type { KernelEvent } from "../../app/protocol/kernel.ts";
import { errorMessage } from "../error-message.ts";
import { NotebookDocument } from "./document.ts";
import { KernelHost } from "./kernel-host.ts";
import { type DiskFile, readNotebookFile } from "./notebook-file.ts";

export interface WorkspaceOptions {
  /** What to open at the start. With none, the tour opens. */
  readonly paths: readonly string[];
  readonly tourPath: string;
  readonly onKernelEvent: (notebookId: number, event: KernelEvent) => void;
}

/** The open notebooks. */
export class Workspace {
  readonly #documents = new Map<number, NotebookDocument>();
  readonly #options: WorkspaceOptions;
  /** Settles once the kernels of closed notebooks are gone. */
  #closed: Promise<unknown> = Promise.resolve();
  #lastId = 0;
  #untitledCount = 0;

  constructor(options: WorkspaceOptions) {
    this.#options = options;
  }

  get documents(): NotebookDocument[] {
    return [...this.#documents.values()];
  }

  get latestFolder(): string {
    return this.documents.at(-1)?.folder ?? process.cwd();
  }

  get(notebookId: number): NotebookDocument {
    const document = this.#documents.get(notebookId);
    if (!document) throw new Error(`Notebook ${notebookId} is not open.`);
    return document;
  }

  find(path: string): NotebookDocument | undefined {
    return this.documents.find(({ file }) => file?.path === path);
  }

  /** A page that loads again, after a crash, gets the same notebooks as they were last saved. */
  async start(): Promise<Opened> {
    if (this.#lastId > 0) {
      return { notebooks: this.documents.map((document) => document.describeWithCells()), failures: [] };
    }
    const { paths } = this.#options;
    return paths.length > 0 ? this.open(paths) : this.create("tour");
  }

  async create(template: "empty" | "tour"): Promise<Opened> {
    const document =
      template === "tour"
        ? this.#add((await readNotebookFile(this.#options.tourPath)).notebook, { name: "Tour.ipynb" })
        : this.#add(newNotebook(), { name: `Untitled-${++this.#untitledCount}.ipynb` });
    return { notebooks: [document.describeWithCells()], failures: [] };
  }

  /** A file that is already open keeps its document, which takes the file's new text unless it has unsaved changes. */
  async open(paths: readonly string[]): Promise<Opened> {
    const notebooks: OpenNotebook[] = [];
    const failures: string[] = [];
    for (const path of paths) {
      try {
        const { notebook, file } = await readNotebookFile(path);
        const document = this.find(file.path) ?? this.#add(notebook, file);
        const changedOnDisk = document.file?.stamp !== file.stamp;
        if (changedOnDisk && !document.modified) document.recordFile(notebook, file);
        notebooks.push({ ...document.describeWithCells(), changedOnDisk });
      } catch (error) {
        failures.push(`Could not open ${basename(path)}. ${errorMessage(error)}`);
      }
    }
    return { notebooks, failures };
  }

  close(notebookId: number): void {
    this.#closed = Promise.all([this.#closed, this.get(notebookId).host.end()]);
    this.#documents.delete(notebookId);
  }

  async endKernels(): Promise<void> {
    await Promise.all([this.#closed, ...this.documents.map(({ host }) => host.end())]);
  }

  #add(notebook: Notebook, origin: DiskFile | { name: string }): NotebookDocument {
    const id = ++this.#lastId;
    const host = new KernelHost((event) => this.#options.onKernelEvent(id, event));
    const document = new NotebookDocument(id, host, notebook, origin);
    this.#documents.set(id, document);
    return document;
  }
}
