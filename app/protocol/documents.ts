// How the page and main keep each other's picture of an open notebook up to date.
import { z } from "zod";
import type { Notebook } from "../notebook/notebook.ts";
import type { KernelEvent } from "./kernel.ts";

/** How a notebook's file differs from what was last read or saved. `digest` tells one change from the next. */
export type DiskChange = { readonly kind: "changed"; readonly digest: string } | { readonly kind: "deleted" };

/** A notebook's file as another program has left it. */
export interface DiskText {
  readonly notebook: Notebook;
  readonly digest: string;
  /** The cells whose outputs are as Kindling last read or saved them. */
  readonly sameOutputs: readonly string[];
}

/** `sequence` counts a notebook's events from 1, across restarts of its kernel. */
export interface NumberedEvent {
  readonly sequence: number;
  readonly event: KernelEvent;
}

/** What a page that has been loaded again needs, besides the cells, to go on where the last one ended. */
export interface Resumed {
  readonly state: Readonly<Record<string, unknown>>;
  readonly missed: readonly NumberedEvent[];
  readonly lastRunId: number;
}

/** What the journal of an earlier Kindling says of a notebook. */
export interface Recovered {
  readonly modified: boolean;
  readonly runningCellId?: string;
}

const object = z.record(z.string(), z.unknown());

/** Only what differs from the change before, so that a key press costs one cell's text. */
export const notebookChange = z.strictObject({
  modified: z.boolean(),
  /** The `sequence` of the last event that this change takes in. */
  heard: z.int().nonnegative(),
  order: z
    .array(z.string())
    .refine((ids) => new Set(ids).size === ids.length, "expected each cell once")
    .optional(),
  metadata: object.optional(),
  rest: object.optional(),
  cells: z.array(
    z.looseObject({
      id: z.string(),
      type: z.string().exactOptional(),
      source: z.string().exactOptional(),
      executionCount: z.number().nullable().exactOptional(),
      rest: object.exactOptional(),
      /** A number stands for the output that the cell had at that place. */
      outputs: z.array(z.union([z.int().nonnegative(), z.looseObject({ kind: z.string() })])).optional(),
    }),
  ),
  /** Fields of the page's own record of the tab, which main keeps without reading them. */
  state: object,
});

export type NotebookChange = z.infer<typeof notebookChange>;
