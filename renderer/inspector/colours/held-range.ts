// Keeps one colour range while a tab steps through a run, so that a colour means the same at every step.
import { createContext, use, useState } from "react";
import type { Range } from "../../../app/drawing/value-axis.ts";

/** Names the step on show. Undefined where each has a range of its own. */
export const HeldRangeContext = createContext<string | undefined>(undefined);

interface Held {
  readonly choices: string;
  readonly step: string;
  readonly range: Range;
}

/**
 * The range that was `found` at the step on which the user made these `choices`, such as of a slice, while another step
 * is on show. `found` is undefined until it is known. A range of one value, as a new model's zeros have, is not held.
 */
export function useHeldRange(choices: string, found: Range | undefined): Range | undefined {
  const step = use(HeldRangeContext);
  const [held, setHeld] = useState<Held>();
  if (step !== undefined && held?.choices === choices && held.step !== step) return held.range;
  const isUsable = step !== undefined && found !== undefined && found.low < found.high;
  const next = isUsable ? { choices, step, range: { low: found.low, high: found.high } } : undefined;
  // Back on the step that it came from, the range stays while that is read again.
  const isRereading = found === undefined && held?.choices === choices && held.step === step;
  if (isRereading) return held.range;
  if (JSON.stringify(next) !== JSON.stringify(held)) setHeld(next);
  return undefined;
}
