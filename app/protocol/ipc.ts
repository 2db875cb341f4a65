// The contract between the window's page and main.
import { z } from "zod";
import type { Notebook } from "../notebook/notebook.ts";
import type { Command } from "./commands.ts";
import type { DataFile, DataFileEvent, Folder } from "./data-file.ts";
import {
  type DiskChange,
  type DiskText,
  notebookChange,
  type NumberedEvent,
  type Recovered,
  type Resumed,
} from "./documents.ts";
import type { Exported, ValueBlock } from "./edits.ts";
import { exportJob, kernelRoutes, pasteTarget, READING_ROUTES, runRequest } from "./engine.ts";
import { WINDOW_EDIT_ROUTES } from "./file-edits.ts";
import { ALL_EXAMPLES } from "./examples.ts";
import type { Reply } from "./failure.ts";
import { FOLDER_ROUTES } from "./folder-routes.ts";
import { type PayloadOf, type ResultOf, route } from "./requests.ts";
import { type RunUpdate, SERIES_ROUTES } from "./series.ts";
import { type Settings, THEMES } from "./settings.ts";
import { cellRange, type NumberedLine, type RowBlock, tableOptions } from "./table.ts";

/** Main gives each open notebook an id, and keeps its path: no request names a file to write. */
export interface NotebookFile {
  readonly notebookId: number;
  /** For showing, as `visible` spells it. */
  readonly name: string;
  /** False until the notebook is first saved. */
  readonly onDisk: boolean;
  /** Where its relative paths start, and the folder that the window shows. */
  readonly folder: Folder;
  readonly disk?: DiskChange;
}

export interface SavedNotebook extends NotebookFile {
  /** The paths in calls of `torch.load` that a save in another folder has made wrong. */
  readonly movedPaths: readonly { readonly from: string; readonly to: string }[];
}

export interface OpenNotebook extends NotebookFile {
  readonly notebook: Notebook;
  readonly resumed?: Resumed;
  readonly recovered?: Recovered;
}

/** One file that will not open does not stop the others. */
export interface Opened {
  readonly files: readonly (OpenNotebook | DataFile)[];
  readonly failures: readonly string[];
  /** A folder among them, for Files to show. */
  readonly folder?: Folder;
}

const count = z.int().nonnegative();
const notebookId = count;
/** The id of a notebook or a data file. */
const tabId = count;

