// What an engine says of a data file.
import type { DType } from "./dtype.ts";
import type { EditState } from "./file-edits.ts";
import type { Labels } from "./labels.ts";
import type { TabOptions } from "./table.ts";
import type { ViewMetadata } from "./view.ts";

/** The most values that a tab lists. */
export const MAX_MEMBERS = 500_000;

export const MOST_FULL_TEXT = 100_000;

export interface Folder {
  readonly path: string;
  /** For showing, as `visible` spells it. So are the names of files and members. */
  readonly name: string;
}

export interface DataFile {
  /** Notebooks and data files take their ids from one sequence. */
  readonly fileId: number;
  readonly name: string;
  readonly path: string;
  readonly folder: Folder;
  /** How the user has said that it is to be read. */
  readonly options?: TabOptions;
  /** Whether it had unsaved edits when main described it. */
  readonly hasEdits?: boolean;
}

/**
 * When a member is compared: between two files of one format, between files of two, or as one column of a table's
 * matrix, against a file that has a member for each column.
 */
export type Scope = "oneFormat" | "acrossFormats" | "byColumn";

interface Place {
  /** Its keys joined with dots, which is empty for a file that holds one value. */
  readonly name: string;
  /**
   * What follows `torch.load(path)` to give it: `["model"][0]`, or else words in round brackets. Unlike the name, no
   * two members share it.
   */
  readonly accessor: string;
  /** What its file says of it that the loaded value does not, such as Python's "tuple". */
  readonly storedType?: string;
  /** Whether it lies in the metadata or attributes of the file or of another member. */
  readonly isAttribute?: true;
  /** In an optimiser's state: the name of the parameter that it belongs to, where that is certain. */
  readonly parameter?: string;
  /** Whether it is compared only where the other file has it too. */
  readonly isOptional?: true;
  /** Without one, it is always compared. */
  readonly scope?: Scope;
  /** For a number or a boolean, plain or as a 0-d tensor: its exact value, spelled alike whatever its type. */
  readonly scalar?: string;
  /** Whether it has an edit that is not saved. */
  readonly isEdited?: true;
  /** Changes with each edit, undo and redo of it. Its view stays the same. */
  readonly revision?: number;
}

/** How a file holds a tensor, where that is not as its plain elements. */
export interface Packing {
  readonly type: string;
  readonly bytes?: number;
  /** Whether that is a type of number, such as Q4_K, and not a compression of the tensor's own type. */
  readonly isElementType: boolean;
}

export interface TensorMember extends Place {
  readonly storedAs?: Packing;
  readonly view: ViewMetadata;
  readonly columns?: readonly string[];
  readonly labels?: Labels;
  /** For a packed tensor of three or more dimensions: the shape of the pieces that are decoded whole. */
  readonly chunks?: readonly number[];
  /** The one element of a 0-d tensor. */
  readonly text?: string;
}

export interface PlainMember extends Place {
  readonly view?: undefined;
  /** The value or its start, or why it was not read. */
  readonly text: string;
  /** For a string that `text` cuts short: all of it, up to `MOST_FULL_TEXT` characters. */
  readonly fullText?: string;
  /** Tells apart values that their text does not. */
  readonly digest?: string;
  /** For a list of numbers: the tensor that a format without lists stores for it. */
  readonly elements?: ViewMetadata;
  /** For a text that stands in for a value that its format cannot hold, such as JSON in metadata: that value. */
  readonly parsed?: Pick<PlainMember, "text" | "digest">;
  /** For a container whose order counts: digests of its keys when sorted, and as they come. */
  readonly order?: { readonly sorted: string; readonly given: string };
  readonly isUnread?: true;
  /** An unread member's type and shape as its file has them, and its bytes as a uint8 vector. */
  readonly stored?: { readonly description: string; readonly bytes?: ViewMetadata };
}

export type Member = TensorMember | PlainMember;

/** All that a file holds, as a comparison needs it. */
export interface Inventory {
  /** The format's first extension. */
  readonly format: string;
  readonly members: readonly Member[];
  /** What the tree does not list: the containers themselves, and the parts of the file that `load` passes over. */
  readonly unlisted: readonly Member[];
  /** The bytes of the file and its shards, given only if some member has nothing else to be compared by. */
  readonly files: readonly ViewMetadata[];
  /** Whether more is still to be added to `unlisted`. */
  readonly isPartial?: boolean;
}

/** What one reading of a file found. */
export interface Contents {
  /** What was read. A file that is a step of a run moves to the others. */
  readonly path: string;
  /** An `Inventory` as JSON, which crosses threads and processes many times faster than the objects would. */
  readonly inventory: string;
  readonly warnings: readonly string[];
  /** Of the file and its shards: their total size, and the time of the latest write. A Zarr folder has no size. */
  readonly bytes?: number;
  readonly modifiedAt: number;
  /** For a tree of files, what "the file's order" goes by. */
  readonly order?: "time" | "name";
  /** For a file that is one of several shards, counted from 1. */
  readonly shard?: { readonly ordinal: number; readonly count: number };
}

export interface ReadingProgress {
  readonly label: string;
  readonly done: number;
  readonly total: number | undefined;
}

/** In every phase but "ready", any contents that came earlier are out of date. */
export type DataFileStatus =
  | { readonly phase: "loading"; readonly progress?: ReadingProgress }
  | { readonly phase: "ready" }
  /** Another program is writing the file, which is read again when that settles. */
  | { readonly phase: "changing" }
  | { readonly phase: "failed"; readonly reason: string };

export interface DataFileEvent {
  readonly status: DataFileStatus;
  /** Replaces the earlier contents. The storages of an earlier reading are then freed. */
  readonly contents?: Contents;
  readonly edits?: EditState;
}

/** What a reader or a writer says as it works. */
export type FileReport = { readonly progress: ReadingProgress } | { readonly warning: string };

export interface TensorSummary {
  readonly name: string;
  /** In an optimiser's state: the name of the parameter that it belongs to. */
  readonly parameter?: string;
  readonly shape: readonly number[];
  readonly dtype: DType;
  readonly storedAs?: Packing;
  /** These six are left out unless the elements were read. */
  readonly min?: number | bigint | null;
  readonly max?: number | bigint | null;
  readonly nan?: number;
  readonly infinite?: number;
  readonly positiveInfinite?: number;
  readonly negativeInfinite?: number;
  readonly columns?: readonly string[];
}

export interface ValueSummary {
  readonly name: string;
  /** Its start, on one line. */
  readonly text: string;
  /** All of it. Left out for a value that JSON cannot hold. */
  readonly json?: string;
}

export interface FileSummary {
  readonly tensors: readonly TensorSummary[];
  /** How many members are not tensors. Those that could not be read are among them. */
  readonly otherCount: number;
  readonly unread: readonly { readonly name: string; readonly reason: string }[];
  readonly metadata: readonly ValueSummary[];
  readonly attributes: readonly ValueSummary[];
  /** What a folder's other files hold. */
  readonly files?: { readonly tensors: readonly TensorSummary[]; readonly values: readonly ValueSummary[] };
}
