// Compares all that two files hold.
import { faultText, readFile } from "../formats/file-call.ts";
import { fileFor, standsForFolder } from "../formats/folders.ts";
import type { Options } from "../formats/format.ts";
import { formatToRead, isNamedAsIndex } from "../formats/formats.ts";
import { warn } from "../formats/io/progress.ts";
import { bytesOf } from "../formats/members.ts";
import { type WholeFile, readWholeFile, withLateExtras } from "../formats/whole-file.ts";
import {
  Comparison,
  type ComparisonSettings,
  NO_TOLERANCE,
  type Row,
} from "../protocol/checkpoint-comparison.ts";
import type { Inventory } from "../protocol/data-file.ts";
import { type Fingerprint, type TensorReader, fingerprintOf } from "../protocol/matching/fingerprints.ts";
import type { Difference } from "../protocol/scans.ts";
import type { ViewMetadata } from "../protocol/view.ts";
import { scanDifference, scanStatistics } from "../torch/inspect-scans.ts";
import { readTile } from "../torch/inspect.ts";
import { type Listing, listFile } from "./list-members.ts";

/** A view does not keep its tensor alive. */
const inUse = new Set<readonly Listing[]>();

/** Each is so small that the wait for its answer is most of its time. */
const READS_AT_ONCE = 16;

const READER: TensorReader = { tile: readTile, statistics: (view) => scanStatistics(view).result };

/** With the renamed tensors found too. */
async function matchInventories(a: Inventory, b: Inventory, prefix?: string): Promise<Comparison> {
  const byNames = new Comparison(a, b, { prefix });
  if (byNames.toFingerprint.length === 0) return byNames;
  const found = new Map<ViewMetadata, Fingerprint | undefined>();
  const waiting = byNames.toFingerprint.values();
  const work = async (): Promise<void> => {
    // A tensor that cannot be read is not recognised, and stays a difference.
    for (const { view } of waiting) found.set(view, await fingerprintOf(view, READER).catch(() => undefined));
  };
  await Promise.all(Array.from({ length: READS_AT_ONCE }, work));
  return new Comparison(a, b, { prefix, fingerprints: (view) => found.get(view) });
}

async function compare(
  listings: readonly Listing[],
  { tolerance = NO_TOLERANCE, prefix }: ComparisonSettings = {},
): Promise<Row[]> {
  inUse.add(listings);
  try {
    const comparison = await matchInventories(listings[0].inventory, listings[1].inventory, prefix);
    const findings = new Map<string, { value: Difference }>();
    for (const { id, operand, isExact } of comparison.scans)
      findings.set(id, { value: await scanDifference(operand, isExact ? NO_TOLERANCE : tolerance).result });
    return comparison.rows((id) => findings.get(id), tolerance);
  } finally {
    inUse.delete(listings);
  }
}

export function compareFiles(
  first: WholeFile,
  second: WholeFile,
  settings?: ComparisonSettings,
): Promise<Row[]> {
  return compare([listFile(first), listFile(second)], settings);
}

/** For files that cannot be read. Each is listed as one unread member, which leaves only its bytes to compare. */
async function areIdentical(first: string, second: string): Promise<boolean> {
  const members = [{ name: "", accessor: "", text: "", isUnread: true } as const];
  const listings = [first, second].map((path): Listing => {
    const bytes = readFile(path, bytesOf);
    return { inventory: { format: "", members, unlisted: [], files: [bytes.cdata] }, tensors: [bytes] };
  });
  const [{ verdicts }] = await compare(listings);
  return verdicts[0] === "same";
}

function hasOtherFiles(path: string): boolean {
  if (standsForFolder(path) || isNamedAsIndex(fileFor(path))) return true;
  try {
    return readFile(path, (source) => formatToRead(source).shards?.(source) ?? []).length > 0;
  } catch {
    // It is too damaged to name any.
    return false;
  }
}

/** Null for two files that cannot be read, but whose bytes are the same. */
export async function diffFiles(
  paths: readonly string[],
  options: readonly Options[],
  settings?: ComparisonSettings,
): Promise<Row[] | null> {
  const read = (side: number): WholeFile =>
    withLateExtras(readWholeFile(paths[side], options[side], { needsTensor: false }));
  let a: WholeFile;
  try {
    a = read(0);
  } catch (error) {
    // The fault may lie in an option, and a file's bytes say nothing of the others that belong to it.
    const mayBeCopy = Object.keys(options[0]).length === 0 && !paths.some(hasOtherFiles);
    if (!mayBeCopy || !(await areIdentical(paths[0], paths[1]))) throw error;
    warn(faultText(error));
    return null;
  }
  return compareFiles(a, read(1), settings);
}
