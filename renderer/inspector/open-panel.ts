import { create } from "zustand";

export const PANELS = ["Statistics", "Matrix", "Colours", "Attributes", "Memory"] as const;
export type PanelName = (typeof PANELS)[number];

/** One choice for the window, so that going from tensor to tensor keeps the same panel in view. */
export const useOpenPanel = create<{ open: PanelName | undefined }>(() => ({ open: "Statistics" }));
