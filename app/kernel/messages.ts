import type { Output, Variable } from "../protocol/kernel.ts";

/** Bits of the shared word that cells poll. The addon reads `STOP` too. */
export const STOP = 1;
export const FLUSH_OUTPUT = 2;
export { PUBLISH_VARIABLES } from "../language/helpers.ts";

export const PUBLISH_EVERY_MILLISECONDS = 250;

export interface WorkerSetup {
  /** One word over a SharedArrayBuffer, since a busy worker answers no messages. */
  readonly flags: Int32Array;
}

export interface RunCommand {
  readonly kind: "run";
  readonly runId: number;
  readonly cellId: string;
  readonly source: string;
  readonly executionCount: number;
}

export type Command =
  | RunCommand
  /** May be sent many times for one stop, because a forced interruption can land on its handler. */
  | { readonly kind: "stop"; readonly attempt: number }
  | { readonly kind: "release-outputs"; readonly cellId: string }
  | { readonly kind: "set-directory"; readonly directory: string };

export interface WorkerState {
  readonly variables: readonly Variable[];
  readonly threads: number;
}

export type Report =
  | { readonly kind: "ready"; readonly threads: number }
  | { readonly kind: "output"; readonly runId: number; readonly output: Output }
  /** Text is being held back, and the worker may be too busy for a timer of its own. */
  | { readonly kind: "output-held"; readonly milliseconds: number }
  | { readonly kind: "variables"; readonly state: WorkerState }
  | {
      readonly kind: "finished";
      readonly runId: number;
      readonly failed: boolean;
      readonly state: WorkerState;
    }
  | { readonly kind: "stopped"; readonly attempt: number; readonly state: WorkerState };
