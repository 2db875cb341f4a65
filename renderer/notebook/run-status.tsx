import { Check, Clock, LoaderCircle, Minus, Square, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { durationText } from "../shell/format.ts";
import { useTicks } from "../shell/use-ticks.ts";
import type { CellRun } from "./tab.ts";

const LOOKS = {
  queued: { icon: Clock, label: "Queued" },
  running: { icon: LoaderCircle, label: "Running" },
  ok: { icon: Check, label: "Finished" },
  error: { icon: X, label: "Failed" },
  stopped: { icon: Square, label: "Stopped" },
  dropped: { icon: Minus, label: "Not run" },
};

function Elapsed(): ReactNode {
  const [start] = useState(() => performance.now());
  return `${(Math.max(0, useTicks(100) - start) / 1000).toFixed(1)} s`;
}

function statusText({ runId, state, milliseconds, interrupted }: CellRun): ReactNode {
  if (interrupted) return "Was running when Kindling last ended";
  if (state === "running") return <Elapsed key={runId} />;
  const timed = (state === "ok" || state === "error") && milliseconds !== undefined;
  return timed ? durationText(milliseconds) : LOOKS[state].label;
}

export function RunStatus({ run }: { readonly run: CellRun }): ReactNode {
  const { icon: Icon, label } = LOOKS[run.state];
  return (
    <span className={`run-status ${run.state}`} title={label}>
      <Icon size={11} strokeWidth={2.5} role="img" aria-label={label} />
      {statusText(run)}
    </span>
  );
}
