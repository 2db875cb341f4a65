import type { Statistics } from "../../../app/protocol/scans.ts";
import { selectedSlicing, type Selection, type Slicing, stackOf } from "../../../app/protocol/slicing.ts";
import { elementCount } from "../../../app/protocol/view-geometry.ts";
import type { Operand } from "../../../app/protocol/view.ts";
import { type Scanned, useScan } from "../../scanning/use-scan.ts";
import type { Watched } from "../../state/shown.ts";
import { type ScopeName, useInspection } from "../inspection.ts";

/** The part of a tensor that a column of the statistics is about. */
export interface Part {
  readonly name: ScopeName;
  readonly operand: Operand;
  /** The slicing whose stack this is, unless it is the tensor as it is. */
  readonly slicing?: Slicing;
}

export interface ScannedPart extends Part {
  /** Its tag is the slicing of the part that was read, which may be an earlier one. */
  readonly scanned: Scanned<Statistics, Slicing | undefined>;
}

/** The tensor, the slice and the selection, less any that would repeat another or hold a single cell. */
export function partsOf(operand: Operand, slicing: Slicing, selection: Selection): Part[] {
  const boxSlicing = selectedSlicing(slicing, selection);
  const [stack, box] = [stackOf(operand, slicing), stackOf(operand, boxSlicing)];
  const [tensorCount, sliceCount, boxCount] = [operand, stack, box].map(({ shape }) => elementCount(shape));
  const hasSlice = sliceCount < tensorCount;
  const parts: Part[] = [{ name: hasSlice ? "Slice" : "Tensor", operand: stack, slicing }];
  if (hasSlice) parts.unshift({ name: "Tensor", operand });
  if (boxCount > 1 && boxCount < sliceCount)
    parts.push({ name: "Selection", operand: box, slicing: boxSlicing });
  return parts;
}

/** The narrowest, until another is chosen. */
export function chosenAmong<Column extends Part>(
  columns: readonly Column[],
  chosen: ScopeName | undefined,
): Column {
  return columns.find(({ name }) => name === chosen) ?? columns.at(-1)!;
}

export function useScopes({ operand, version }: Watched): ScannedPart[] {
  const slicing = useInspection((state) => state.slicing);
  const selection = useInspection((state) => state.selection);
  const parts = partsOf(operand, slicing, selection);
  const stack = parts.find((part) => part.slicing === slicing)!;
  const box = parts.find(({ name }) => name === "Selection");

  const slice = useScan("tensor/statistics", { operand: stack.operand }, version, slicing);
  const selected = useScan("tensor/statistics", box && { operand: box.operand }, version, box?.slicing);
  // The picture waits for the slice's range, so the whole tensor is read only after that.
  const isSliceRead = slice.value !== undefined || slice.error !== undefined || slice.cancelled;
  const wantsWhole = stack.name === "Slice" && isSliceRead;
  const whole = useScan("tensor/statistics", wantsWhole ? { operand } : undefined, version);
  // Earlier figures may stand in while a part is read, but a slice's never for the tensor's, nor the reverse.
  const isPart = (picks: Slicing): boolean =>
    picks.some((pick, dimension) => typeof pick === "number" && operand.shape[dimension] > 1);
  const ofStack = slice.tag && isPart(slice.tag) !== isPart(slicing) ? { ...slice, value: undefined } : slice;
  return parts.map((part) => ({
    ...part,
    scanned: part === stack ? ofStack : part === box ? selected : whole,
  }));
}
