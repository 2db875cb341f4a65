import prettyBytes from "pretty-bytes";

export { shapeText } from "../../app/text/numbers.ts";

export function bytesText(bytes: number): string {
  return prettyBytes(bytes, { binary: true });
}

export function durationText(milliseconds: number): string {
  if (milliseconds < 1) return "<1 ms";
  if (milliseconds < 999.5) return `${Math.round(milliseconds)} ms`;
  if (milliseconds < 59_950) return `${(milliseconds / 1000).toFixed(1)} s`;
  const seconds = Math.round(milliseconds / 1000);
  return `${Math.floor(seconds / 60)} min ${seconds % 60} s`;
}

/** Highway has names of its own for its targets. */
export function instructionSetText(target: string): string {
  if (target.startsWith("AVX3")) return "AVX-512";
  return target === "SCALAR" || target === "EMU128" ? "none" : target;
}
