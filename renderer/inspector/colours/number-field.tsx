import { type ReactNode, useState } from "react";

interface NumberFieldProps {
  readonly label: string;
  readonly text: string;
  /** Takes a finite number, or gives the reason why not. */
  readonly onCommit: (value: number) => string | undefined;
}

/** Commits on Enter or on leaving. What is refused stays in the field, with the reason, until Escape. */
export function NumberField({ label, text, onCommit }: NumberFieldProps): ReactNode {
  const [draft, setDraft] = useState<string>();
  const [problem, setProblem] = useState<string>();
  const finish = (reason?: string): void => {
    setProblem(reason);
    if (!reason) setDraft(undefined);
  };
  const commit = (): void => {
    if (!draft?.trim()) return finish();
    const value = Number(draft.replace("−", "-"));
    finish(Number.isFinite(value) ? onCommit(value) : `“${draft}” is not a finite number.`);
  };
  return (
    <>
      <input
        className="number-field"
        aria-label={label}
        aria-invalid={problem !== undefined}
        spellCheck={false}
        value={draft ?? text}
        onFocus={({ target }) => target.select()}
        onChange={({ target }) => setDraft(target.value)}
        onBlur={commit}
        onKeyDown={(event) => {
          if (event.key === "Enter") commit();
          if (event.key !== "Escape" || draft === undefined) return;
          event.stopPropagation();
          finish();
        }}
      />
      {problem && <p role="alert">{problem}</p>}
    </>
  );
}
