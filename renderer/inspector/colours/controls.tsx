import type { ReactNode } from "react";
import { TextField } from "../../ui/text-field.tsx";

interface SettingChoiceProps<Value> {
  readonly label: string;
  /** Each value with its text, and a tooltip if it needs one. */
  readonly options: readonly (readonly [Value, string, string?])[];
  readonly value: Value | undefined;
  readonly onChange: (value: Value) => void;
}

/** A labelled row of the colour panel, with one choice among a few. */
export function SettingChoice<Value>({
  label,
  options,
  value,
  onChange,
}: SettingChoiceProps<Value>): ReactNode {
  return (
    <div className="colour-setting" role="group" aria-label={label}>
      <span>{label}</span>
      <div className="segments">
        {options.map(([option, text, hint]) => (
          <button
            key={text}
            type="button"
            title={hint}
            aria-pressed={option === value}
            onClick={() => onChange(option)}
          >
            {text}
          </button>
        ))}
      </div>
    </div>
  );
}

interface NumberFieldProps {
  readonly label: string;
  readonly text: string;
  /** Is given a finite number, and throws to refuse it. */
  readonly onCommit: (value: number) => void;
}

export function NumberField({ label, text, onCommit }: NumberFieldProps): ReactNode {
  const commit = (typed: string): void => {
    const value = Number(typed.replace("−", "-"));
    if (!Number.isFinite(value)) throw new Error(`“${typed}” is not a finite number.`);
    if (typed.trim()) onCommit(value);
  };
  return (
    <TextField
      className="number-field"
      aria-label={label}
      value={text}
      commitsOnBlur
      onCommit={commit}
      onFocus={({ target }) => target.select()}
    />
  );
}
