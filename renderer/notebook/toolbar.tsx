import {
  FastForward,
  Keyboard,
  LoaderCircle,
  Plus,
  RotateCcw,
  Save,
  Search,
  Square,
  Undo2,
} from "lucide-react";
import { memo, type ReactNode } from "react";
import { useShallow } from "zustand/shallow";
import { keysOf } from "../../app/protocol/commands.ts";
import { indexOfCell } from "../state/cell-order.ts";
import { runCommand } from "../state/commands.ts";
import { activeTab, useWindow } from "../state/store.ts";
import { kernelState, queuedCellIds, runningCellId } from "../state/tab.ts";
import { Button } from "../ui/button.tsx";
import { CommandButton } from "./command-button.tsx";
import { notebookActions } from "./notebook-commands.ts";
import { Elapsed } from "./run-status.tsx";

function Queue(): ReactNode {
  const { position, since, waiting } = useWindow(
    useShallow((state) => {
      const tab = activeTab(state);
      const cellId = tab && runningCellId(tab);
      if (!tab || cellId === undefined) return {};
      return {
        position: indexOfCell(tab, cellId) + 1,
        since: tab.runs.get(cellId)?.startedAt,
        waiting: queuedCellIds(tab).length,
      };
    }),
  );
  if (position === undefined) return null;
  return (
    <button
      type="button"
      className="button run-queue"
      title="Go to the running cell"
      onClick={notebookActions.showRunning}
    >
      <LoaderCircle size={13} aria-hidden />
      <span>
        {position > 0 ? `Cell ${position}` : "A deleted cell"} · <Elapsed since={since} />
        {waiting > 0 && ` · ${waiting} waiting`}
      </span>
    </button>
  );
}

/** That of the active notebook. */
export const Toolbar = memo(function Toolbar(): ReactNode {
  const { kernel, canRestore } = useWindow(
    useShallow((state) => {
      const tab = activeTab(state);
      return { kernel: tab && kernelState(tab), canRestore: Boolean(tab?.history.deleted.length) };
    }),
  );
  const disabled = kernel === "none";
  return (
    // A click leaves the keyboard focus on the cell.
    <div
      onMouseDown={(event) => event.preventDefault()}
      role="toolbar"
      aria-label="Notebook"
      className="toolbar"
      data-kernel={kernel}
    >
      <CommandButton command="runAll" icon={FastForward} label="Run all" text="Run all" disabled={disabled} />
      {/* Enabled when idle too: a timer that a finished cell left behind may be looping. */}
      <CommandButton
        command="stop"
        icon={Square}
        label="Stop"
        text="Stop"
        hint="Stop what is running and keep the variables"
        disabled={disabled}
      />
      <span className="toolbar-divider" />
      <CommandButton
        command="addCodeCell"
        icon={Plus}
        label="Add code cell"
        text="Code"
        disabled={disabled}
      />
      <CommandButton
        command="addMarkdownCell"
        icon={Plus}
        label="Add Markdown cell"
        text="Markdown"
        disabled={disabled}
      />
      <Queue />
      <span className="spacer" />
      {canRestore && <CommandButton command="restoreCell" icon={Undo2} label="Restore deleted cell" />}
      <CommandButton command="find" icon={Search} label="Find" />
      <CommandButton command="showKeys" icon={Keyboard} label="Notebook keys" />
      <Button
        icon={Save}
        label="Save"
        shortcut={keysOf("save")}
        disabled={disabled}
        onClick={() => runCommand("save")}
      />
      {/* Far from Stop, since a slip here loses every variable. */}
      <span className="toolbar-divider" />
      <CommandButton
        command="restart"
        icon={RotateCcw}
        label="Restart"
        text="Restart"
        hint="Start a new kernel, without the variables"
        disabled={disabled}
      />
    </div>
  );
});
