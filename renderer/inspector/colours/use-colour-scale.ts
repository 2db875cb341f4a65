import { useMemo, useState } from "react";
import { type ColourScale, colourScale, type ScalePlan } from "../../../app/drawing/colour-scale.ts";
import type { Statistics } from "../../../app/protocol/scans.ts";
import { stackOf } from "../../../app/protocol/slicing.ts";
import { elementCount, narrow } from "../../../app/protocol/view-geometry.ts";
import type { Operand } from "../../../app/protocol/view.ts";
import { type Scanned, useScan } from "../../scanning/use-scan.ts";
import type { Watched } from "../../state/shown.ts";
import { useIsDark } from "../../ui/theme.ts";
import { useInspection } from "../inspection.ts";
import { useHeldRange } from "./held-range.ts";
import { maskEdges, rangeFractions } from "./finite-mask.ts";
import { lockOf, planScale } from "./plan-scale.ts";
import type { ColourSettings } from "./settings.ts";

/** A larger slice is first coloured by the range of its top left corner, until all of it has been read. */
const SLOW_ELEMENTS = 2 ** 26;
const CORNER_ELEMENTS = 2 ** 16;
const CORNER_COLUMNS = 2 ** 8;

export interface RangeScans {
  readonly slice: Statistics | undefined;
  /** Of what the range is read from, or of as much of it as has been read. */
  readonly source: Statistics | undefined;
  /** What `source` is of, once that is more than a corner. */
  readonly sourceOperand: Operand | undefined;
  readonly percentiles: readonly (number | null)[];
  readonly isProvisional: boolean;
  /** The scan that the range waits for, or else the last that it needed. */
  readonly awaited: Scanned<unknown>;
}

function cornerOf(stack: Operand): Operand {
  const [layers, rows, columns] = stack.shape;
  const width = Math.min(columns, Math.max(CORNER_COLUMNS, Math.floor(CORNER_ELEMENTS / rows)));
  const height = Math.min(rows, Math.floor(CORNER_ELEMENTS / width));
  // A volume opens on its middle, and its corners are often empty.
  const start = (room: number): number => (layers > 1 ? Math.floor(room / 2) : 0);
  const layer = narrow(stack, 0, start(layers), 1);
  return narrow(narrow(layer, 1, start(rows - height), height), 2, start(columns - width), width);
}

/** Reads what one tensor's range needs, the quickest first. Without a tensor it reads nothing. */
export function useRangeScans(tensor: Watched | undefined, isDifference: boolean): RangeScans {
  const slicing = useInspection(({ slicing }) => slicing);
  const settings = useInspection(({ colours }) => colours);
  const version = tensor?.version;
  const stack = tensor && stackOf(tensor.operand, slicing);
  const count = stack ? elementCount(stack.shape) : 0;
  const isFree = !settings[lockOf(isDifference)];
  const wantsWhole = settings.scope === "tensor" && count < elementCount(tensor?.operand.shape ?? [0]);
  const share = isFree ? settings.clippedPercent / 100 : 0;

  const slice = useScan("tensor/statistics", stack && { operand: stack }, version);
  const wantsCorner = stack && !slice.value && count > SLOW_ELEMENTS;
  const corner = useScan(
    "tensor/statistics",
    wantsCorner ? { operand: cornerOf(stack) } : undefined,
    version,
  );
  const operand = slice.value && (wantsWhole ? tensor?.operand : stack);
  const whole = useScan("tensor/statistics", operand && wantsWhole ? { operand } : undefined, version);
  const edges =
    operand && isFree && !isDifference
      ? maskEdges(operand.dtype, (wantsWhole ? whole : slice).value)
      : undefined;
  const masked = useScan("tensor/histogram", operand && edges && { operand, edges }, version);
  // A count that was made of another slice would put the range's end in the mask.
  const isCounted = !edges || masked.isCurrent;
  const fractions = isCounted ? rangeFractions(share, edges && masked.value) : undefined;
  const percentiles = useScan("tensor/percentiles", operand && fractions && { operand, fractions }, version);
  const isClipped = !isCounted || fractions !== undefined;

  const needed = [
    slice,
    ...(wantsWhole ? [whole] : []),
    ...(edges ? [masked] : []),
    ...(isClipped ? [percentiles] : []),
  ];
  return {
    slice: slice.value ?? corner.value,
    source: (wantsWhole ? whole.value : undefined) ?? slice.value ?? corner.value,
    sourceOperand: wantsWhole && whole.value ? tensor?.operand : slice.value && stack,
    percentiles: (isClipped ? percentiles.value : undefined) ?? [],
    isProvisional: isFree && needed.some(({ value }) => !value),
    awaited: needed.find(({ isCurrent }) => !isCurrent) ?? needed.at(-1)!,
  };
}

/** One scale over a tensor, or over the two of a comparison. It keeps its last value while a new one is read. */
export function useColourScale(
  tensors: readonly Watched[],
  { difference: isDifference = false }: { readonly difference?: boolean } = {},
): ColourScale | undefined {
  const settings = useInspection(({ colours }) => colours);
  const view = useInspection((state) => state.view);
  const isDark = useIsDark();
  const scans = [
    useRangeScans(tensors.at(0), isDifference),
    useRangeScans(tensors.at(1), isDifference),
  ].slice(0, tensors.length);

  const slicing = useInspection((state) => state.slicing);
  const planFor = (chosen: ColourSettings): ReturnType<typeof planScale> =>
    planScale(chosen, {
      slices: scans.flatMap(({ slice }) => slice ?? []),
      sources: scans.flatMap(({ source }) => source ?? []),
      percentiles: scans.flatMap(({ percentiles }) => percentiles),
      isDifference,
      defaultsFor: (extent) => view.defaultColours?.(tensors[0].operand.dtype, extent),
    });
  const lock = lockOf(isDifference);
  const isRead = scans.length > 0 && scans.every(({ awaited }) => awaited.isCurrent);
  const held = useHeldRange(
    JSON.stringify([settings, view.label, settings.scope === "slice" && slicing]),
    isRead ? planFor(settings) : undefined,
  );

  // The plan is kept as JSON, so that a rescan with the same result does not repaint the picture.
  const [planText, setPlanText] = useState<string>();
  if (settings[lock] || (scans.length > 0 && scans.every(({ source }) => source))) {
    const plan: ScalePlan = {
      ...planFor({ ...settings, [lock]: settings[lock] ?? held }),
      isDark,
      isProvisional: scans.some(({ isProvisional }) => isProvisional),
    };
    if (JSON.stringify(plan) !== planText) setPlanText(JSON.stringify(plan));
  }
  return useMemo(() => (planText ? colourScale(JSON.parse(planText) as ScalePlan) : undefined), [planText]);
}
