import type { Notebook } from "../../app/notebook/notebook.ts";
import type { FileEdit } from "../../app/protocol/file-edits.ts";
import type { TabOptions } from "../../app/protocol/table.ts";
import type { ProcessRecord } from "./ending.ts";

/** A notebook that its file, if it has one, does not hold. */
export interface UnsavedNotebook {
  readonly name: string;
  /** Where it works. Older journals do not say. */
  readonly folder?: string;
  readonly notebook: Notebook;
  readonly modified: boolean;
  /** Of the file as it was last read or saved. */
  readonly digest?: string;
  /** In a journal that has been read: the cells whose outputs had not reached it yet. */
  readonly bareCellIds?: ReadonlySet<string>;
}

export interface SessionTab {
  readonly id: number;
  readonly path?: string;
  readonly runningCellId?: string;
  /** Set while a cell is in fact running, whereas a restored tab keeps the id of the one that was. */
  readonly running?: ProcessRecord["running"][number];
  readonly unsaved?: UnsavedNotebook;
  /** A data file's, which it has not saved. */
  readonly edits?: readonly FileEdit[];
  /** How a table is read, which decides the cells that its edits are of. */
  readonly options?: TabOptions;
}

/** What a journal holds: all that one window has open. */
export interface Session {
  readonly tabs: readonly SessionTab[];
  readonly activeId?: number;
  readonly folder?: string;
}

export const TABS_FILE = "tabs.jsonl";
export const textFile = (tabId: number): string => `${tabId}.text.jsonl`;
export const outputsFile = (tabId: number): string => `${tabId}.outputs.jsonl`;

/** Apart from the log's other keys, since a file chooses the ids. */
export const cellKey = (cellId: string): string => `cell ${cellId}`;
