import { type ComponentProps, type KeyboardEvent, type ReactNode, useId, useState } from "react";

interface TextFieldProps extends ComponentProps<"input"> {
  readonly value: string;
  /** Throws to refuse the text, which then stays to be corrected, with the reason. */
  readonly onCommit: (text: string) => void;
  /** Otherwise leaving the field drops what was typed. */
  readonly commitsOnBlur?: boolean;
  /** Called after Escape, and after an Enter that is not refused. */
  readonly onDone?: () => void;
}

/** Shows `value` until the user types. Enter commits what was typed, and Escape drops it. */
export function TextField({ value, onCommit, commitsOnBlur, onDone, ...input }: TextFieldProps): ReactNode {
  const [draft, setDraft] = useState<{ text: string; error?: string }>();
  const errorId = useId();
  const finish = (commits: boolean | undefined): boolean => {
    try {
      if (commits && draft) onCommit(draft.text);
      setDraft(undefined);
      return true;
    } catch (error) {
      setDraft({ text: draft!.text, error: (error as Error).message });
      return false;
    }
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key !== "Enter" && event.key !== "Escape") return;
    event.preventDefault();
    event.stopPropagation();
    if (finish(event.key === "Enter")) onDone?.();
  };
  return (
    <>
      <input
        {...input}
        aria-invalid={draft?.error !== undefined}
        aria-errormessage={errorId}
        value={draft?.text ?? value}
        onChange={({ target }) => setDraft({ text: target.value })}
        onKeyDown={onKeyDown}
        onBlur={() => finish(commitsOnBlur)}
      />
      {draft?.error && (
        <span id={errorId} role="alert">
          {draft.error}
        </span>
      )}
    </>
  );
}
