import { useEffect, useMemo, useState } from "react";
import type { DataFile } from "../../../app/protocol/data-file.ts";
import type { Payload } from "../../../app/protocol/ipc.ts";
import type { Measurement, Run, Step, Subject } from "../../../app/protocol/series.ts";
import { LOCAL_ENGINE_ID } from "../../../app/protocol/view.ts";
import { newScanId } from "../../scanning/scan.ts";
import { request } from "../../state/bridge.ts";
import type { Job } from "../table/scan-queue.ts";
import { type RunningQueue, useScanQueue } from "../table/use-scan-queue.tsx";
import type { Measure } from "./measures.ts";
import { type Point, readingOf } from "./points.ts";

const PROGRESS_MILLISECONDS = 250;
/** Enough that the queue runs one job at a time, since each holds whole checkpoints. */
const ELEMENTS_PER_STEP = 2 ** 30;

type Question = Omit<Payload<"series/measure">, "scanId">;

function jobFor(id: string, question: Question, onGap: () => void): Job<Measurement> {
  const run: Job<Measurement>["run"] = async (signal, onProgress) => {
    const scan = { engineId: LOCAL_ENGINE_ID, scanId: newScanId() };
    const cancel = (): void => void request("tensor/cancel-scan", scan);
    const timer = setInterval(
      () => void request("tensor/scan-progress", scan).then(onProgress),
      PROGRESS_MILLISECONDS,
    );
    signal.addEventListener("abort", cancel);
    try {
      const found = await request("series/measure", { ...question, scanId: scan.scanId });
      if ("gap" in found) onGap();
      return found;
    } finally {
      clearInterval(timer);
      signal.removeEventListener("abort", cancel);
    }
  };
  return { id, elementCount: ELEMENTS_PER_STEP, run };
}

const keyOf = (step: Step | undefined): string => `${step?.stepId}.${step?.version}`;

/** A point for each step, which the engine fills in one by one while `isActive`. */
export function usePoints(
  { fileId, options }: DataFile,
  run: Run,
  subject: Subject,
  measure: Measure,
  isActive: boolean,
): { readonly points: readonly Point[]; readonly queue: RunningQueue<Measurement> } {
  const { origin } = measure;
  // As text, so that neither a move to another step nor a new object for the same subject starts the queue again.
  const stepsText = useMemo(() => JSON.stringify(run.steps.filter(({ isGone }) => !isGone)), [run.steps]);
  const topic = JSON.stringify([subject, origin, options]);
  /** The ids of the steps that turned out to be no use as the first. */
  const [passed, setPassed] = useState<ReadonlySet<string>>(new Set());
  /** The queue takes a new job for new work. */
  const made = useMemo(() => ({ topic, jobs: new Map<string, Job<Measurement>>() }), [topic]);

  const plan = useMemo(() => {
    const steps = JSON.parse(stepsText) as Step[];
    const [subject] = JSON.parse(made.topic) as [Subject];
    const idOf = (step: Step, from: Step | undefined): string =>
      [made.topic, keyOf(step), keyOf(from)].join();
    const firstIndex = steps.findIndex((step) => !passed.has(idOf(step, step)));
    const originOf = (index: number): Step | undefined =>
      origin &&
      steps[origin === "previous" ? index - 1 : firstIndex < 0 ? index : Math.min(index, firstIndex)];
    return steps.flatMap((step, index) => {
      const from = originOf(index);
      if (origin && !from) return [];
      const id = idOf(step, from);
      const onGap = (): void => void (from === step && setPassed((before) => new Set(before).add(id)));
      if (!made.jobs.has(id))
        made.jobs.set(id, jobFor(id, { fileId, subject, stepId: step.stepId, fromId: from?.stepId }, onGap));
      return { step, from, job: made.jobs.get(id)! };
    });
  }, [fileId, stepsText, made, origin, passed]);

  const queue = useScanQueue(
    useMemo(() => plan.map(({ job }) => job), [plan]),
    isActive,
  );
  const { find, setCancelled } = queue;
  useEffect(() => setCancelled(false), [topic, setCancelled]);
  const points = useMemo(
    () =>
      plan.map(({ step, from, job }): Point => {
        const { value, error } = find(job.id) ?? {};
        return { step, from, ...readingOf(error === undefined ? value : { gap: error }, measure) };
      }),
    [plan, find, measure],
  );
  return { points, queue };
}
