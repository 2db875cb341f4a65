import type { ReactNode } from "react";
import { haveOneShape } from "../../../app/protocol/checkpoint-comparison.ts";
import { tensorVariables } from "../../state/find-variable.ts";
import type { Subject, Tab } from "../../state/tab.ts";
import { resolveSubject } from "../subject.ts";

const MOST_CHOICES = 500;

interface CompareWithProps {
  readonly tab: Tab;
  readonly other: Subject | undefined;
  readonly onChange: (other: Subject | undefined) => void;
}

/** Offers the variables that have the inspected tensor's shape. */
export function CompareWith({ tab, other, onChange }: CompareWithProps): ReactNode {
  const shown = tab.inspected && resolveSubject(tab, tab.inspected).shown;
  const chosen = other ? resolveSubject(tab, other).title : "";
  const choices = tensorVariables(tab)
    .filter(({ code, view }) => shown && code !== shown.code && haveOneShape(view, shown.operand))
    .slice(0, MOST_CHOICES);
  const names = new Set([...choices.map(({ code }) => code), ...(other ? [chosen] : [])]);
  const choose = (name: string): void => {
    const path = choices.find(({ code }) => code === name)?.path;
    onChange(path && { kind: "variable", path });
  };
  return (
    <select
      className="compare-with"
      aria-label="Compare with"
      title={names.size === 0 ? "No other variable has this shape" : "Compare with a variable of this shape"}
      disabled={names.size === 0}
      value={chosen}
      onChange={({ target }) => choose(target.value)}
    >
      <option value="">{other ? "Stop comparing" : "Compare with…"}</option>
      {[...names].map((name) => (
        <option key={name}>{name}</option>
      ))}
    </select>
  );
}
