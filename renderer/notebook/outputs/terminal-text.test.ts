import { expect, test } from "vitest";
import { joinSpans, MAX_SHOWN_CHARACTERS, terminalLines } from "./terminal-text.ts";

const spans = (text) => joinSpans(terminalLines(text)).map(({ text, style }) => [text, style?.color]);

test("a rewritten line shows its last form, in the colour that was set before", () => {
  expect(spans("\u001b[31mred\u001b[0m\r\n\u001b[32m10%\r20%\u001b[0m\r\u001b[K\ndone\r")).toEqual([
    ["red", "var(--ansi-red)"],
    ["\n", undefined],
    ["20%", "var(--ansi-green)"],
    ["\ndone", undefined],
  ]);
});

test("palette and 24-bit colours are kept, and other codes go", () => {
  expect(
    spans("\u001b[38;5;208ma\u001b[38;5;244mb\u001b[38;2;1;2;3mc\u001b[0m\u001b[?25l\u001b]0;title\u0007d"),
  ).toEqual([
    ["a", "rgb(255 135 0)"],
    ["b", "rgb(128 128 128)"],
    ["c", "rgb(1, 2, 3)"],
    ["d", undefined],
  ]);
});

test("text past the limit is counted, not shown", () => {
  expect(spans("x".repeat(MAX_SHOWN_CHARACTERS + 5))[0][0].split("\n")[1]).toBe("… 5 more characters");
});
