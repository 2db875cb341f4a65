// Tensors ask before they take memory, but JavaScript's arrays, strings and buffers do not. So the main thread watches.
import { measurePressure } from "../../torch/host.ts";

/** Faster than fresh memory can be written. */
const BYTES_PER_MILLISECOND = 4e6;
const [SHORTEST_WAIT, LONGEST_WAIT] = [4, 250];
/** While memory is short, work that takes less than this may go on. It may be what frees some. */
const HARMLESS_BYTES = 8 << 20;

/**
 * Calls `onShortage` once, if this process goes on growing when the system is close to ending it. The function that it
 * gives ends the watch.
 */
export function watchMemory(onShortage: (message: string) => void): () => void {
  let timer: NodeJS.Timeout | undefined;
  let before = Infinity;
  const look = (): void => {
    const { margin, limit, privateBytes } = measurePressure();
    before = margin >= 0 ? privateBytes : Math.min(before, privateBytes);
    if (privateBytes - before > HARMLESS_BYTES)
      return onShortage(`out of memory: almost nothing is left of ${limit}`);
    const wait = Math.min(Math.max(margin / BYTES_PER_MILLISECOND, SHORTEST_WAIT), LONGEST_WAIT);
    timer = setTimeout(look, wait).unref();
  };
  look();
  return () => clearTimeout(timer);
}
