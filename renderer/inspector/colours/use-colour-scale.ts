import { useMemo, useState } from "react";
import { type ColourScale, colourScale, type ScalePlan } from "../../../app/drawing/colour-scale.ts";
import type { Watched } from "../../state/shown.ts";
import { useIsDark } from "../../ui/theme.ts";
import { useInspection } from "../inspection.ts";
import { lockOf, planScale } from "./plan-scale.ts";
import { useRangeScans } from "./use-range-scans.ts";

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

  // As text, so that a rescan that finds the same does not repaint the picture.
  const [planText, setPlanText] = useState<string>();
  if (settings[lockOf(isDifference)] || (scans.length > 0 && scans.every(({ source }) => source))) {
    const plan: ScalePlan = {
      ...planScale(settings, {
        slices: scans.flatMap(({ slice }) => slice ?? []),
        sources: scans.flatMap(({ source }) => source ?? []),
        percentiles: scans.flatMap(({ percentiles }) => percentiles),
        isDifference,
        defaultsFor: (extent) => view.defaultColours?.(tensors[0].operand.dtype, extent),
      }),
      isDark,
      isProvisional: scans.some(({ isProvisional }) => isProvisional),
    };
    if (JSON.stringify(plan) !== planText) setPlanText(JSON.stringify(plan));
  }
  return useMemo(() => (planText ? colourScale(JSON.parse(planText) as ScalePlan) : undefined), [planText]);
}
