import { expect, test } from "vitest";
import { MAX_SHOWN_CHARACTERS, terminalText } from "./terminal-text.ts";

test("colours go, and a rewritten line shows its last form", () => {
  expect(terminalText("\u001b[31mred\u001b[0m\r\n10%\r20%\r\ndone")).toBe("red\n20%\ndone");
});

test("text past the limit is counted, not shown", () => {
  expect(terminalText("x".repeat(MAX_SHOWN_CHARACTERS + 5)).split("\n")[1]).toBe("… 5 more characters");
});
