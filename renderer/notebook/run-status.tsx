import {
  Check,
  Clock,
  History,
  LoaderCircle,
  Minus,
  PencilLine,
  Square,
  TriangleAlert,
  X,
} from "lucide-react";
import type { ReactNode } from "react";
import type { Cell } from "../../app/notebook/notebook.ts";
import { findTab, useWindow } from "../state/store.ts";
import { type CellRun, queuedCellIds, type Staleness } from "../state/tab.ts";
import { durationText } from "../ui/format.ts";
import { useTicks } from "../ui/use-ticks.ts";

const LOOKS = {
  queued: { icon: Clock, label: "Queued" },
  running: { icon: LoaderCircle, label: "Running" },
  ok: { icon: Check, label: "Finished" },
  error: { icon: X, label: "Failed" },
  stopped: { icon: Square, label: "Stopped" },
  dropped: { icon: Minus, label: "Not run" },
  interrupted: { icon: TriangleAlert, label: "Was running when Kindling last ended" },
  edited: { icon: PencilLine, label: "Edited since this run" },
  orphaned: { icon: History, label: "From an earlier kernel" },
};

function Badge({
  look,
  children,
}: {
  readonly look: keyof typeof LOOKS;
  readonly children?: ReactNode;
}): ReactNode {
  const { icon: Icon, label } = LOOKS[look];
  return (
    <span className={`run-status ${look}`} title={label}>
      <Icon size={11} strokeWidth={2.5} role="img" aria-label={label} />
      {children ?? label}
    </span>
  );
}

export function Elapsed({ since }: { readonly since: number | undefined }): ReactNode {
  const now = performance.timeOrigin + useTicks(100);
  const milliseconds = Math.max(0, now - (since ?? now));
  return milliseconds < 1000 ? `${(milliseconds / 1000).toFixed(1)} s` : durationText(milliseconds);
}

function QueuePlace({
  notebookId,
  cellId,
}: {
  readonly notebookId: number;
  readonly cellId: string;
}): ReactNode {
  const place = useWindow((state) => {
    const tab = findTab(notebookId, state);
    return tab ? queuedCellIds(tab).indexOf(cellId) + 1 : 0;
  });
  return place > 1 ? `Queued · #${place}` : "Queued · next";
}

interface CellStatusProps {
  readonly notebookId: number;
  readonly cell: Cell;
  readonly run: CellRun | undefined;
  readonly stale: Staleness | undefined;
  /** Every place in the queue changes with each run, so only the cells near the screen follow theirs. */
  readonly near: boolean;
}

function RunBadge({ notebookId, cell, run, near }: CellStatusProps): ReactNode {
  if (!run) return null;
  const { state, milliseconds } = run;
  if (run.interrupted) return <Badge look="interrupted" />;
  if (state === "queued")
    return (
      <Badge look={state}>{near ? <QueuePlace notebookId={notebookId} cellId={cell.id} /> : undefined}</Badge>
    );
  if (state === "running")
    return (
      <Badge look={state}>
        <Elapsed since={run.startedAt} />
      </Badge>
    );
  if (state === "dropped" || state === "stopped") return <Badge look={state} />;
  // The cell's outputs have been cleared since the run.
  if (cell.executionCount === null) return null;
  return <Badge look={state}>{milliseconds === undefined ? undefined : durationText(milliseconds)}</Badge>;
}

export function CellStatus(props: CellStatusProps): ReactNode {
  const { cell, run, stale } = props;
  // A cell is marked as stale only if it shows something that could be mistaken for a present result.
  const hasResult = cell.outputs.length > 0 || (run !== undefined && run.state !== "stopped");
  return (
    <div className="cell-status">
      {stale && hasResult && !run?.interrupted && <Badge look={stale} />}
      <RunBadge {...props} />
    </div>
  );
}
