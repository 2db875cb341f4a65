import { ChartLine, Grid3x3, Image, LayoutGrid, type LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { type Mode, useInspection, useInspectionStore } from "../inspection.ts";
import { setMode } from "./actions.ts";

/** `leastRank` counts the dimensions with more than one index. */
const MODES: readonly { mode: Mode; icon: LucideIcon; label: string; hint: string; leastRank: number }[] = [
  { mode: "grid", icon: Grid3x3, label: "Grid", hint: "numbers and heatmap", leastRank: 0 },
  { mode: "sheet", icon: LayoutGrid, label: "Sheet", hint: "a third dimension as panels", leastRank: 3 },
  { mode: "image", icon: Image, label: "Image", hint: "grey, RGB or RGBA", leastRank: 2 },
  { mode: "line", icon: ChartLine, label: "Line", hint: "a plot along one dimension", leastRank: 1 },
];

export function ModeSwitch({ isTable }: { readonly isTable: boolean }): ReactNode {
  const store = useInspectionStore();
  const present = useInspection((state) => state.mode);
  const rank = useInspection((state) => state.shape.filter((size) => size > 1).length);
  return (
    <div className="segments" role="group" aria-label="View">
      {MODES.map(({ mode, icon: Icon, label, hint, leastRank }) => (
        <button
          key={mode}
          type="button"
          aria-label={label}
          aria-pressed={mode === present}
          title={`${label}: ${hint}`}
          disabled={rank < leastRank}
          onClick={() => setMode(store, mode, isTable)}
        >
          <Icon size={13} aria-hidden />
          <span>{label}</span>
        </button>
      ))}
    </div>
  );
}
