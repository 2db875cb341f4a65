import { X } from "lucide-react";
import type { ReactNode } from "react";
import { create } from "zustand";
import { COMMANDS, type MenuName } from "../../../app/protocol/commands.ts";
import { Button } from "../../shell/button.tsx";
import { ALL_NOTEBOOK_COMMANDS, cellKeysOf } from "./bindings.ts";
import "./key-list.css";

const useShown = create(() => false);

export function showKeys(): void {
  useShown.setState(true);
}

function Section({ menu }: { readonly menu: MenuName }): ReactNode {
  const rows = ALL_NOTEBOOK_COMMANDS.map((command) => ({
    ...COMMANDS[command],
    keys: [...cellKeysOf(command), ...(COMMANDS[command].shortcuts ?? [])].slice(0, 2),
  })).filter((row) => row.menu.startsWith(menu) && row.keys.length > 0);
  return (
    <section>
      <h3>{menu}</h3>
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
        <Section menu="Edit" />
        <Section menu="Cell" />
        <Section menu="Run" />
      </div>
    </dialog>
  );
}
