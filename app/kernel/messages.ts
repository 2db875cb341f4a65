import type { MessagePort } from "node:worker_threads";
import type { Edit, EditTarget } from "../protocol/edits.ts";
import type { FailureCode } from "../protocol/failure.ts";
import type { Gradients, Output, RunRequest, Variable, Watch } from "../protocol/kernel.ts";
import type { VariablePath } from "../protocol/variable-path.ts";

/** Bits of the shared word that cells poll. The addon reads `STOP` too. */
export const STOP = 1;
export const FLUSH_OUTPUT = 2;
export { PUBLISH_VARIABLES } from "../language/helpers.ts";
export const SERVE_REQUESTS = 8;

export const PUBLISH_EVERY_MILLISECONDS = 250;

export interface WorkerSetup {
  /** Shared, since a busy worker answers no messages. The second word is heap-watch.ts's. */
  readonly flags: Int32Array;
  readonly requests: MessagePort;
  readonly isUnattended: boolean;
}

export type Request =
  | { readonly kind: "watch"; readonly watch: Watch }
  | { readonly kind: "value-info"; readonly path: VariablePath }
  | { readonly kind: "edit"; readonly target: EditTarget; readonly edit: Edit };

export interface Question {
  readonly id: number;
  readonly request: Request;
}

export type Answer = { readonly id: number } & (
  { readonly result: unknown } | { readonly code: FailureCode; readonly failure: string }
);

export interface RunCommand extends RunRequest {
  readonly kind: "run";
  readonly executionCount: number;
  /** Another run is queued behind it. */
  readonly isFollowed: boolean;
}

export type Command =
  | RunCommand
  /** May be sent many times for one stop, because a forced interruption can land on its handler. */
  | { readonly kind: "stop"; readonly attempt: number }
  /** Follows a stop. Listing large variables can outlast an interruption, so the answer to a stop leaves it out. */
  | { readonly kind: "list-variables" }
  | { readonly kind: "release-outputs"; readonly cellId: string }
  | { readonly kind: "set-directory"; readonly directory: string };

export interface WorkerState {
  readonly variables: readonly Variable[];
  readonly gradients: Gradients;
  readonly threads: number;
}

export type Report =
  | { readonly kind: "ready"; readonly threads: number }
  | { readonly kind: "output"; readonly runId: number; readonly output: Output }
  /** Text is being held back, and the worker may be too busy for a timer of its own. */
  | { readonly kind: "output-held"; readonly milliseconds: number }
  | { readonly kind: "answer"; readonly answer: Answer }
  | { readonly kind: "variables"; readonly state: WorkerState }
  | {
      readonly kind: "finished";
      readonly runId: number;
      readonly failed: boolean;
      readonly exitCode: number | undefined;
      /** A run that is followed by another may leave this to a later one. */
      readonly state: WorkerState | undefined;
    }
  /** A worker that is ended in the middle of a save cannot remove this file itself. */
  | { readonly kind: "saving"; readonly temporary: string }
  | { readonly kind: "stop-wanted" }
  | { readonly kind: "stopped"; readonly attempt: number };
