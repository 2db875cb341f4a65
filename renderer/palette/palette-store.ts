import { create } from "zustand";

/** Each is one list. The commands are followed by the recent files. */
export type PaletteMode = "commands" | "recent" | "tabs";

export const usePaletteMode = create<PaletteMode | undefined>(() => undefined);

export function openPalette(mode: PaletteMode): void {
  usePaletteMode.setState(mode, true);
}

/** At once, so that whatever is done next finds the focus where it was. */
export function closePalette(): void {
  document.querySelector<HTMLDialogElement>("dialog.palette")?.close();
  usePaletteMode.setState(undefined, true);
}
