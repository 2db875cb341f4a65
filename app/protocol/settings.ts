export const THEMES = ["system", "light", "dark"] as const;

export type Theme = (typeof THEMES)[number];

export interface Settings {
  readonly theme: Theme;
  /** Whether new notebooks start with `*` as the matrix product, even where it could be element-wise. */
  readonly starIsMatmul: boolean;
  /** Paths of files and folders, the latest first. */
  readonly recent: readonly string[];
}

export const DEFAULT_SETTINGS: Settings = { theme: "system", starIsMatmul: false, recent: [] };
