import { expect, test } from "vitest";
import { appendOutput, DROPPED_MARK, MAX_STREAM_BLOCKS, MAX_STREAM_CHARACTERS } from "./append-output.ts";

const stream = (text, name = "stdout") => ({ kind: "stream", stream: name, text });
const value = { kind: "value", text: "1" };

test("joins text only to the same stream just before it", () => {
  const outputs = [stream("a"), stream("b"), stream("c", "stderr"), value, stream("d")].reduce(
    appendOutput,
    [],
  );
  expect(outputs).toEqual([stream("ab"), stream("c", "stderr"), value, stream("d")]);
});

test("keeps the newest whole lines, under one mark", () => {
  const chunks = Array.from({ length: 50 }, (_, index) => stream(`line ${index}\n`.repeat(1000)));
  const [{ text }] = chunks.reduce(appendOutput, []);
  expect(text.length).toBeLessThanOrEqual(MAX_STREAM_CHARACTERS + DROPPED_MARK.length);
  expect(text).toMatch(/^… earlier output dropped\n(line \d+\n)+line 49\n$/);
});

test("keeps the end of one endless line", () => {
  const [{ text }] = appendOutput([], stream(`${"x".repeat(1e6)}end\n`));
  expect(text).toHaveLength(MAX_STREAM_CHARACTERS + DROPPED_MARK.length);
  expect(text.endsWith("xend\n")).toBe(true);
});

test("bounds alternating streams, and keeps results", () => {
  const chunks = Array.from({ length: 1000 }, (_, index) =>
    stream(`${index}\n`, index % 2 ? "stderr" : "stdout"),
  );
  const outputs = chunks.reduce(appendOutput, [value]);
  expect(outputs).toHaveLength(MAX_STREAM_BLOCKS + 2);
  expect([outputs[0], outputs[1].text, outputs.at(-1).text]).toEqual([value, DROPPED_MARK, "999\n"]);
});

test("a line that is rewritten keeps its last form, however its text was cut into pieces", () => {
  const text = "a\r\n1%\r50%\r100%\rdone\n\rx\r";
  for (const pieces of [[text], [...text]]) {
    const outputs = pieces
      .map((text) => ({ kind: "stream", stream: "stdout", text }))
      .reduce(appendOutput, []);
    expect(outputs.map((output) => output.text)).toEqual(["a\r\ndone\nx\r"]);
  }
});
