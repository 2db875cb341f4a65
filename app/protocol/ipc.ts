import { z } from "zod";
import type { Notebook } from "../notebook/notebook.ts";
import { MAX_WATCHED_STORAGES } from "./channels.ts";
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
import { DTYPES } from "./dtype.ts";
import { EXPORT_FORMATS, type Exported, MAX_TEXT_ELEMENTS, type ValueBlock } from "./edits.ts";
import { ALL_EXAMPLES } from "./examples.ts";
import { chart, image, side } from "./figure-schemas.ts";
import type { Raster, Sample } from "./figure.ts";
import { edit, variablePath, watch } from "./kernel-schemas.ts";
import type { ValueInfo } from "./kernel.ts";
import {
  type Difference,
  type Histogram,
  MAX_HISTOGRAM_BINS,
  MAX_PERCENTILES,
  type Overview,
  type Statistics,
} from "./scans.ts";
import { type Settings, THEMES } from "./settings.ts";
import { type EngineStatus, MAX_TILE_ELEMENTS, type TileValues } from "./tiles.ts";
import { MAX_RANK } from "./view.ts";
import { elementCount } from "./view-geometry.ts";
import { view } from "./view-schema.ts";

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

export interface FolderEntry {
  readonly name: string;
  readonly kind: "folder" | "notebook" | "file";
  readonly bytes: number;
}

export interface FolderListing {
  readonly entries: readonly FolderEntry[];
  readonly omittedCount: number;
}

const count = z.int().nonnegative();
const notebookId = count;
/** The id of a notebook or a data file. */
const tabId = count;
const cellId = z.string().min(1).max(64);

/** The names that lead from a tab's folder to something inside it. */
const pathInFolder = z
  .array(z.string().regex(/^(?!\.\.?$)[^/\0]{1,255}$/, "expected the name of one file or folder"))
  .max(64)
  .readonly();

const operand = view
  .safeExtend({ minus: view.optional() })
  .refine(
    ({ shape, minus }) => !minus || minus.shape.join() === shape.join(),
    "the two tensors of a difference must have one shape",
  );

const scan = { scanId: count, operand };

const edges = z
  .array(z.number())
  .min(2)
  .max(MAX_HISTOGRAM_BINS + 1)
  .refine((all) => all.slice(1).every((edge, before) => edge >= all[before]), "the edges must not fall")
  .readonly();

const tile = operand.refine(
  ({ shape }) => elementCount(shape) <= MAX_TILE_ELEMENTS,
  `a tile holds at most ${MAX_TILE_ELEMENTS} elements`,
);

const columnNames = z.array(z.string()).readonly().optional();

interface Route<Schema extends z.ZodType, Result> {
  readonly schema: Schema;
  /** Never set: it only carries the type. */
  readonly result?: Result;
}

