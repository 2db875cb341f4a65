import { create } from "zustand";

/** Whether the inspector beside a notebook covers the window. */
export const useMaximised = create<boolean>(() => false);

export function setMaximised(maximised: boolean): void {
  useMaximised.setState(maximised, true);
}
