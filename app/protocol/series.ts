// A run: the checkpoints that lie side by side and differ in the step that their names give.
import { z } from "zod";
import { isMeasured } from "./comparison-totals.ts";
import type { Member, PlainMember, TensorMember } from "./data-file.ts";
import { route } from "./requests.ts";

export interface Step {
  /** Stays with the path for as long as the file is open. */
  readonly stepId: number;
  /** As its name gives it. */
  readonly number: number;
  readonly path: string;
  /** Rises when its files are written again. */
  readonly version: number;
  /** Deleted, and listed only because the tab is still on it. */
  readonly isGone?: true;
}

export interface Run {
  /** What the numbers count. */
  readonly unit: "step" | "epoch" | "frame";
  /** By their numbers. */
  readonly steps: readonly Step[];
  /** The step that was last asked for. Until it has been read, an earlier one stays on show. */
  readonly wantedId: number;
  /** Whether the tab moves to each new last step. */
  readonly isFollowing: boolean;
  /** A later step that cannot be read yet, and why. */
  readonly awaited?: { readonly number: number; readonly reason: string };
}

/** A move to another step leaves the list as it was, and does not send it again. */
export type RunUpdate = Omit<Run, "steps"> & Partial<Pick<Run, "steps">>;

const subject = z.union([
  z.strictObject({ accessor: z.string() }),
  /** The tensors whose names start with this and a dot, or all if it is empty. See `tensorsOf`. */
  z.strictObject({ group: z.string() }),
]);

/** What is measured at each step. */
export type Subject = z.infer<typeof subject>;

/** All but the counts are of the finite elements, and null when there are too few. */
export interface StepStatistics {
  readonly min: number | bigint | null;
  readonly max: number | bigint | null;
  readonly mean: number | null;
  readonly std: number | null;
  readonly norm: number | null;
  readonly zeros: number;
  readonly nan: number;
  readonly positiveInfinity: number;
  readonly negativeInfinity: number;
}

/** From an earlier step, A, to this one, B, with each one's tensors taken as one vector. */
export interface StepDrift {
  /** |A - B|, in the Euclidean norm. */
  readonly distance: number;
  /** |A - B| / |A|. */
  readonly relative: number;
  readonly cosine: number | null;
}

export interface Gap {
  readonly gap: string;
}

export type Measurement = StepStatistics | StepDrift | Gap;

const count = z.int().nonnegative();

/** Each takes a file that is being followed. They name steps by id, so main forwards them from the window as they are. */
export const SERIES_ROUTES = {
  /** Moves the file to another step, or to the last and on to each that joins. Only the latest request counts. */
  "series/show": route({ fileId: count, stepId: z.union([count, z.literal("latest")]) }).returns(),
  /** The drift from the step `fromId`, or without one the statistics. It is a scan, with a scan's progress and cancelling. */
  "series/measure": route({
    fileId: count,
    scanId: count,
    stepId: count,
    fromId: count.optional(),
    subject,
  }).returns<Measurement>(),
};

/** What a plain member holds, if that is a number. Metadata holds its numbers as text. */
export function numberIn({ scalar, parsed }: PlainMember): number | undefined {
  const text = scalar ?? parsed?.text;
  if (scalar === "true" || scalar === "false") return Number(scalar === "true");
  return text === "NaN" || !Number.isNaN(Number(text)) ? Number(text) : undefined;
}

/**
 * A group's floating-point tensors, since one counter of batches or steps would outweigh them all. Attributes, and
 * other tensors, count only in a group that has nothing else.
 */
function tensorsOf(members: readonly Member[], group: string): TensorMember[] {
  const preferring = (all: TensorMember[], test: (member: TensorMember) => boolean): TensorMember[] =>
    all.some(test) ? all.filter(test) : all;
  const inside = members.filter(
    (member): member is TensorMember =>
      !!member.view && (group === "" || member.name.startsWith(`${group}.`)),
  );
  const data = preferring(inside, ({ isAttribute }) => !isAttribute);
  return preferring(data, isMeasured);
}

export function membersFor(members: readonly Member[], subject: Subject): Member[] {
  if ("group" in subject) return tensorsOf(members, subject.group);
  return members.filter(({ accessor }) => accessor === subject.accessor);
}
