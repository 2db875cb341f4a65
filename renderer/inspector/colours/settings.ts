export interface ColourSettings {
  /** Which value a pixel shows when it stands for many elements. "extreme" is the one that stands out most. */
  readonly reduction: "extreme" | "max" | "min" | "mean";
}

export const DEFAULT_COLOURS: ColourSettings = { reduction: "extreme" };
