import { Flame } from "lucide-react";
import type { ReactNode } from "react";
import { COMMANDS } from "../../app/protocol/commands.ts";
import { runCommand, shortcutText } from "./commands.ts";

/** What the middle of the window shows when no tab is open. */
export function Welcome(): ReactNode {
  return (
    <div className="welcome">
      <Flame size={36} strokeWidth={1.25} aria-hidden />
      <h1>Kindling</h1>
      {(["newNotebook", "open", "openTour"] as const).map((command) => (
        <button key={command} type="button" className="button" onClick={() => runCommand(command)}>
          {COMMANDS[command].label}
          <kbd>{shortcutText(command)}</kbd>
        </button>
      ))}
      <p className="hint">or drop a data file here</p>
    </div>
  );
}
