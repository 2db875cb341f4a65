import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";

interface ButtonProps {
  readonly icon: LucideIcon;
  /** The accessible name, and the tooltip unless there is a `hint`. */
  readonly label: string;
  /** Shown beside the icon. It must be part of the label. */
  readonly text?: string;
  readonly hint?: string;
  readonly shortcut?: string;
  readonly className?: string;
  readonly disabled?: boolean;
  readonly onClick: () => void;
}

export function Button(props: ButtonProps): ReactNode {
  const { icon: Icon, label, text, hint = label, shortcut, className = "", disabled, onClick } = props;
  return (
    <button
      type="button"
      className={`button ${text ? "" : "icon-only"} ${className}`}
      aria-label={label}
      title={shortcut ? `${hint} (${shortcut})` : hint}
      disabled={disabled}
      onClick={(event) => {
        event.stopPropagation();
        onClick();
      }}
    >
      <Icon size={14} aria-hidden />
      {text && <span>{text}</span>}
    </button>
  );
}

interface ToggleProps {
  readonly icon: LucideIcon;
  readonly text: string;
  readonly hint: string;
  readonly isOn: boolean;
  readonly onChange: (isOn: boolean) => void;
}

export function Toggle({ icon: Icon, text, hint, isOn, onChange }: ToggleProps): ReactNode {
  return (
    <button type="button" className="button" title={hint} aria-pressed={isOn} onClick={() => onChange(!isOn)}>
      <Icon size={14} aria-hidden />
      {text}
    </button>
  );
}
