import type { Run, Step } from "../../../app/protocol/series.ts";
import { countText } from "../../../app/text/numbers.ts";
import { request } from "../../state/bridge.ts";
import type { DataTab } from "../../state/data-tab.ts";
import { attempt } from "../../state/store.ts";
import { seriesOf, updateSeries } from "./series-store.ts";

/** "step 1,000". */
export function stepName({ unit }: Run, { number }: Pick<Step, "number">): string {
  return `${unit} ${countText(number)}`;
}

/** The step that the tab's contents are of. */
export function shownStep({ steps }: Run, { file }: DataTab): Step | undefined {
  return steps.find(({ path }) => path === file.path);
}

/** Those that the slider has. One that has been deleted stays for as long as the slider is on it. */
export function stopsOf({ steps, wantedId }: Run): Step[] {
  return steps.filter(({ stepId, isGone }) => !isGone || stepId === wantedId);
}

async function sendAsked(fileId: number): Promise<void> {
  try {
    let sent: number | undefined;
    for (;;) {
      const stepId = seriesOf(fileId).askedId;
      if (stepId === undefined || stepId === sent) return;
      await request("series/show", { fileId, stepId });
      sent = stepId;
    }
  } finally {
    updateSeries(fileId, { askedId: undefined });
  }
}

/** One request is in flight at a time, and the next is for wherever the slider is by then. */
export function showStep(fileId: number, stepId: number): void {
  const isSending = seriesOf(fileId).askedId !== undefined;
  updateSeries(fileId, { askedId: stepId });
  if (!isSending) attempt(sendAsked(fileId));
}

export function moveBy(fileId: number, distance: number): void {
  const { run, askedId = run?.wantedId } = seriesOf(fileId);
  const stops = run ? stopsOf(run) : [];
  const index = stops.findIndex(({ stepId }) => stepId === askedId) + distance;
  if (index >= 0 && index < stops.length) showStep(fileId, stops[index].stepId);
}

export function setFollowing(fileId: number, { wantedId }: Run, isFollowing: boolean): void {
  attempt(request("series/show", { fileId, stepId: isFollowing ? "latest" : wantedId }));
}
