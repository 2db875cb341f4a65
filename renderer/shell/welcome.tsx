import { Flame } from "lucide-react";
import type { ReactNode } from "react";
import { COMMANDS, keysOf } from "../../app/protocol/commands.ts";
import { visible } from "../../app/protocol/plain-text.ts";
import { openRecent } from "../documents/open-tabs.ts";
import { runCommand } from "../state/commands.ts";
import { splitPath, useSettings } from "../state/settings.ts";

const RECENT_SHOWN = 6;

/** What the middle of the window shows when no tab is open. */
export function Welcome(): ReactNode {
  const recent = useSettings((settings) => settings.recent);
  return (
    <div className="welcome">
      <Flame size={36} strokeWidth={1.25} aria-hidden />
      <h1>Kindling</h1>
      {(["newNotebook", "open", "openFolder", "showPalette", "openTour", "showManual"] as const).map(
        (command) => (
          <button key={command} type="button" className="button" onClick={() => runCommand(command)}>
            {COMMANDS[command].label}
            <kbd>{keysOf(command)}</kbd>
          </button>
        ),
      )}
      <p className="hint">or drop a data file here</p>
      {recent.length > 0 && <h2>Recent</h2>}
      {recent.slice(0, RECENT_SHOWN).map((path) => (
        <button
          key={path}
          type="button"
          className="button"
          title={visible(path)}
          onClick={() => openRecent(path)}
        >
          <span className="row-name">{splitPath(path).name}</span>
          <span className="row-detail">{splitPath(path).folder}</span>
        </button>
      ))}
    </div>
  );
}
