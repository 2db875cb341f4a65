import { realpath, stat } from "node:fs/promises";
import { basename, join } from "node:path";
import { isDataFolder } from "../../app/formats/folders.ts";
import { isNotebookName, readNotebookFile } from "../../app/formats/notebook-file.ts";
import { newNotebook, type Notebook } from "../../app/notebook/notebook.ts";
import type { DataFileEvent } from "../../app/protocol/data-file.ts";
import { type Example, EXAMPLES } from "../../app/protocol/examples.ts";
import type { Opened } from "../../app/protocol/ipc.ts";
import { errorMessage } from "../../app/engine/error-message.ts";
import { Failure } from "../../app/protocol/failure.ts";
import { isInside } from "../notebooks/data-path.ts";
import { type DocumentContext, NotebookDocument, type Origin } from "../notebooks/document.ts";
import type { Session } from "../recovery/session.ts";
import { DataDocument } from "./data-document.ts";
import { folderStoodForBy, isPlainlyData } from "./data-folders.ts";
import { describeFolder } from "./folder.ts";

export interface WorkspaceOptions extends DocumentContext {
  readonly examplesFolder: string;
  /** What a new notebook starts with. */
  readonly starIsMatmul: () => boolean;
  /** For the list of recent files. */
  readonly onUsed: (paths: readonly string[]) => void;
}

export interface OpenOptions {
  /** By default a folder is shown in Files, and a model or a dump also gets a tab. A store only ever gets a tab. */
  readonly folders?: "asTabs" | "inFiles";
  readonly isRecent?: boolean;
}

type OpenDocument = NotebookDocument | DataDocument;

function describe(document: OpenDocument): Opened["files"][number] {
  return document instanceof DataDocument ? document.describe() : document.describeWithCells();
}

/** The open notebooks and data files, in the order of their tabs. */
export class Workspace {
  #documents = new Map<number, OpenDocument>();
  readonly #options: WorkspaceOptions;
  #lastId = 0;
  #untitledCount = 0;
  #folder: string | undefined;
  activeId: number | undefined;

  constructor(options: WorkspaceOptions) {
    this.#options = options;
  }

  get #all(): OpenDocument[] {
    return [...this.#documents.values()];
  }

  get notebooks(): NotebookDocument[] {
    return this.#all.filter((document) => document instanceof NotebookDocument);
  }

  get hasUnsavedChanges(): boolean {
    return this.#all.some(({ modified }) => modified);
  }

  /** The folder that the user has opened, if any. */
  get folder(): string | undefined {
    return this.#folder;
  }

  /** Where a notebook without a file works. */
  get defaultFolder(): string {
    return this.#folder ?? process.cwd();
  }

  get session(): Session {
    const tabs = this.#all.map((open) =>
      open instanceof DataDocument
        ? { id: open.id, path: open.path, options: open.options, ...(open.modified && { edits: open.edits }) }
        : open.describeForJournal(),
    );
    return { tabs, activeId: this.activeId, folder: this.#folder };
  }

  describe(): Omit<Opened, "failures"> {
    return {
      files: this.#all.map(describe),
      folder: this.#folder ? describeFolder(this.#folder) : undefined,
    };
  }

  tab(tabId: number): OpenDocument {
    const document = this.#documents.get(tabId);
    if (!document) throw new Failure("NOT_OPEN", `Tab ${tabId} is not open.`);
    return document;
  }

  nameOf(tabId: number): string {
    const document = this.tab(tabId);
    return document instanceof DataDocument ? basename(document.path) : document.name;
  }

  get(notebookId: number): NotebookDocument {
    const document = this.#documents.get(notebookId);
    if (!(document instanceof NotebookDocument))
      throw new Failure("NOT_OPEN", `Notebook ${notebookId} is not open.`);
    return document;
  }

  dataFile(fileId: number): DataDocument {
    const document = this.#documents.get(fileId);
    if (!(document instanceof DataDocument))
      throw new Failure("NOT_OPEN", `Data file ${fileId} is not open.`);
    return document;
  }

  find(path: string): NotebookDocument | undefined {
    return this.notebooks.find(({ file }) => file?.path === path);
  }

