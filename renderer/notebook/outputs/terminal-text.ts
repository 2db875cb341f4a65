import Anser from "anser";
import type { CSSProperties } from "react";
import stripAnsi from "strip-ansi";

/** How much of one output is laid out. A file from elsewhere can hold far more than a cell of ours keeps. */
export const MAX_SHOWN_CHARACTERS = 200_000;

export interface TextSpan {
  readonly text: string;
  readonly style?: CSSProperties;
}

/** The named colours come from the theme, so that they read on both backgrounds. */
const NAMED = ["black", "red", "green", "yellow", "blue", "magenta", "cyan", "white"];

function paletteColour(index: number): string {
  if (index >= 232)
    return `rgb(${Array(3)
      .fill(8 + 10 * (index - 232))
      .join(" ")})`;
  const levels = [36, 6, 1].map((step) => Math.floor((index - 16) / step) % 6);
  return `rgb(${levels.map((level) => level && 55 + 40 * level).join(" ")})`;
}

function colourOf(name: string | null, truecolour: string): string | undefined {
  const last = name?.split("-").at(-1);
  if (last === undefined) return undefined;
  if (NAMED.includes(last)) return `var(--ansi-${last})`;
  return last === "truecolor" ? `rgb(${truecolour})` : paletteColour(Number(last));
}

function styleOf({
  fg,
  bg,
  fg_truecolor,
  bg_truecolor,
  decorations,
}: Anser.AnserJsonEntry): TextSpan["style"] {
  if (!fg && !bg && decorations.length === 0) return undefined;
  const background = colourOf(bg, bg_truecolor);
  return {
    color: colourOf(fg, fg_truecolor),
    backgroundColor: background && `color-mix(in srgb, ${background} 25%, transparent)`,
    fontWeight: decorations.includes("bold") ? 700 : undefined,
    fontStyle: decorations.includes("italic") ? "italic" : undefined,
    opacity: decorations.includes("dim") ? 0.65 : undefined,
    textDecoration: decorations.includes("underline") ? "underline" : undefined,
  };
}

function toSpans(text: string): TextSpan[] {
  if (!text.includes("\u001b")) return [{ text }];
  // Anser leaves the codes that it does not know.
  return Anser.ansiToJson(text, { use_classes: true, remove_empty: true }).map((entry) => ({
    text: stripAnsi(entry.content),
    style: styleOf(entry),
  }));
}

/** Text as a terminal would leave it, with a line rewritten after "\r" in its last form. Lines keep their ends. */
export function terminalLines(text: string): TextSpan[][] {
  const hidden = text.length - MAX_SHOWN_CHARACTERS;
  const lines: TextSpan[][] = [[]];
  let isRewriting = false;
  for (const { text: whole, style } of toSpans(text.slice(0, MAX_SHOWN_CHARACTERS))) {
    for (const piece of whole.replaceAll("\b", "").match(/[^\r\n]+|[\r\n]/g) ?? []) {
      if (isRewriting && piece !== "\r" && piece !== "\n") lines[lines.length - 1] = [];
      isRewriting = piece === "\r";
      if (!isRewriting) lines[lines.length - 1].push({ text: piece, style });
      if (piece === "\n") lines.push([]);
    }
  }
  if (hidden > 0) lines.push([{ text: `\n… ${hidden} more characters` }]);
  return lines.filter((line) => line.length > 0);
}

/** Joins neighbours of one style, so that plain text is one node however many lines it has. */
export function joinSpans(lines: readonly TextSpan[][]): TextSpan[] {
  const joined: { text: string; style?: CSSProperties }[] = [];
  for (const span of lines.flat()) {
    const last = joined.at(-1);
    if (last && last.style === span.style) last.text += span.text;
    else joined.push({ ...span });
  }
  return joined;
}
