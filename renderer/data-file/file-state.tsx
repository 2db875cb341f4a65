import type { ReactNode } from "react";
import { visible } from "../../app/protocol/plain-text.ts";
import type { DataTab } from "../state/data-tab.ts";

/** A data tab's part of the status bar. */
export function FileState({ tab: { file, status, loaded } }: { readonly tab: DataTab }): ReactNode {
  const [text, tone] = {
    ready: ["Up to date", "idle"],
    loading: [loaded ? "Reloading" : "Loading", "busy"],
    changing: ["Changing on disk", "busy"],
    failed: [loaded ? "Out of date" : "Not read", "exited"],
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
