import { expect, test } from "vitest";
import { TerminalPrinter } from "./terminal-printer.ts";

test("a terminal gets one line that is rewritten, fits, and makes way for other text", () => {
  const written = [];
  const terminal = {
    isTTY: true,
    columns: 41,
    write: (text) => written.push(text.replace("\r\u001b[K", "<erase>")),
  };
  const printer = new TerminalPrinter(terminal, terminal);
  const bar = { kind: "progress", displayId: 1, depth: 0, total: 4, seconds: 61, rate: 0.5 };
  printer.print({ ...bar, state: "running", count: 1, text: "1/4" });
  printer.print({ kind: "value", displayId: 2, text: "first" });
  printer.print({ kind: "value", displayId: 2, text: "last\nof all" });
  printer.print({ ...bar, state: "done", count: 4, text: "4/4" });
  printer.settle();
  expect(written.join("").split("<erase>")).toEqual([
    "",
    "1/4  [25% · 1:01 · 2 s each · 0:06 left]",
    "first\n",
    "1/4  [25% · 1:01 · 2 s each · 0:06 left]",
    "1/4  [25% · 1:01 · 2 s each · 0:06 left]",
    "4/4  [100% · 1:01 · 2 s each]\n",
    "last of all",
    "last\nof all\n",
  ]);
});
