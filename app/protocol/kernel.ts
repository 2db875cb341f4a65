import type { Figure } from "./figure.ts";
import type { Labels } from "./labels.ts";
import type { PathKey, VariablePath } from "./variable-path.ts";
import type { ViewMetadata } from "./view.ts";

/** A place in the user's own text. Lines and columns count from 1. */
export interface SourceLocation {
  /** Set for a place in a cell; otherwise `file` is. */
  readonly cellId?: string;
  readonly file?: string;
  readonly line: number;
  readonly column: number;
}

/** What is known of a tensor whose gradients are tracked. */
export interface Tracking {
  /** Finds its gradient among those that the kernel publishes. */
  readonly id: string;
  /** The operation that made it, unless it is a leaf. */
  readonly gradFn?: string;
}

/** The latest gradient of a tracked tensor. It stays when `grad` is set to null, as a loop does in each step. */
export interface ShownGradient {
  readonly view: ViewMetadata;
  readonly isCleared: boolean;
}

/** For the tracked tensors of the variables and of the outputs on show, by id. */
export type Gradients = Readonly<Record<string, ShownGradient | undefined>>;

/** A storage as it was when an output showed a tensor in it. */
export interface ShownVersion {
  readonly version: number;
  /** A write to the storage may then have missed the tensor. */
  readonly isPartOfStorage: boolean;
}

export interface DescribedTensor {
  /** Set in an output, except for a module's tensors, which are meant to be followed as they train. */
  readonly shownVersion?: ShownVersion;
  readonly tracking?: Tracking;
  readonly view: ViewMetadata;
  readonly labels?: Labels;
}

export interface ProgressOutput {
  readonly kind: "progress";
  readonly text: string;
  readonly label: string;
  /** The turns that have finished. */
  readonly count: number;
  readonly total: number | undefined;
  /** A bar has "ended" when a break, an error or Stop cut it short. */
  readonly state: "running" | "done" | "ended";
  readonly note: string;
  /** How many bars it lies within. */
  readonly depth: number;
  readonly seconds: number;
  /** Turns a second, or 0 before the first. */
  readonly rate: number;
}

/** A cell's result, or something that it displays. */
export type ValueOutput = {
  /** What a file stores and a terminal prints. The same value gives the same text. */
  readonly text: string;
  /** What `png` is drawn from, away from the cell. */
  readonly figure?: Figure;
  /** A picture for the file to store too, in base64. */
  readonly png?: string;
  /** A later output of the same run with the same id replaces this one in place. A result has none. */
  readonly displayId?: number;
} & (
  | { readonly kind: "value" }
  /** Markdown, whose links start at the library reference. */
  | { readonly kind: "help"; readonly source: string }
  | { readonly kind: "tree"; readonly root: DescribedValue }
  | ({ readonly kind: "tensor" } & DescribedTensor)
  | ProgressOutput
  | { readonly kind: "plot"; readonly figure: Figure }
);

/** For each product, the text to put in place of the characters from `start` to just before `end`. */
export type ProductRewrites = Readonly<
  Record<".*" | "@", { readonly start: number; readonly end: number; readonly text: string }>
>;

/** The ways out of a `*` that could be either product. */
export interface AmbiguousProduct {
  /** Whether the notebook may choose the matrix product, which code that also uses `@` may not. */
  readonly canChoose: boolean;
  /** Set when it is in a cell, with the text that ran. */
  readonly cell?: { readonly id: string; readonly source: string; readonly rewrites: ProductRewrites };
}

/** Something that a run shows under its cell. */
export type Output =
  | { readonly kind: "stream"; readonly stream: "stdout" | "stderr"; readonly text: string }
  | ValueOutput
  | {
      readonly kind: "error";
      readonly name: string;
      readonly message: string;
      /** The innermost place in the user's text. */
      readonly location?: SourceLocation;
      /** Plain lines to show under the message: the line at fault with a caret, then the user's frames. */
      readonly traceback: readonly string[];
      /** Where the lines of the traceback that are frames point, by their index. */
      readonly frames?: Readonly<Record<number, SourceLocation>>;
      readonly ambiguousProduct?: AmbiguousProduct;
    };

export interface DescribedValue extends Partial<DescribedTensor> {
  /** A short description: "42", "Array(3)", "function". */
  readonly summary: string;
  /** Set for a `torch.nn.Module`, whose summary is its class. `parameters` counts elements. */
  readonly module?: { readonly parameters: number; readonly settings: string };
  /** Set for a value that has members to list. */
  readonly opens?: boolean;
  /** Set while it is open: the first of the members that pass the filter, and how many do. */
  readonly members?: { readonly shown: readonly Member[]; readonly total: number };
}

export interface Member extends DescribedValue {
  readonly key: PathKey;
}

/** A top-level name of a notebook. */
export interface Variable extends DescribedValue {
  readonly name: string;
  /** Tensors inside it, open or not: the one being inspected, and those that a short search finds. */
  readonly nested?: readonly (DescribedTensor & { readonly path: VariablePath })[];
}

/** One value, as the editor asks for it. */
export interface ValueInfo {
  readonly summary: string;
  /** Set for a tensor. */
  readonly shape?: readonly number[];
  /** The first of an object's own properties. */
  readonly properties: readonly { readonly name: string; readonly summary: string }[];
}

/** What the window wants to know of the insides of variables. */
export interface Watch {
  /** Each with how many of its members to list. */
  readonly opened: readonly { readonly path: VariablePath; readonly count: number }[];
  /** Text that a member's name must hold. An array is listed from the index that it spells, if it spells one. */
  readonly filter: string;
  readonly inspected?: VariablePath;
}

export interface RunRequest {
  /** Chosen by the caller and never reused, so that output from an older run can be told apart. */
  readonly runId: number;
  readonly cellId: string;
  readonly source: string;
  /** Makes an ambiguous `*` an error in the notebook's cells, for a window in which its author has yet to choose. */
  readonly asksAboutStar?: boolean;
}

/** A run is "dropped" when it never started, because one before it failed or was stopped. */
export type RunOutcome = "ok" | "error" | "stopped" | "dropped";

/** What a notebook's kernel reports, in order. */
/** The name of the error for a cell that waits when nothing is left to wake it. */
export const UNSETTLED_AWAIT = "UnsettledAwait";

export type KernelEvent =
  | { readonly kind: "ready"; readonly threads: number }
  | { readonly kind: "started"; readonly runId: number; readonly executionCount: number }
  | { readonly kind: "output"; readonly runId: number; readonly output: Output }
  | {
      readonly kind: "finished";
      readonly runId: number;
      readonly outcome: RunOutcome;
      readonly milliseconds: number;
      /** What cells have put in `process.exitCode`. */
      readonly exitCode?: number;
    }
  /** Sent after each run, and a few times a second while they change. */
  | {
      readonly kind: "variables";
      readonly variables: readonly Variable[];
      readonly gradients?: Gradients;
      readonly threads: number;
    }
  /** Stop has not worked, and only a restart, which loses the variables, will end the run. */
  | { readonly kind: "unstoppable" }
  /** The worker is gone without being asked to go. Every unfinished run has been reported as finished. */
  | { readonly kind: "exited"; readonly reason: string };
