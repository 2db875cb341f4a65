import { show } from "../../../display/screen.ts";

/** A value on show. */
interface Display {
  /** Shows another value in the same place. Call it as often as you like: only the newest is drawn. */
  update(value: unknown): void;
}

const handles = new WeakSet<object>();

/**
 * Shows a value under the cell, as its result would be shown, and gives a handle that can replace it.
 * @example
 * const status = display("starting");
 * for (let step = 0; step < 1000; step++) status.update({ step });
 */
export function display(value: unknown): Display {
  const slot = show(value);
  const handle = { update: (next: unknown) => slot(next) };
  handles.add(handle);
  return handle;
}

export function isDisplay(value: unknown): boolean {
  return handles.has(value as object);
}
