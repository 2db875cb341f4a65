import { FastForward, type LucideIcon, Plus, RotateCcw, Save, Square, Undo2 } from "lucide-react";
import type { ReactNode } from "react";
import type { Command } from "../../app/protocol/commands.ts";
import { Button } from "../shell/button.tsx";
import { runCommand, shortcutText } from "../shell/commands.ts";
import { kernelState, type Tab } from "./tab.ts";

export function Toolbar({ tab }: { readonly tab: Tab }): ReactNode {
  const button = (
    command: Command,
    icon: LucideIcon,
    label: string,
    text?: string,
    hint?: string,
  ): ReactNode => (
    <Button
      {...{ icon, label, text, hint }}
      className={command}
      shortcut={shortcutText(command)}
      disabled={tab.readOnlyReason !== undefined}
      onClick={() => runCommand(command)}
    />
  );
  return (
    <div role="toolbar" aria-label="Notebook" className="toolbar" data-kernel={kernelState(tab)}>
      {button("runAll", FastForward, "Run all", "Run all")}
      {/* Enabled when idle too: a timer that a finished cell left behind may be looping. */}
      {button("stop", Square, "Stop", "Stop", "Stop what is running and keep the variables")}
      <span className="toolbar-divider" />
      {button("addCodeCell", Plus, "Add code cell", "Code")}
      {button("addMarkdownCell", Plus, "Add Markdown cell", "Markdown")}
      <span className="spacer" />
      {tab.deletedCells.length > 0 && button("restoreCell", Undo2, "Restore deleted cell")}
      {button("save", Save, "Save")}
      {/* Far from Stop, since a slip here loses every variable. */}
      <span className="toolbar-divider" />
      {button("restart", RotateCcw, "Restart", "Restart", "Start a new kernel, without the variables")}
    </div>
  );
}
