// What `kindling diff --json` prints. docs/reference/command-line.md promises its shape.
import { NO_TOLERANCE, type Row, obstacleIn } from "../protocol/checkpoint-comparison.ts";
import { notesOn } from "../protocol/comparison-notes.ts";
import {
  type Distances,
  type Group,
  byPlace,
  firstDeparture,
  groupsOf,
  totalsOf,
} from "../protocol/comparison-totals.ts";
import type { Member } from "../protocol/data-file.ts";
import { typeOf } from "../protocol/judge-pair.ts";
import { visibleJson } from "../protocol/plain-text.ts";
import { elementCount } from "../protocol/view-geometry.ts";
import { exactInJson } from "../text/numbers.ts";
import { type DiffOptions, exitCodeOf, tallyOf } from "./diff-outcome.ts";
import { withOptionsAsFlags } from "./read-options.ts";

function sideJson(member: Member | undefined): object | null {
  if (!member) return null;
  const { name, text } = member;
  return member.view ? { name, shape: member.view.shape, dtype: typeOf(member), text } : { name, text };
}

function distancesJson({ relative, distance, normA, normB, cosine, largest }: Distances): object {
  return { relative, distance, normA, normB, cosine, largest };
}

function memberJson(row: Row): object {
  const { name, place, a, b, verdicts, match, renaming, operand, isOverlap, finding } = row;
  const found = a?.view && b?.view && finding?.value;
  return {
    name,
    place,
    verdicts,
    a: sideJson(a),
    b: sideJson(b),
    matchedBy:
      !a || !b ? null : match ? "gguf" : renaming?.by === "name" ? "prefix" : (renaming?.by ?? "name"),
    overlap: isOverlap ? operand!.shape : null,
    difference: found
      ? {
          ...distancesJson(found),
          worst: found.count > 0 ? found.worst : null,
          elements: elementCount(operand!.shape),
          differing: found.count,
          outside: found.outsideCount,
        }
      : null,
    reason: verdicts[0] === "uncompared" ? withOptionsAsFlags(obstacleIn(row)) : null,
  };
}

function totalsJson(rows: readonly Row[]): object | null {
  const totals = totalsOf(rows);
  if (totals.tensorCount === 0) return null;
  return {
    ...distancesJson(totals),
    elements: totals.elementCount,
    differing: totals.count,
    outside: totals.outsideCount,
    tensors: totals.tensorCount,
    differentTensors: totals.differentCount,
  };
}

function groupsJson(nodes: readonly (Group | Row)[]): object[] {
  return nodes.flatMap((node) => {
    const totals = "children" in node && totalsJson(node.rows);
    return totals ? [{ name: node.name, ...totals }, ...groupsJson(node.children)] : [];
  });
}

export function diffJson(
  found: readonly Row[] | null,
  options: DiffOptions,
): { report: string; exitCode: number } {
  const rows = found ?? [];
  const { absolute, relative } = options.tolerance ?? NO_TOLERANCE;
  const exitCode = exitCodeOf(rows, options);
  const report = {
    version: 1,
    exitCode,
    tolerance: { atol: absolute, rtol: relative },
    counts: tallyOf(rows),
    firstDifferent: firstDeparture(rows)?.name ?? null,
    total: totalsJson(rows),
    groups: groupsJson(groupsOf(rows)),
    members: (options.isInOrder ? byPlace(rows) : rows).map(memberJson),
    notes: found ? notesOn(rows) : ["The files cannot be read, but are identical, byte for byte."],
  };
  return { report: visibleJson(JSON.stringify(report, exactInJson, 2)), exitCode };
}
