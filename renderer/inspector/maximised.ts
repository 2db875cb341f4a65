import { create } from "zustand";
import { useWindow } from "../state/store.ts";

/** Whether the inspector beside a notebook covers the window. */
export const useMaximised = create<boolean>(() => false);

export function setMaximised(maximised: boolean): void {
  useMaximised.setState(maximised, true);
}

// It must not hide another tab that has been asked for, or a problem.
useWindow.subscribe((state, before) => {
  if (state.activeId !== before.activeId || state.problems.length > before.problems.length)
    setMaximised(false);
});
