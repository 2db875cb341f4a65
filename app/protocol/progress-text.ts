// How the window and a terminal word a progress bar.
import type { ProgressOutput } from "./kernel.ts";
import { compactText, countText } from "../text/numbers.ts";

function clockText(seconds: number): string {
  const whole = Math.round(seconds);
  const pad = (part: number): string => String(Math.floor(part) % 60).padStart(2, "0");
  const minutes = whole < 3600 ? Math.floor(whole / 60) : `${Math.floor(whole / 3600)}:${pad(whole / 60)}`;
  return `${minutes}:${pad(whole)}`;
}

export function progressText({
  count,
  total,
  state,
}: Pick<ProgressOutput, "count" | "total" | "state">): string {
  const done = countText(count) + (total === undefined ? "" : `/${countText(total)}`);
  return state === "ended" ? `${done}, ended early` : done;
}

/** From 0 to 1, or undefined while the end is unknown. */
export function fractionDone({ count, total, state }: ProgressOutput): number | undefined {
  if (total !== undefined && total > 0 && count <= total) return count / total;
  return state === "done" ? 1 : undefined;
}

/** The time taken, the rate, and the time left. */
export function timingText({ count, total = 0, state, seconds, rate }: ProgressOutput): string {
  const parts = [clockText(seconds)];
  if (rate > 0) parts.push(rate >= 1 ? `${compactText(rate)}/s` : `${compactText(1 / rate)} s each`);
  if (rate > 0 && state === "running" && count < total)
    parts.push(`${clockText((total - count) / rate)} left`);
  return parts.join(" · ");
}
