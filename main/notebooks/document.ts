import { basename, dirname } from "node:path";
import { type Notebook, readOnlyReason } from "../../app/notebook/notebook.ts";
import type { NotebookFile, OpenNotebook } from "../../app/protocol/ipc.ts";
import { describeFolder } from "../workspace/folder.ts";
import type { KernelHost } from "./kernel-host.ts";
import type { DiskFile } from "./notebook-file.ts";

/** Main's side of an open notebook: where it lives and its kernel. The renderer holds the text being edited. */
export class NotebookDocument {
  readonly id: number;
  readonly host: KernelHost;
  readonly #defaultName: string;
  /** As last opened or saved. */
  #notebook: Notebook;
  #file: DiskFile | undefined;
  modified = false;

  constructor(id: number, host: KernelHost, notebook: Notebook, origin: DiskFile | { name: string }) {
    this.id = id;
    this.host = host;
    this.#notebook = notebook;
    this.#file = "path" in origin ? origin : undefined;
    this.#defaultName = "name" in origin ? origin.name : "";
  }

  get file(): DiskFile | undefined {
    return this.#file;
  }

  get name(): string {
    return this.#file ? basename(this.#file.path) : this.#defaultName;
  }

  get folder(): string {
    return this.#file ? dirname(this.#file.path) : process.cwd();
  }

  startKernel(): void {
    const reason = readOnlyReason(this.#notebook);
    if (reason) throw new Error(reason);
    this.host.start(this.folder);
  }

  recordFile(notebook: Notebook, file: DiskFile): void {
    this.#notebook = notebook;
    this.#file = file;
    if (readOnlyReason(notebook)) void this.host.end();
    else this.host.setDirectory(this.folder);
  }

  describe(): NotebookFile {
    const folder = describeFolder(this.folder);
    return { notebookId: this.id, name: this.name, onDisk: this.#file !== undefined, folder };
  }

  describeWithCells(): OpenNotebook {
    return { ...this.describe(), notebook: this.#notebook };
  }
}
