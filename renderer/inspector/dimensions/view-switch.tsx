import type { ReactNode } from "react";
import { narrow } from "../../../app/protocol/view-geometry.ts";
import type { Shown } from "../../state/shown.ts";
import { useInspection, useInspectionStore } from "../inspection.ts";
import { VIEWS } from "../views/views.ts";
import { setView } from "./actions.ts";

export function ViewSwitch({ source }: { readonly source: Shown }): ReactNode {
  const store = useInspectionStore();
  const present = useInspection((state) => state.view);
  const reductions = useInspection((state) => state.reductions) ?? [];
  // To a view, a reduced dimension has one index.
  const operand = reductions.reduce((each, { dimension }) => narrow(each, dimension, 0, 1), source.operand);
  const tensor = { ...source, operand };
  return (
    <div className="segments" role="group" aria-label="View">
      {VIEWS.filter((view) => view === present || view.suits(source)).map((view) => (
        <button
          key={view.label}
          type="button"
          aria-label={view.label}
          aria-pressed={view === present}
          title={`${view.label}: ${view.hint}`}
          disabled={!view.suits(tensor)}
          onClick={() => setView(store, view, tensor)}
        >
          <view.icon size={13} aria-hidden />
          <span>{view.label}</span>
        </button>
      ))}
    </div>
  );
}
