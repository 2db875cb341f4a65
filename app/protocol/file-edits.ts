// Editing an open data file, and saving it under a name.
import { z } from "zod";
import type { Member, ReadingProgress } from "./data-file.ts";
import { type DType, DTYPES } from "./dtype.ts";
import { edit } from "./kernel-schemas.ts";
import { type PayloadOf, route } from "./requests.ts";
import type { TileValues } from "./tiles.ts";
import { view } from "./view-schema.ts";

/** `version` tells apart the states of the file on disk. It is that on which the edit was made. */
const place = { accessor: z.string(), name: z.string(), version: z.string().optional() };

/** An unsaved edit, as JSON. It can be made again on another reading of the file, or written as code. */
export const fileEdit = z.discriminatedUnion("kind", [
  z.object({
    kind: z.literal("write"),
    ...place,
    dtype: z.enum(DTYPES),
    shape: z.array(z.int()).readonly(),
    /** Whether it requires gradients. */
    isTracked: z.boolean().optional(),
    picks: edit.options[0].shape.picks,
    values: z.array(z.string()).readonly(),
  }),
  /** `code` is the new value as a cell would write it. */
  z.object({ kind: z.literal("set"), ...place, code: z.string() }),
]);
export type FileEdit = z.infer<typeof fileEdit>;

/** JSON has no NaN, no -0 and no 64-bit integer. */
export const spelledValue = (value: number | bigint): string => (Object.is(value, -0) ? "-0" : String(value));

export function valuesFrom(spelled: readonly string[], dtype: DType): TileValues {
  if (dtype === "int64") return BigInt64Array.from(spelled, BigInt);
  return dtype === "uint64" ? BigUint64Array.from(spelled, BigInt) : Float64Array.from(spelled, Number);
}

/** A tensor takes an `Edit`. A plain value is set from the text that was typed, and has its undo too. */
const memberEdit = z.union([edit, z.strictObject({ kind: z.literal("set"), text: z.string() })]);
export type MemberEdit = z.infer<typeof memberEdit>;

export interface EditState {
  /** Of the edits that are not saved. */
  readonly count: number;
  /** Each member that has been written to since the file was read, as it is now. */
  readonly members: readonly Member[];
  /** Whether the file has changed on disk, and is not read again because of the edits. */
  readonly isBehindDisk: boolean;
  readonly saving?: { readonly progress?: ReadingProgress };
}

/** What the user must agree to first. Nothing has been done. */
export interface Caveat {
  readonly message: string;
  readonly detail: string;
}

export type Outcome<Result> =
  { readonly caveat: Caveat } | { readonly caveat?: undefined; readonly result: Result };

export interface SavePlan {
  readonly suggestedPath: string;
  /** What the name may end with, of which the first keeps the most. None for a set of files, which is a folder. */
  readonly extensions: readonly string[];
}

const fileId = z.int().nonnegative();
const target = { fileId, accessor: z.string() };
/** `view` is the tensor as the window has it, which may be another arrangement of the member. */
const editing = { ...target, view: view.optional(), edit: memberEdit };

/** Main forwards these from the window as they are. */
const FORWARDED_ROUTES = {
  /** A plain value as it is typed. It fails for one that cannot be edited. */
  "file/value-text": route(target).returns<string>(),
  /** The unsaved ones, oldest first. */
  "file/edits": route({ fileId }).returns<readonly FileEdit[]>(),
  "file/cancel-save": route({ fileId }).returns(),
  /** Reads the file again, and then makes the edits again if they are kept. */
  "file/reload": route({ fileId, keepsEdits: z.boolean() }).returns(),
};

export type EditRequest = Omit<PayloadOf<(typeof FILE_EDIT_ROUTES)["file/edit"]>, "fileId">;

export const FILE_EDIT_ROUTES = {
  ...FORWARDED_ROUTES,
  /** Gives the number of elements written. */
  "file/edit": route({ ...editing, isAgreed: z.boolean() }).returns<Outcome<number>>(),
  /** For a file that has just been followed: they are made once it is read. */
  "file/restore-edits": route({ fileId, edits: z.array(fileEdit).readonly() }).returns(),
  "file/plan-save": route({ fileId }).returns<SavePlan>(),
  /** Gives the path of what it has saved, which is followed from then on. */
  "file/save": route({ fileId, path: z.string(), isAgreed: z.boolean() }).returns<Outcome<string>>(),
};

/** Main asks the user whatever these two need, and they give null or false when the user cancels. */
export const WINDOW_EDIT_ROUTES = {
  ...FORWARDED_ROUTES,
  "file/edit": route(editing).returns<number | null>(),
  "file/save": route({ fileId }).returns<boolean>(),
};
