// The contract between an engine and its clients. All of it is plain data, so the engine may be in another process.
import { z } from "zod";
import { MAX_WATCHED_STORAGES } from "./channels.ts";
import type { Row } from "./checkpoint-comparison.ts";
import type { DataFileEvent, FileReport, FileSummary } from "./data-file.ts";
import { DTYPES } from "./dtype.ts";
import { EXPORT_FORMATS, MAX_TEXT_ELEMENTS, type ValueBlock } from "./edits.ts";
import { chart, image, side } from "./figure-schemas.ts";
import type { Raster, Sample } from "./figure.ts";
import { FILE_EDIT_ROUTES } from "./file-edits.ts";
import { edit, variablePath, watch } from "./kernel-schemas.ts";
import type { KernelEvent, ValueInfo } from "./kernel.ts";
import { type PayloadOf, type ResultOf, route } from "./requests.ts";
import {
  ANY_NON_FINITE,
  type Difference,
  type Histogram,
  MAX_HISTOGRAM_BINS,
  MAX_PERCENTILES,
  type Overview,
  type Reduced,
  REDUCTIONS,
  type Statistics,
} from "./scans.ts";
import { type RunUpdate, SERIES_ROUTES } from "./series.ts";
import { cellRange, type NumberedLine, type RowBlock } from "./table.ts";
import { EXTENTS, type Spectrum } from "./spectrum.ts";
import { type EngineStatus, MAX_TILE_ELEMENTS, type TileValues } from "./tiles.ts";
import { elementCount } from "./view-geometry.ts";
import { view } from "./view-schema.ts";
import { MAX_RANK } from "./view.ts";

const count = z.int().nonnegative();
const engineId = count;
const cellId = z.string().min(1).max(64);
const path = z.string();
/** As `torch.load` takes them. Each file gets those that its format has. */
const options = z.record(z.string(), z.unknown());

const operand = view
  .safeExtend({ minus: view.optional() })
  .refine(
    ({ shape, minus }) => !minus || minus.shape.join() === shape.join(),
    "the two tensors of a difference must have one shape",
  );

const scan = { scanId: count, operand };

const tolerance = z.strictObject({ absolute: z.number().nonnegative(), relative: z.number().nonnegative() });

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

/** The size of the selection that text is pasted into. */
export const pasteTarget = {
  engineId,
  dtype: z.enum(DTYPES),
  rows: count,
  columns: count,
  names: columnNames,
};
export const exportJob = { operand, format: z.enum(EXPORT_FORMATS), names: columnNames };
export const runRequest = { runId: count, cellId, source: z.string(), asksAboutStar: z.boolean().optional() };

/** The window names a kernel by its notebook, and main by an id of its own. */
// eslint-disable-next-line @typescript-eslint/explicit-function-return-type, @typescript-eslint/explicit-module-boundary-types -- the table is its own type
export const kernelRoutes = <Id extends z.ZodRawShape>(id: Id) => ({
  "kernel/stop": route(id).returns(),
  "kernel/release-outputs": route({ ...id, cellId }).returns(),
  /** These three are served even while a cell runs. An edit gives the number of elements written. */
  "kernel/watch": route({ ...id, watch }).returns(),
  "kernel/value-info": route({ ...id, path: variablePath }).returns<ValueInfo | null>(),
  "kernel/edit": route({
    ...id,
    target: z.strictObject({ view, path: variablePath.optional() }),
    edit,
  }).returns<number>(),
});

/**
 * These name no file and change no tensor, so main forwards them from the window as they are. Each names its engine, by
 * `engineId` or through its views.
 */
export const READING_ROUTES = {
  "values/read-typed": route({ engineId, text: z.string(), dtype: z.enum(DTYPES) }).returns<ValueBlock>(),
  /** Separated by tabs. */
  "values/text": route({
    operand: operand.refine(
      ({ shape }) => elementCount(shape.map((size) => size || 1)) <= MAX_TEXT_ELEMENTS,
      "too many elements for text",
    ),
    names: columnNames,
  }).returns<string>(),
  /** Stops its write, if that has begun. */
  "export/cancel": route({ engineId, exportId: count }).returns(),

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
  /** In row-major order, going round to the start. Null when no element is of those kinds. */
  "tensor/find-non-finite": route({
    ...scan,
    after: z.array(count).max(MAX_RANK).readonly().nullable(),
    kinds: z.int().min(1).max(ANY_NON_FINITE).optional(),
  }).returns<number[] | null>(),
  "tensor/difference": route({
    ...scan,
    tolerance,
  }).returns<Difference>(),
  "tensor/reduce": route({
    ...scan,
    dims: z.array(count).max(MAX_RANK).readonly(),
    reductions: z.array(z.enum(REDUCTIONS)).min(1).max(REDUCTIONS.length).readonly(),
    skipsNaN: z.boolean().optional(),
  }).returns<Reduced>(),
  "tensor/singular-values": route({
    ...scan,
    operand: operand.refine(
      ({ shape }) => shape.length === 2 && !shape.includes(0),
      "it must be a matrix with elements",
    ),
    extent: z.enum(EXTENTS),
  }).returns<Spectrum>(),
  /** From 0 to 1, which a scan that has ended gives. */
  "tensor/scan-progress": route({ engineId, scanId: count }).returns<number>(),
  /** For a reduction that has ended, it frees the result. */
  "tensor/cancel-scan": route({ engineId, scanId: count }).returns(),
  /** Null for a storage that is gone. */
  "tensor/versions": route({ engineId, storageIds: z.array(count).max(MAX_WATCHED_STORAGES) }).returns<
    (number | null)[]
  >(),
  "tensor/storage-bytes": route({ engineId, storageId: count }).returns<number | null>(),
  "engine/status": route({ engineId }).returns<EngineStatus>(),
};

