import stripAnsi from "strip-ansi";

/** How much of one output is laid out. A file from elsewhere can hold far more than a cell of ours keeps. */
export const MAX_SHOWN_CHARACTERS = 200_000;

/** Text as a terminal would leave it: no colour codes, and a line rewritten after "\r" in its last form. */
export function terminalText(text: string): string {
  const hidden = text.length - MAX_SHOWN_CHARACTERS;
  const lines = stripAnsi(text.slice(0, MAX_SHOWN_CHARACTERS))
    .split("\n")
    .map((line) => line.split("\r").findLast((part) => part !== "") ?? "");
  if (hidden > 0) lines.push(`… ${hidden} more characters`);
  return lines.join("\n");
}
