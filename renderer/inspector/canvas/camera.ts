import { createViewState } from "../inspection.ts";

/**
 * Which part of a picture is on screen. It counts cells and not pixels, so it survives a resize and linked views can
 * share it.
 */
export interface Camera {
  /** How many cells lie above and to the left of the view. On a sheet, they count on from panel to panel. */
  readonly top: number;
  readonly left: number;
  /** 1 where numbers read best, and `FITTED` for the whole, whatever its size. */
  readonly zoom: number;
  /** The length of the longest number in any linked view so far, so that all have columns of one width. */
  readonly characters: number;
}

/** Undefined until the user moves. */
export const CAMERA = createViewState<Camera>();
/** The tensor's own `characters`, which stays behind when its camera passes to another. */
export const CHARACTERS = createViewState<number>();
/** Whether the whole, when fitted, fills the pane both ways. Undefined until the user chooses. */
export const STRETCH = createViewState<boolean>();

export const FITTED = 0;
export const READING = 1;
/** Wide enough for every digit of a float64. */
export const CLOSEST = 3;