/** Everything that may be asked of an engine. The client chooses each id. */
export const ENGINE_ROUTES = {
  ...READING_ROUTES,
  "values/read-pasted": route({ text: z.string(), ...pasteTarget }).returns<ValueBlock>(),
  /** Their ids are free again at once. */
  "tensor/cancel-all-scans": route({}).returns(),

  /** With `isUnattended`, nobody can press Stop, so an await that can never settle is an error. */
  "kernel/start": route({ kernelId: count, directory: path, isUnattended: z.boolean().optional() }).returns(),
  "kernel/run": route({ kernelId: count, ...runRequest }).returns(),
  ...kernelRoutes({ kernelId: count }),
  "kernel/set-directory": route({ kernelId: count, directory: path }).returns(),
  /** Answers once the kernel's thread is gone. */
  "kernel/end": route({ kernelId: count }).returns(),

  /** Loads a file and follows its changes, and events tell what comes of it. Asked again, it repeats the latest. */
  "file/follow": route({ fileId: count, path, options: options.optional() }).returns(),
  ...FILE_EDIT_ROUTES,
  "file/close": route({ fileId: count }).returns(),
  /** These two read a file for themselves, so they serve one that does not load. `file/close` frees what they hold. */
  "table/rows": route({ fileId: count, path, options, ...cellRange }).returns<RowBlock>(),
  /** The first lines, and those around one more. Null for a file that is no table of text. */
  "table/lines": route({ fileId: count, path, options, around: count.optional() }).returns<
    NumberedLine[] | null
  >(),
  ...SERIES_ROUTES,
  /** These three tell of their progress and warnings in events. */
  "file/inspect": route({
    jobId: count,
    path,
    options,
    isScanned: z.boolean().optional(),
  }).returns<FileSummary>(),
  /** Null for two files that cannot be read, but whose bytes are the same. */
  "file/diff": route({
    jobId: count,
    paths: z.tuple([path, path]),
    options,
    settings: z.strictObject({ tolerance: tolerance.optional(), prefix: z.string().optional() }).optional(),
  }).returns<Row[] | null>(),
  "file/convert": route({ jobId: count, input: path, output: path, options }).returns(),

  /** Keeps the values in memory until `export/close`, since a cell may drop them while the user chooses a file. */
  "export/open": route({ exportId: count, ...exportJob }).returns(),
  /** Gives whatever the user would not expect of the file. One that is cancelled leaves no file. */
  "export/write": route({ exportId: count, path }).returns<string[]>(),
  "export/close": route({ exportId: count }).returns(),
};

export type EngineRoute = keyof typeof ENGINE_ROUTES;
export type EnginePayload<Name extends EngineRoute> = PayloadOf<(typeof ENGINE_ROUTES)[Name]>;
export type EngineResult<Name extends EngineRoute> = ResultOf<(typeof ENGINE_ROUTES)[Name]>;

/** Everything that an engine says unasked. */
export type EngineEvent =
  | { readonly kind: "kernel"; readonly kernelId: number; readonly event: KernelEvent }
  | { readonly kind: "data-file"; readonly fileId: number; readonly event: DataFileEvent }
  | { readonly kind: "series"; readonly fileId: number; readonly run: RunUpdate | undefined }
  | { readonly kind: "job"; readonly jobId: number; readonly event: FileReport };

export interface Engine {
  /** Its views carry this, and it refuses a request that names another. */
  readonly id: number;
  /** Requests to one kernel, file or scan begin in the order in which they are made. One that fails rejects with a `Failure`. */
  request<Name extends EngineRoute>(name: Name, payload: EnginePayload<Name>): Promise<EngineResult<Name>>;
  /** Gives a function that ends the listening. */
  listen(listener: (event: EngineEvent) => void): () => void;
  /** Ends all that it runs, and settles once its threads are gone. */
  close(): Promise<void>;
}
