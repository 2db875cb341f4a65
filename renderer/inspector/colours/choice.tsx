import type { ReactNode } from "react";

interface ChoiceProps<Value> {
  readonly label: string;
  /** Each value with its text, and a tooltip if it needs one. */
  readonly options: readonly (readonly [Value, string, string?])[];
  readonly value: Value | undefined;
  readonly onChange: (value: Value) => void;
}

/** A labelled row of the colour panel, with one choice among a few. */
export function Choice<Value>({ label, options, value, onChange }: ChoiceProps<Value>): ReactNode {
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
