import { createContext, use } from "react";
import { type StoreApi, useStore } from "zustand";
import type { Selection, Slicing } from "../../app/protocol/slicing.ts";
import type { Camera } from "./canvas/camera.ts";
import type { ColourSettings } from "./colours/settings.ts";
import type { LineWindow } from "./lines/line-window.ts";

/** "grid" has no layers, "sheet" lays them side by side, "image" mixes them as channels, and "line" plots columns. */
export type Mode = "grid" | "sheet" | "image" | "line";

/** A column of the statistics. */
export type ScopeName = "Tensor" | "Slice" | "Selection";

/** How the user is looking at a tensor. It outlasts the tensor's values, and linked views share one. */
export interface Inspection {
  /** The shape that the rest was chosen for. */
  readonly shape: readonly number[];
  readonly mode: Mode;
  readonly slicing: Slicing;
  /** Set in "line" mode: the slicing whose rows and columns come back after it. */
  readonly beforeLine: Slicing | undefined;
  /** The dimension off screen whose index was last moved, and whether it is moving by itself. */
  readonly scrubbed: number | undefined;
  readonly playing: boolean;
  readonly selection: Selection;
  /** Raised to ask that the selection's focus be brought into view, close enough to read. */
  readonly revealCount: number;
  /** Undefined where a view should open afresh, as when other dimensions come on screen. */
  readonly camera: Camera | undefined;
  readonly lineWindow: LineWindow | undefined;
  readonly colours: ColourSettings;
  /** The column of the statistics whose header was last pressed. */
  readonly scope: ScopeName | undefined;
}

export type InspectionStore = StoreApi<Inspection>;

export const InspectionContext = createContext<InspectionStore | undefined>(undefined);

export function useInspectionStore(): InspectionStore {
  return use(InspectionContext)!;
}

export function useInspection<Value>(select: (inspection: Inspection) => Value): Value {
  return useStore(useInspectionStore(), select);
}
