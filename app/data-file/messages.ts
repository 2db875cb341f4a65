import type { Contents, ReadingProgress } from "../protocol/data-file.ts";

export interface WorkerSetup {
  readonly path: string;
  /** Setting the lowest bit stops the reading. */
  readonly stopFlag: Int32Array;
}

export type Report =
  /** The shards that an index lists, sent before any is read. */
  | { readonly kind: "shards"; readonly stamps: ReadonlyMap<string, string> }
  | { readonly kind: "progress"; readonly progress: ReadingProgress }
  | { readonly kind: "loaded"; readonly contents: Contents }
  /** Follows "loaded" where its inventory was partial. */
  | { readonly kind: "completed"; readonly inventory: string }
  | { readonly kind: "failed"; readonly reason: string };
