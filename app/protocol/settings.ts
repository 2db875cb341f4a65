export const THEMES = ["system", "light", "dark"] as const;

export type Theme = (typeof THEMES)[number];

export interface Settings {
  readonly theme: Theme;
  /** Paths of files and folders, the latest first. */
  readonly recent: readonly string[];
}

export const DEFAULT_SETTINGS: Settings = { theme: "system", recent: [] };
