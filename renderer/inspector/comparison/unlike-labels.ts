// A − B goes by position, so where A and B put an index at other coordinates, the user has to be told.
import { useEffect, useMemo, useState } from "react";
import { NO_TOLERANCE } from "../../../app/protocol/checkpoint-comparison.ts";
import {
  columnsOf,
  type DimensionLabels,
  differenceLabels,
  type Labels,
} from "../../../app/protocol/labels.ts";
import { haveOneShape } from "../../../app/protocol/overlap.ts";
import { visible } from "../../../app/protocol/plain-text.ts";
import { scan } from "../../scanning/scan.ts";

/** One file may keep in float32 what the other has in float64. */
const FLOAT32_ROUNDING = { absolute: 0, relative: 2 ** -23 };

async function areUnlike(a: DimensionLabels, b: DimensionLabels, signal: AbortSignal): Promise<boolean> {
  const [ours, theirs] = [a.coordinates, b.coordinates];
  if (!ours || !theirs) return false;
  if (a.units !== b.units || a.calendar !== b.calendar) return true;
  if (!("view" in ours && "view" in theirs)) return JSON.stringify(ours) !== JSON.stringify(theirs);
  if (!haveOneShape(ours.view, theirs.view)) return true;
  const tolerance = ours.view.dtype === theirs.view.dtype ? NO_TOLERANCE : FLOAT32_ROUNDING;
  const operand = { ...ours.view, minus: theirs.view };
  return (await scan("tensor/difference", { operand, tolerance }, { signal })).outsideCount > 0;
}

function warningOn(a: Labels, b: Labels, unlike: readonly number[]): string | undefined {
  const names = unlike.map((dim) => visible(a.dimensions[dim].name ?? `dim ${dim}`));
  const areColumns = columnsOf(a) && columnsOf(b) && names.join() === `dim ${a.dimensions.length - 1}`;
  const fault = areColumns
    ? "The two tables name their columns differently"
    : `A and B have other coordinates along ${names.join(" and ")}`;
  const sentences = [
    names.length > 0 && `${fault}. They are compared by position.`,
    a.units && b.units && a.units !== b.units && `A is in ${visible(a.units)}, and B in ${visible(b.units)}.`,
  ];
  return sentences.filter(Boolean).join(" ") || undefined;
}

/** The labels of A − B, without coordinates that are only A's. */
export function useDifferenceLabels(
  a: Labels | undefined,
  b: Labels | undefined,
): { labels: Labels | undefined; warning?: string } {
  // Every write to a tensor brings its labels again, as new objects.
  const key = useMemo(() => a && b && JSON.stringify([a.dimensions, b.dimensions]), [a, b]);
  const [found, setFound] = useState<{ key: string; unlike: number[] }>();
  useEffect(() => {
    if (!key) return;
    const [inA, inB] = JSON.parse(key) as DimensionLabels[][];
    const controller = new AbortController();
    Promise.all(inA.map((each, dim) => areUnlike(each, inB[dim], controller.signal))).then(
      (answers) => {
        if (!controller.signal.aborted)
          setFound({ key, unlike: [...answers.keys()].filter((dim) => answers[dim]) });
      },
      // The tensors' own reads say what became of their file or their kernel.
      () => undefined,
    );
    return () => controller.abort();
  }, [key]);
  const labels = differenceLabels(a, b);
  if (!labels || !found || found.key !== key) return { labels };
  // Texts are shown for both sides.
  const dimensions = labels.dimensions.map((each, dim) =>
    found.unlike.includes(dim) && each.coordinates?.kind !== "texts" ? { name: each.name } : each,
  );
  return { labels: { ...labels, dimensions }, warning: warningOn(a!, b!, found.unlike) };
}
