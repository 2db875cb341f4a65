// A − B goes by position, so where A and B put an index at other coordinates, the user has to be told.
import { useEffect, useState } from "react";
import { NO_TOLERANCE } from "../../../app/protocol/checkpoint-comparison.ts";
import { columnsOf, type DimensionLabels, differenceLabels, type Labels } from "../../../app/protocol/labels.ts";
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
  const fault = areColumns ? "The two tables name their columns differently" : `A and B have other coordinates along ${names.join(" and ")}`;
  const sentences = [
    names.length > 0 && `${fault}. They are compared by position.`,
    a.units && b.units && a.units !== b.units && `A is in ${visible(a.units)}, and B in ${visible(b.units)}.`,
  ];
  return sentences.filter(Boolean).join(" ") || undefined;
}

/** The labels of A − B, without coordinates that are only A's. `a` and `b` must keep their identity between renders. */
export function useDifferenceLabels(
  a: Labels | undefined,
  b: Labels | undefined,
): { labels: Labels | undefined; warning?: string } {
  const [found, setFound] = useState<{ a: Labels; b: Labels; unlike: number[] }>();
  useEffect(() => {
    if (!a || !b) return;
    const controller = new AbortController();
    Promise.all(a.dimensions.map((each, dim) => areUnlike(each, b.dimensions[dim], controller.signal))).then(
      (answers) => controller.signal.aborted || setFound({ a, b, unlike: [...answers.keys()].filter((dim) => answers[dim]) }),
      // The tensors' own reads say what became of their file or their kernel.
      () => undefined,
    );
    return () => controller.abort();
  }, [a, b]);
  const labels = differenceLabels(a, b);
  if (!labels || !found || found.a !== a || found.b !== b) return { labels };
  // Texts are shown for both sides.
  const dimensions = labels.dimensions.map((each, dim) =>
    found.unlike.includes(dim) && each.coordinates?.kind !== "texts" ? { name: each.name } : each,
  );
  return { labels: { ...labels, dimensions }, warning: warningOn(found.a, found.b, found.unlike) };
}
