import { CircleAlert, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import type { ReadingProgress } from "../../app/protocol/data-file.ts";
import { visible } from "../../app/protocol/plain-text.ts";
import { saysMoreIsInRows } from "../../app/protocol/table.ts";
import type { DataTab } from "../state/data-tab.ts";
import { bytesText } from "../ui/format.ts";
import { useAwaitedStep, useSeries } from "./series/series-store.ts";
import { shownStep, stepName } from "./series/stepping.ts";

const sentence = (text: string): string => (/[.!?]$/.test(text) ? text : `${text}.`);

export const capitalized = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

function Progress({ progress }: { readonly progress: ReadingProgress | undefined }): ReactNode {
  if (!progress?.total) return <progress />;
  return (
    <>
      <progress value={progress.done} max={progress.total} />
      <span>
        {progress.label}: {bytesText(progress.done)} of {bytesText(progress.total)}
      </span>
    </>
  );
}

/** Stands where the contents will be, until the file has first been read. */
export function NotLoaded({ tab }: { readonly tab: DataTab }): ReactNode {
  const { file, status } = tab;
  const [{ run }, awaited] = [useSeries(file.fileId), useAwaitedStep(tab)];
  const name = run && awaited ? stepName(run, awaited) : file.name;
  if (status.phase === "failed") {
    return (
      <div role="alert" className="not-loaded">
        <CircleAlert size={28} strokeWidth={1.25} aria-hidden />
        <h2>Could not read {name}</h2>
        <p>{sentence(capitalized(status.reason))}</p>
        <p className="hint">It is read again when it changes.</p>
      </div>
    );
  }
  return (
    <div role="status" className="not-loaded waiting">
      <h2>{status.phase === "changing" ? `Waiting for ${name} to be written` : `Opening ${name}`}</h2>
      <Progress progress={status.phase === "loading" ? status.progress : undefined} />
    </div>
  );
}

/** It is in the toolbar and not a banner, so that a file which keeps changing does not shift the layout. */
export function ReloadNotice({ tab }: { readonly tab: DataTab }): ReactNode {
  const { file, status, loaded } = tab;
  if (useAwaitedStep(tab) || !loaded || (status.phase !== "loading" && status.phase !== "changing"))
    return null;
  return (
    <span role="status" className="staleness">
      <b>Out of date</b>
      {status.phase === "changing" ? `${file.name} is changing` : `Reloading ${file.name}`}
      {status.phase === "loading" && <progress value={status.progress?.done} max={status.progress?.total} />}
    </span>
  );
}

function ReadingFailure({ tab, reason }: { readonly tab: DataTab; readonly reason: string }): ReactNode {
  const { run } = useSeries(tab.file.fileId);
  const [shown, awaited] = [run && shownStep(run, tab), useAwaitedStep(tab)];
  // Training deletes old steps as a matter of course, and the bar says so.
  if (shown?.isGone && !awaited) return null;
  return (
    <div role="alert" className="banner danger">
      <CircleAlert size={14} aria-hidden />
      <p>
        {shown && awaited
          ? `Could not read ${stepName(run!, awaited)}: ${sentence(reason)} This is still ${stepName(run!, shown)}.`
          : `Could not read ${tab.file.name} again: ${sentence(reason)} What is shown is out of date.`}
      </p>
    </div>
  );
}

/** What the reader left out or had to guess, and why the contents on show could not be renewed. */
export function FileNotices({ tab, named }: { readonly tab: DataTab; readonly named: boolean }): ReactNode {
  const { file, status, loaded } = tab;
  if (!loaded) return null;
  return (
    <>
      {status.phase === "failed" && <ReadingFailure tab={tab} reason={status.reason} />}
      {loaded.warnings.length > 0 && (
        <div role="note" aria-label="Warnings" className="banner warning file-warnings">
          <TriangleAlert size={14} aria-hidden />
          <div>
            {loaded.warnings.map((warning, index) => (
              <p key={index}>{named ? `In ${file.name}, ${warning}` : capitalized(warning)}</p>
            ))}
          </div>
        </div>
      )}
    </>
  );
}

/** A data tab's part of the status bar. */
export function FileState({ tab: { file, status, loaded } }: { readonly tab: DataTab }): ReactNode {
  const hasRowsOnly = status.phase === "failed" && saysMoreIsInRows(status.reason);
  const [text, tone] = {
    ready: ["Up to date", "idle"],
    loading: [loaded ? "Reloading" : "Loading", "busy"],
    changing: ["Changing on disk", "busy"],
    failed: hasRowsOnly ? ["Rows only", "idle"] : [loaded ? "Out of date" : "Not read", "exited"],
  }[status.phase];
  return (
    <>
      <span role="status" aria-label="File" className={`kernel-state ${tone}`}>
        {text}
      </span>
      <span className="status-path">{visible(file.path)}</span>
    </>
  );
}