/** In two calls, so that the payload's type is inferred while the result's is given. */
function route<Shape extends z.ZodRawShape>(
  shape: Shape,
): { returns<Result = void>(): Route<z.ZodObject<Shape, z.core.$strict>, Result> } {
  return { returns: () => ({ schema: z.strictObject(shape) }) };
}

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
  "notebook/ask-to-save": route({ notebookId }).returns<"save" | "discard" | "cancel">(),

  /** Asks the user for files. The dialog starts in the folder of `tabId`, if there is one. */
  "file/choose": route({
    purpose: z.enum(["open", "compare", "folder"]),
    tabId: tabId.optional(),
  }).returns<Opened>(),
  /** Loads a data file, if nothing has asked before, and follows its changes. Events tell what comes of it. */
  "file/follow": route({ fileId: tabId }).returns(),
  "tab/close": route({ tabId }).returns(),

  /** Without a tab, these start from the folder that the user has opened. */
  "folder/list": route({ tabId: tabId.optional(), path: pathInFolder }).returns<FolderListing>(),
  "folder/open": route({ tabId: tabId.optional(), path: pathInFolder }).returns<Opened>(),
  "folder/close": route({}).returns(),

  /** Ends the notebook's kernel, if it has one, and starts another. */
  "kernel/start": route({ notebookId }).returns(),
  "kernel/run": route({
    notebookId,
    runId: count,
    cellId,
    source: z.string(),
    asksAboutStar: z.boolean().optional(),
  }).returns(),
  "kernel/stop": route({ notebookId }).returns(),
  "kernel/release-outputs": route({ notebookId, cellId }).returns(),
  /** These three are served even while a cell runs. An edit gives the number of elements written. */
  "kernel/watch": route({ notebookId, watch }).returns(),
  "kernel/value-info": route({ notebookId, path: variablePath }).returns<ValueInfo | null>(),
  "kernel/edit": route({
    notebookId,
    target: z.strictObject({ view, path: variablePath.optional() }),
    edit,
  }).returns<number>(),

  "values/read-typed": route({ text: z.string(), dtype: z.enum(DTYPES) }).returns<ValueBlock>(),
  /** Takes the size of the selection, and gives the page only numbers. */
  "values/read-clipboard": route({
    dtype: z.enum(DTYPES),
    rows: count,
    columns: count,
    names: columnNames,
  }).returns<ValueBlock>(),
  /** Separated by tabs. */
  "values/text": route({
    operand: operand.refine(
      ({ shape }) => elementCount(shape.map((size) => size || 1)) <= MAX_TEXT_ELEMENTS,
      "too many elements for text",
    ),
    names: columnNames,
  }).returns<string>(),
  "clipboard/write": route({ text: z.string() }).returns(),

  /** The user chooses the file, and `title` only suggests its name. Null when they cancel. */
  "export/values": route({
    tabId: tabId.optional(),
    title: z.string(),
    operand,
    format: z.enum(EXPORT_FORMATS),
    names: columnNames,
  }).returns<Exported | null>(),
  "export/picture": route({
    tabId: tabId.optional(),
    title: z.string(),
    png: z.instanceof(Uint8Array),
  }).returns<Exported | null>(),
  "export/cancel": route({}).returns(),

  "plot/sample": route({ chart, width: side, height: side }).returns<Sample>(),
  "plot/raster": route({ image, width: side, height: side }).returns<Raster>(),
  /** A PNG, in base64. */
  "plot/picture": route({ figure: z.union([chart, image]), zoom: z.literal([1, 2]) }).returns<string>(),

  "tensor/tile": route({ view: tile }).returns<TileValues>(),
  "tensor/statistics": route(scan).returns<Statistics>(),
  "tensor/histogram": route({ ...scan, edges }).returns<Histogram>(),
  /** Null when no element is finite. */
  "tensor/percentiles": route({
    ...scan,
    fractions: z.array(z.number().min(0).max(1)).max(MAX_PERCENTILES).readonly(),
  }).returns<(number | null)[]>(),
  "tensor/overview": route({
    ...scan,
    binShape: z.array(z.int().positive()).max(MAX_RANK).readonly(),
  }).returns<Overview>(),
  /** In row-major order, going round to the start. Null when every element is finite. */
  "tensor/find-non-finite": route({
    ...scan,
    after: z.array(count).max(MAX_RANK).readonly().nullable(),
  }).returns<number[] | null>(),
  "tensor/difference": route({
    ...scan,
    tolerance: z.strictObject({ absolute: z.number().nonnegative(), relative: z.number().nonnegative() }),
  }).returns<Difference>(),
  /** From 0 to 1, which a scan that has ended gives. */
  "tensor/scan-progress": route({ scanId: count }).returns<number>(),
  "tensor/cancel-scan": route({ scanId: count }).returns(),
  /** Null for a storage that is gone. */
  "tensor/versions": route({ storageIds: z.array(count).max(MAX_WATCHED_STORAGES) }).returns<
    (number | null)[]
  >(),
  "tensor/storage-bytes": route({ storageId: count }).returns<number | null>(),
  "engine/status": route({}).returns<EngineStatus>(),
};

export type RouteName = keyof typeof ROUTES;
export type Payload<Name extends RouteName> = z.infer<(typeof ROUTES)[Name]["schema"]>;
export type Result<Name extends RouteName> =
  (typeof ROUTES)[Name] extends Route<z.ZodType, infer Value> ? Value : never;

/** Electron would wrap a thrown error in its own words, so a failure crosses as a value. */
export type Reply<Value> =
  { readonly ok: true; readonly value: Value } | { readonly ok: false; readonly message: string };

/** Everything that main tells the renderer unasked. */
export type WindowEvent =
  | { readonly kind: "command"; readonly command: Command }
  | { readonly kind: "data-file"; readonly fileId: number; readonly event: DataFileEvent }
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
