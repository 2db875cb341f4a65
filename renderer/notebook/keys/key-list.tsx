import { X } from "lucide-react";
import type { ReactNode } from "react";
import { create } from "zustand";
import { COMMANDS, type MenuName } from "../../../app/protocol/commands.ts";
import { Button } from "../../ui/button.tsx";
import { ALL_NOTEBOOK_COMMANDS, cellKeysOf } from "./bindings.ts";
import "./key-list.css";

const useShown = create(() => false);

export function showKeys(): void {
  useShown.setState(true);
}

interface KeyRow {
  readonly label: string;
  readonly keys: readonly string[];
}

/** These are the editor's own, and no menu has them. */
const EDITOR_ROWS: readonly KeyRow[] = [
  { label: "Complete, or Indent", keys: ["Tab"] },
  { label: "List Completions", keys: ["Ctrl+Space"] },
  { label: "Show Help, or Outdent", keys: ["Shift+Tab"] },
  { label: "Go to the Declaration", keys: ["F12"] },
  { label: "Comment Lines Out or In", keys: ["Ctrl+/"] },
];

const WINDOW_ROWS = (["showPalette", "showTabs", "nextRegion", "toggleSidebar"] as const).map(
  (command): KeyRow => ({ label: COMMANDS[command].label, keys: COMMANDS[command].shortcuts ?? [] }),
);

function rowsOf(menu: MenuName): KeyRow[] {
  return ALL_NOTEBOOK_COMMANDS.map((command) => ({
    ...COMMANDS[command],
    keys: [...cellKeysOf(command), ...(COMMANDS[command].shortcuts ?? [])].slice(0, 2),
  })).filter((row) => row.menu.startsWith(menu) && row.keys.length > 0);
}

function KeyGroup({ title, rows }: { readonly title: string; readonly rows: readonly KeyRow[] }): ReactNode {
  return (
    <section>
      <h3>{title}</h3>
      <dl>
        {rows.map(({ label, keys }) => (
          <div key={label}>
            <dt>{label}</dt>
            <dd>
              {keys.map((key) => (
                <kbd key={key}>{key}</kbd>
              ))}
            </dd>
          </div>
        ))}
      </dl>
    </section>
  );
}

const show = (dialog: HTMLDialogElement | null): void => dialog?.showModal();

export function KeyList(): ReactNode {
  if (!useShown()) return null;
  return (
    <dialog
      ref={show}
      className="key-list"
      aria-label="Notebook keys"
      closedby="any"
      onClose={() => useShown.setState(false)}
    >
      <header>
        <h2>Notebook keys</h2>
        <p className="hint">
          Single keys work in command mode: Escape leaves the editor, and Enter goes back.
        </p>
        <Button
          icon={X}
          label="Close"
          onClick={() => document.querySelector<HTMLDialogElement>(".key-list")!.close()}
        />
      </header>
      <div>
        <KeyGroup title="Edit" rows={rowsOf("Edit")} />
        <KeyGroup title="Cell" rows={rowsOf("Cell")} />
        <div>
          <KeyGroup title="Run" rows={rowsOf("Run")} />
          <KeyGroup title="In an editor" rows={EDITOR_ROWS} />
          <KeyGroup title="Window" rows={WINDOW_ROWS} />
        </div>
      </div>
    </dialog>
  );
}