  async create(template: "empty" | Example, fileId?: number): Promise<Opened> {
    const folder = fileId === undefined ? this.defaultFolder : this.#folderNear(this.dataFile(fileId));
    const isEmpty = template === "empty";
    const path = join(this.#options.examplesFolder, `${template}.ipynb`);
    const notebook = isEmpty
      ? newNotebook(this.#options.starIsMatmul())
      : (await readNotebookFile(path)).notebook;
    const name = isEmpty ? this.#untitledName() : EXAMPLES[template];
    return { files: [describe(this.add(notebook, { name, folder }))], failures: [] };
  }

  /** A file that is not a notebook is taken for data, since its contents say more than its name. */
  async open(paths: readonly string[], { folders, isRecent = true }: OpenOptions = {}): Promise<Opened> {
    const files: Opened["files"][number][] = [];
    const failures: string[] = [];
    const used: string[] = [];
    let folder: Opened["folder"];
    for (const [place, path] of (await Promise.all(paths.map(folderStoodForBy))).entries()) {
      try {
        const stats = await stat(path);
        if (stats.isDirectory()) {
          const isTab = folders ? folders === "asTabs" : path !== paths[place] || (await isDataFolder(path));
          if (!isTab) folder = describeFolder((this.#folder = path));
          if (isTab || (!folders && (await isPlainlyData(path)))) files.push(describe(this.#openData(path)));
        } else if (!stats.isFile()) throw new Error("It is not a file.");
        else
          files.push(describe(isNotebookName(path) ? await this.#openNotebook(path) : this.#openData(path)));
        used.push(path);
      } catch (error) {
        failures.push(`Could not open ${basename(path)}. ${errorMessage(error)}`);
      }
    }
    if (isRecent) this.#options.onUsed(used);
    this.#options.onChange(false);
    return { files, failures, folder };
  }

  add(notebook: Notebook, origin: Origin): NotebookDocument {
    const document = new NotebookDocument(++this.#lastId, notebook, origin, this.#options);
    this.#documents.set(document.id, document);
    return document;
  }

  /** Whether or not the file is there, so that a tab can wait for it. */
  addData(path: string): DataDocument {
    const document = new DataDocument(++this.#lastId, path, this.#options.engine);
    this.#documents.set(document.id, document);
    return document;
  }

  /** Tabs that the page has not heard of yet stay at the end. */
  arrange(tabIds: readonly number[], activeId: number | undefined): void {
    const known = [...tabIds.filter((id) => this.#documents.has(id)), ...this.#documents.keys()];
    this.#documents = new Map(known.map((id) => [id, this.tab(id)]));
    this.activeId = activeId;
    this.#options.onChange(false);
  }

  /** Passes on what the engine says of a data file. Its tab goes by whichever step of a run the contents are of. */
  relay(fileId: number, event: DataFileEvent): void {
    const document = this.#documents.get(fileId);
    if (!(document instanceof DataDocument)) return;
    const { path = document.path } = event.contents ?? {};
    const hasMoved = path !== document.path;
    document.path = path;
    this.#options.onEvent({
      kind: "data-file",
      fileId,
      event,
      file: hasMoved ? document.describe() : undefined,
    });
    if (hasMoved) this.#options.onChange(false);
  }

  closeFolder(): void {
    this.#folder = undefined;
    this.#options.onChange(false);
  }

  close(tabId: number): void {
    this.tab(tabId).close();
    this.#documents.delete(tabId);
    this.#options.onChange(true);
  }

  #folderNear({ path, folder }: DataDocument): string {
    return this.#folder !== undefined && isInside(this.#folder, path) ? this.#folder : folder;
  }

  /** Not that of a notebook that has been restored. */
  #untitledName(): string {
    const name = `Untitled-${++this.#untitledCount}.ipynb`;
    return this.notebooks.some((open) => open.name === name) ? this.#untitledName() : name;
  }

  async #openNotebook(path: string): Promise<NotebookDocument> {
    const open = this.find(await realpath(path));
    if (open) return open;
    const { notebook, file } = await readNotebookFile(path);
    // It may have been asked for twice at once.
    return this.find(file.path) ?? this.add(notebook, file);
  }

  #openData(path: string): DataDocument {
    const open = this.#all.find((document) => document instanceof DataDocument && document.path === path);
    return open ? this.dataFile(open.id) : this.addData(path);
  }
}
