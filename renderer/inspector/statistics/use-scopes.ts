import type { Statistics } from "../../../app/protocol/scans.ts";
import { selectedSlicing, type Slicing, stackOf } from "../../../app/protocol/slicing.ts";
import { elementCount } from "../../../app/protocol/view-geometry.ts";
import type { Operand } from "../../../app/protocol/view.ts";
import { useInspection } from "../inspection.ts";
import { type Scanned, useScan } from "../scanning/use-scan.ts";
import type { Watched } from "../shown.ts";

/** A part of a tensor, with its statistics. */
export interface Scope {
  readonly name: "Tensor" | "Slice" | "Selection";
  readonly operand: Operand;
  /** Its tag is the slicing whose stack was read, if it was not the tensor as it is. */
  readonly scanned: Scanned<Statistics, Slicing | undefined>;
}

/** The tensor, the slice and the selection, less any that would repeat another or hold a single cell. */
export function useScopes({ operand, version }: Watched): Scope[] {
  const slicing = useInspection((state) => state.slicing);
  const selection = useInspection((state) => state.selection);
  const boxSlicing = selectedSlicing(slicing, selection);
  const [stack, box] = [stackOf(operand, slicing), stackOf(operand, boxSlicing)];
  const [tensorCount, sliceCount, boxCount] = [operand, stack, box].map(({ shape }) => elementCount(shape));
  const hasSlice = sliceCount < tensorCount;
  const hasBox = boxCount > 1 && boxCount < sliceCount;

  const slice = useScan("tensor/statistics", { operand: stack }, version, slicing);
  const selected = useScan("tensor/statistics", hasBox ? { operand: box } : undefined, version, boxSlicing);
  // The slice is what the picture waits for, so it has the disk to itself at first.
  const isSliceRead = slice.value !== undefined || slice.error !== undefined || slice.cancelled;
  const whole = useScan("tensor/statistics", hasSlice && isSliceRead ? { operand } : undefined, version);

  const scopes: Scope[] = [{ name: hasSlice ? "Slice" : "Tensor", operand: stack, scanned: slice }];
  if (hasSlice) scopes.unshift({ name: "Tensor", operand, scanned: whole });
  if (hasBox) scopes.push({ name: "Selection", operand: box, scanned: selected });
  return scopes;
}