/** Everything that the renderer may ask of main. Both ends take their types from here. */
export const ROUTES = {
  /** The tabs that a newly loaded page should show. */
  "window/start": route({}).returns<Opened & { activeId?: number; settings: Settings }>(),
  /** Closes without asking: the renderer has already settled every unsaved change. */
  "window/close": route({}).returns(),
  "window/reload": route({}).returns(),
  "window/arrange": route({ tabIds: z.array(tabId).readonly(), activeId: tabId.optional() }).returns(),
  /** Does to what has the focus what the browser's own keys would. */
  "window/edit": route({ action: z.enum(["undo", "redo", "cut", "copy", "paste", "selectAll"]) }).returns(),
  /** Opens a menu at the pointer. What is chosen comes back as a command. */
  "window/context-menu": route({ name: z.enum(["field", "selectedText", "cell"]) }).returns(),
  /** 0 goes back to the actual size. */
  "window/zoom": route({ step: z.literal([-1, 0, 1]) }).returns(),
  "link/open": route({ url: z.url({ protocol: /^https?$/ }) }).returns(),

  "settings/set-theme": route({ theme: z.enum(THEMES) }).returns(),
  "settings/set-star": route({ starIsMatmul: z.boolean() }).returns(),
  /** Takes only a path that is on the list. */
  "settings/open-recent": route({ path: z.string() }).returns<Opened>(),
  "settings/clear-recent": route({}).returns(),

  /** With a data file, it works in the open folder if the file is in that, and otherwise beside the file. */
  "notebook/new": route({
    template: z.enum(["empty", ...ALL_EXAMPLES]),
    fileId: tabId.optional(),
  }).returns<Opened>(),
  /** The path by which the notebook's code should load an open data file. */
  "notebook/name-data-file": route({ notebookId, fileId: tabId }).returns<string>(),
  /** Null when the user cancels. */
  "notebook/save": route({
    notebookId,
    text: z.string(),
    chooseName: z.boolean(),
  }).returns<SavedNotebook | null>(),
  "notebook/change": route({ notebookId, change: notebookChange }).returns(),
  /** In two steps: a save asks before it replaces the file, until the page has said that it shows that text. */
  "notebook/read-disk": route({ notebookId }).returns<DiskText>(),
  "notebook/accept-disk": route({ notebookId, digest: z.string() }).returns(),

  /** Asks the user for files. The dialog starts in the folder of `tabId`, if there is one. */
  "file/choose": route({
    purpose: z.enum(["open", "compare", "folder", "tree", "compareFolder"]),
    tabId: tabId.optional(),
  }).returns<Opened>(),
  /** Loads a data file, if nothing has asked before, and follows its changes. Events tell what comes of it. */
  "file/follow": route({ fileId: tabId }).returns(),
  /** Reads a data file again, with these in place of its options. */
  "file/set-options": route({ fileId: tabId, options: tableOptions }).returns<DataFile>(),
  "table/rows": route({ fileId: tabId, ...cellRange }).returns<RowBlock>(),
  "table/lines": route({ fileId: tabId, around: count.optional() }).returns<NumberedLine[] | null>(),
  ...SERIES_ROUTES,
  /** One question for all of them. */
  "tab/ask-to-save": route({ tabIds: z.array(tabId).min(1).max(10_000).readonly() }).returns<
    "save" | "discard" | "cancel"
  >(),
  ...WINDOW_EDIT_ROUTES,
  "tab/close": route({ tabId }).returns(),

  ...FOLDER_ROUTES,

  /** Ends the notebook's kernel, if it has one, and starts another. */
  "kernel/start": route({ notebookId }).returns(),
  /** The runs are queued together, so an error in one drops all that follow it. */
  "kernel/run": route({ notebookId, runs: z.array(z.strictObject(runRequest)) }).returns(),
  ...kernelRoutes({ notebookId }),
  ...READING_ROUTES,

  /** Takes the size of the selection, and gives the page only numbers. */
  "values/read-clipboard": route(pasteTarget).returns<ValueBlock>(),
  "clipboard/write": route({ text: z.string() }).returns(),

  /** The user chooses the file, and `title` only suggests its name. Null when they cancel. */
  "export/values": route({
    exportId: z.int().nonnegative(),
    tabId: tabId.optional(),
    title: z.string(),
    ...exportJob,
  }).returns<Exported | null>(),
  "export/picture": route({
    tabId: tabId.optional(),
    title: z.string(),
    png: z.instanceof(Uint8Array),
  }).returns<Exported | null>(),
};

export type RouteName = keyof typeof ROUTES;
export type Payload<Name extends RouteName> = PayloadOf<(typeof ROUTES)[Name]>;
export type Result<Name extends RouteName> = ResultOf<(typeof ROUTES)[Name]>;

/** Everything that main tells the renderer unasked. */
export type WindowEvent =
  | { readonly kind: "command"; readonly command: Command }
  /** `file` comes with contents that are of another path than the last. */
  | {
      readonly kind: "data-file";
      readonly fileId: number;
      readonly event: DataFileEvent;
      readonly file?: DataFile;
    }
  | { readonly kind: "series"; readonly fileId: number; readonly run: RunUpdate | undefined }
  | ({ readonly kind: "kernel"; readonly notebookId: number } & NumberedEvent)
  | { readonly kind: "notebook-file"; readonly file: NotebookFile }
  | { readonly kind: "open-recent"; readonly path: string }
  | { readonly kind: "opened"; readonly opened: Opened }
  | { readonly kind: "problem"; readonly message: string }
  | { readonly kind: "settings"; readonly settings: Settings };

/** What the preload script exposes as `window.kindling`. */
export interface Bridge {
  request<Name extends RouteName>(name: Name, payload: Payload<Name>): Promise<Reply<Result<Name>>>;
  onEvent(listener: (event: WindowEvent) => void): void;
  /** Opens the `File`s of a drop. One that the page made itself has no path, and is refused. */
  openDropped(files: readonly Blob[]): Promise<Reply<Opened>>;
}
