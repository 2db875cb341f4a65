// Measures one step of a run, in a file worker. It holds no checkpoints but the one or two of the latest question.
import { type Listing, listFile } from "../../comparison/list-members.ts";
import { faultText } from "../../formats/file-call.ts";
import type { Options } from "../../formats/format.ts";
import { readWholeFile } from "../../formats/whole-file.ts";
import { NO_TOLERANCE } from "../../protocol/checkpoint-comparison.ts";
import { pooledDistances } from "../../protocol/comparison-totals.ts";
import { MAX_MEMBERS, type Member, type TensorMember } from "../../protocol/data-file.ts";
import { haveOneShape } from "../../protocol/overlap.ts";
import { type Measurement, membersFor, numberIn, type Subject } from "../../protocol/series.ts";
import { elementCount, viewBytes } from "../../protocol/view-geometry.ts";
import type { Operand } from "../../protocol/view.ts";
import { shapeText } from "../../text/numbers.ts";
import { collectGarbage } from "../../torch/host.ts";
import { type RunningScan, scanDifference, scanStatistics } from "../../torch/inspect-scans.ts";
import { statisticsOfNumber, statisticsOfTensors } from "./step-statistics.ts";

const PROGRESS_MILLISECONDS = 50;
/** Small scans overlap, to hide their round trips. */
const MOST_RUNNING = 32;
const MOST_RUNNING_ELEMENTS = 1 << 20;
/** A collection takes longer than measuring a small file, so those are freed several at a time. */
const MOST_DROPPED_BYTES = 8 << 20;

export interface Source {
  readonly path: string;
  readonly options: Options;
  /** Tells one writing of it from the next. */
  readonly stamp: string | undefined;
}

/** Shared with the host, which reads how much is done, from 0 to 1, and may cancel with a 1. */
export type Signals = Float64Array;
const [PROGRESS, IS_CANCELLED] = [0, 1];

const held = new Map<string, Listing>();
let droppedBytes = 0;

const keyOf = (source: Source): string => JSON.stringify(source);

function keepOnly(sources: readonly Source[]): void {
  for (const [key, { tensors }] of held) {
    if (sources.map(keyOf).includes(key)) continue;
    held.delete(key);
    droppedBytes += tensors.reduce((sum, { cdata }) => sum + viewBytes(cdata), 0);
  }
  if (droppedBytes < MOST_DROPPED_BYTES) return;
  droppedBytes = 0;
  collectGarbage();
}

function membersOf(source: Source): readonly Member[] {
  try {
    const listing =
      held.get(keyOf(source)) ??
      listFile(readWholeFile(source.path, source.options, { needsTensor: true }), MAX_MEMBERS);
    held.set(keyOf(source), listing);
    return listing.inventory.members;
  } catch (cause) {
    throw new Error(faultText(cause, source.path), { cause });
  }
}

function chosen(members: readonly Member[], subject: Subject): Member[] {
  const found = membersFor(members, subject);
  if (found.length > 0) return found;
  throw new Error("group" in subject ? "it has no such tensors" : "it lacks this member");
}

function tensorIn(member: Member): TensorMember {
  if (member.view) return member;
  throw new Error(member.isUnread ? member.text : "this member is not a tensor there");
}

async function scanEach<Result>(
  operands: readonly Operand[],
  start: (operand: Operand) => RunningScan<Result>,
  signals: Signals,
): Promise<Result[]> {
  const results: Result[] = [];
  const counts = operands.map(({ shape }) => elementCount(shape));
  const total = counts.reduce((sum, count) => sum + count, 0) || 1;
  for (let done = 0; results.length < operands.length;) {
    if (signals[IS_CANCELLED]) throw new Error("it was cancelled");
    const scans: RunningScan<Result>[] = [];
    let count = 0;
    for (
      let at = results.length;
      at < operands.length && scans.length < MOST_RUNNING && count < MOST_RUNNING_ELEMENTS;
      at++
    ) {
      scans.push(start(operands[at]));
      count += counts[at];
    }
    // Only the last of them can be large.
    const last = scans.at(-1)!;
    const timer = setInterval(() => {
      signals[PROGRESS] = (done + count * last.progress()) / total;
      if (signals[IS_CANCELLED]) last.cancel();
    }, PROGRESS_MILLISECONDS);
    results.push(
      ...(await Promise.all(scans.map(({ result }) => result)).finally(() => clearInterval(timer))),
    );
    signals[PROGRESS] = (done += count) / total;
  }
  return results;
}

async function statisticsOf(members: readonly Member[], signals: Signals): Promise<Measurement> {
  const [first] = members;
  const number = first.view ? undefined : numberIn(first);
  if (number !== undefined) return statisticsOfNumber(number);
  const views = members.map((member) => tensorIn(member).view);
  return statisticsOfTensors(await scanEach(views, scanStatistics, signals));
}

/** A drift over only some of the tensors could not be set beside the others, so all must have a counterpart. */
function differencesOf(before: readonly TensorMember[], after: readonly TensorMember[]): Operand[] {
  const unmatched = new Map(after.map((member) => [member.accessor, member]));
  const operands = before.map(({ name, accessor, view }): Operand => {
    const minus = unmatched.get(accessor)?.view;
    if (!minus) throw new Error(`it lacks ${name}`);
    unmatched.delete(accessor);
    if (haveOneShape(view, minus)) return { ...view, minus };
    throw new Error(`${name || "it"} is ${shapeText(minus.shape)}, and was ${shapeText(view.shape)}`);
  });
  const added = unmatched.values().next().value;
  if (added) throw new Error(`${added.name} is new`);
  return operands;
}

async function measure(
  subject: Subject,
  step: Source,
  from: Source | undefined,
  signals: Signals,
): Promise<Measurement> {
  const after = chosen(membersOf(step), subject);
  if (!from) return statisticsOf(after, signals);
  let before: TensorMember[];
  try {
    before = chosen(membersOf(from), subject).map(tensorIn);
  } catch (error) {
    return { gap: `in the one that it is measured from, ${faultText(error)}` };
  }
  const operands = differencesOf(before, after.map(tensorIn));
  return pooledDistances(
    await scanEach(operands, (operand) => scanDifference(operand, NO_TOLERANCE), signals),
  );
}

export async function measureStep(
  subject: Subject,
  step: Source,
  from: Source | undefined,
  signals: Signals,
): Promise<Measurement> {
  if (signals[IS_CANCELLED]) return { gap: "it was cancelled" };
  keepOnly(from ? [from, step] : [step]);
  return measure(subject, step, from, signals).catch((error: unknown) => ({ gap: faultText(error) }));
}

/** Throws if a step cannot be read. It is then at hand to be measured. */
export function checkStep(source: Source): void {
  keepOnly([source]);
  membersOf(source);
}
