// A shown value has a place on a `Screen`, under a cell or in a terminal, and `presentAs` lets a value say how it is
// drawn. An update only stores the newest value. That is described at the next poll, and sent under the id of the run
// that first showed it, so a later cell can replace it.
/**
 * One place on a screen. Calling it replaces what is there, and costs next to nothing when it is called often.
 * A value that `isLast` is drawn at once.
 */
export type Slot = (value: unknown, isLast?: boolean) => void;

/** Where this thread shows values: under a cell, or in a terminal. */
export interface Screen {
  show(value: unknown): Slot;
}

let screen: Screen | undefined;

export function setScreen(next: Screen): void {
  screen = next;
}

export function show(value: unknown): Slot {
  if (!screen) throw new Error("Values can be displayed only in a cell or a script");
  return screen.show(value);
}
