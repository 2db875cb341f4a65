// Compares all that two files hold.
import { readFile } from "../formats/file-call.ts";
import type { WholeFile } from "../formats/whole-file.ts";
import { Comparison, NO_TOLERANCE, type Row } from "../protocol/checkpoint-comparison.ts";
import type { Difference } from "../protocol/scans.ts";
import { scanDifference } from "../torch/inspect-scans.ts";
import { type Listing, listFile } from "./list-members.ts";

/** A view does not keep its tensor alive. */
const inUse = new Set<readonly Listing[]>();

export async function compareFiles(first: WholeFile, second: WholeFile): Promise<Row[]> {
  const listings = [listFile(first), listFile(second)];
  const comparison = new Comparison(listings[0].inventory, listings[1].inventory);
  const findings = new Map<string, { value: Difference }>();
  inUse.add(listings);
  try {
    for (const { id, operand } of comparison.scans)
      findings.set(id, { value: await scanDifference(operand, NO_TOLERANCE).result });
  } finally {
    inUse.delete(listings);
  }
  return comparison.rows((id) => findings.get(id));
}

/** For files that cannot be read. */
export function haveSameBytes(first: string, second: string): boolean {
  return readFile(first, (a) =>
    readFile(second, (b) => {
      if (a.size !== b.size) return false;
      const others = b.pieces();
      for (const piece of a.pieces()) if (!piece.equals(others.next().value as Buffer)) return false;
      return true;
    }),
  );
}
