/** The positions that a plot shows. */
export interface LineWindow {
  readonly start: number;
  readonly end: number;
}
