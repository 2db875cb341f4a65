import { Check, CircleAlert, Hourglass, X } from "lucide-react";
import type { ReactNode } from "react";
import type { Shown } from "../../state/shown.ts";
import { Button } from "../../ui/button.tsx";
import { editingState, focusPicture, type Notice, setEditingState, useEditingState } from "./state.ts";

const ICONS = { done: Check, waiting: Hourglass, refused: CircleAlert };
/** Work that ends sooner than this shows no notice of waiting. */
const PATIENCE_MILLISECONDS = 250;

function withdraw(tensor: Shown, notice: Notice): void {
  if (editingState(tensor).notice === notice) setEditingState(tensor, { notice: undefined });
}

/** Runs an action, and shows the text that it returns, or its error, as a notice. */
export async function withNotice(
  tensor: Shown,
  action: () => Promise<string | void> | string | void,
): Promise<void> {
  if (editingState(tensor).notice?.tone === "refused") setEditingState(tensor, { notice: undefined });
  try {
    const text = await action();
    if (!text) return;
    const notice: Notice = { tone: "done", text };
    setEditingState(tensor, { notice });
    setTimeout(() => withdraw(tensor, notice), 2000 + 40 * text.length);
  } catch (error) {
    setEditingState(tensor, { notice: { tone: "refused", text: (error as Error).message } });
  }
}

export async function whileWaiting<Result>(
  tensor: Shown,
  waiting: Omit<Notice, "tone">,
  work: Promise<Result>,
): Promise<Result> {
  const notice: Notice = { tone: "waiting", ...waiting };
  const timer = setTimeout(() => setEditingState(tensor, { notice }), PATIENCE_MILLISECONDS);
  try {
    return await work;
  } finally {
    clearTimeout(timer);
    withdraw(tensor, notice);
  }
}

export function Notices({ tensor }: { readonly tensor: Shown }): ReactNode {
  const { notice } = useEditingState(tensor);
  const Icon = ICONS[notice?.tone ?? "done"];
  // The button goes with its notice, and would take the focus with it.
  const leaving = (action: () => void) => (): void => {
    focusPicture(tensor);
    action();
  };
  return (
    <div className="edit-notices" role="status" aria-label="Last action">
      {notice && (
        <div className={`edit-notice ${notice.tone}`}>
          <Icon size={14} aria-hidden />
          <p>{notice.text}</p>
          {notice.cancel && <Button icon={X} label="Cancel" text="Cancel" onClick={leaving(notice.cancel)} />}
          {notice.tone === "refused" && (
            <Button icon={X} label="Dismiss" onClick={leaving(() => withdraw(tensor, notice))} />
          )}
        </div>
      )}
    </div>
  );
}
