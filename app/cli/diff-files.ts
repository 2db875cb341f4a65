// kindling diff
import { compareCheckpoints, isTensor } from "../comparison/checkpoints.ts";
import type { Options } from "../formats/format.ts";
import { load } from "../formats/load.ts";
import { haveOtherColumns } from "../protocol/checkpoint-comparison.ts";
import { isComplex } from "../protocol/dtype.ts";
import { toList } from "../torch/elements/read.ts";
import { shapeText } from "../torch/layout/shape.ts";
import { describe } from "../torch/tensor.ts";
import { counted, printable, textTable } from "./text-table.ts";

function describeBeside(member: unknown, other: unknown): string {
  // A format that holds only tensors stores a plain number as one.
  if (isTensor(member) && member.ndim === 0 && !isComplex(member.dtype))
    return `${describe(toList(member))} as ${describe(member)}`;
  const isRenamed = isTensor(member) && isTensor(other) && haveOtherColumns(member, other);
  return describe(member) + (isRenamed ? ` with columns ${member.columns!.join(", ")}` : "");
}

export async function diffFiles(
  first: string,
  second: string,
  options: Options,
): Promise<{ report: string; differ: boolean }> {
  const { ranked, changed, onlyInA, onlyInB, sameCount } = await compareCheckpoints(
    load(first, options),
    load(second, options),
  );
  const rankedRows = ranked.map(({ name, tensor, relative, largest, worst, count }) => [
    printable(name),
    shapeText(tensor.shape),
    relative.toPrecision(4),
    largest.toPrecision(4),
    shapeText(worst),
    `${count} of ${tensor.numel()}`,
  ]);
  const otherRows = [
    ...changed.map(({ name, a, b }) => [name, describeBeside(a, b), describeBeside(b, a)]),
    ...onlyInA.map((name) => [name, "present", "missing"]),
    ...onlyInB.map((name) => [name, "missing", "present"]),
  ].map((row) => row.map(printable));
  const differing = new Set([...rankedRows, ...otherRows].map(([name]) => name)).size;
  const blocks = [
    rankedRows.length > 0 &&
      textTable(["Name", "Shape", "|A-B|/|A|", "Max |A-B|", "Worst at", "Differing"], rankedRows, 2),
    otherRows.length > 0 && textTable(["Name", "In A", "In B"], otherRows, 3),
    `${counted(differing, "member")} different, ${sameCount.toLocaleString("en")} the same`,
  ];
  return { report: blocks.filter(Boolean).join("\n\n"), differ: differing > 0 };
}
