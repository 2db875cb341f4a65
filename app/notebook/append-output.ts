import type { Output } from "../protocol/kernel.ts";
import type { CellOutput } from "./notebook.ts";

/** How much console text a cell keeps. */
export const MAX_STREAM_CHARACTERS = 100_000;

/** How many runs of stdout or stderr a cell keeps, which bounds a program that alternates between them. */
export const MAX_STREAM_BLOCKS = 200;

/** How many displays of one run a cell keeps. */
export const MAX_DISPLAYS = 1000;

export const TOO_MANY_DISPLAYS: Output = {
  kind: "stream",
  stream: "stderr",
  text: `[Only a run's first ${MAX_DISPLAYS} displays are shown. Use update() to replace one.]\n`,
};

export const DROPPED_MARK = "… earlier output dropped\n";

function keepEnd(text: string, characters: number): string {
  const end = text.slice(Math.max(0, text.length - characters));
  const firstLineEnd = end.indexOf("\n") + 1;
  const wholeLines = end.length < text.length && firstLineEnd < end.length ? end.slice(firstLineEnd) : end;
  return DROPPED_MARK + wholeLines;
}

function dropOldText(outputs: readonly CellOutput[]): readonly CellOutput[] {
  let characters = MAX_STREAM_CHARACTERS;
  let blocks = MAX_STREAM_BLOCKS;
  for (let index = outputs.length - 1; index >= 0; index--) {
    const output = outputs[index];
    if (output.kind !== "stream") continue;
    if (output.text.length > characters || blocks === 0) {
      return [
        ...outputs.slice(0, index).filter(({ kind }) => kind !== "stream"),
        { ...output, text: keepEnd(output.text, blocks === 0 ? 0 : characters) },
        ...outputs.slice(index + 1),
      ];
    }
    characters -= output.text.length;
    blocks--;
  }
  return outputs;
}

/** Of a line that is rewritten after "\r", only the last form is kept, so that a counter crowds nothing out. */
function joinText(before: string, added: string): string {
  if (!before.endsWith("\r") && !added.includes("\r")) return before + added;
  const lineStart = before.lastIndexOf("\n") + 1;
  const lines = (before.slice(lineStart) + added).split("\n").map((line) => {
    const lastForm = line.split("\r").findLast((form) => form !== "") ?? "";
    return line.endsWith("\r") ? `${lastForm}\r` : lastForm;
  });
  return before.slice(0, lineStart) + lines.join("\n");
}

export function displayIdOf(output: CellOutput): number | undefined {
  return "displayId" in output ? output.displayId : undefined;
}

/** Adds a run's next output. An update replaces its display, and of console text only the newest is kept. */
export function appendOutput(outputs: readonly CellOutput[], output: Output): readonly CellOutput[] {
  if (output.kind !== "stream") {
    const id = displayIdOf(output);
    const index = id === undefined ? -1 : outputs.findLastIndex((shown) => displayIdOf(shown) === id);
    return index < 0 ? [...outputs, output] : outputs.with(index, output);
  }
  const last = outputs.at(-1);
  const continues = last?.kind === "stream" && last.stream === output.stream;
  const joined = { ...output, text: joinText(continues ? last.text : "", output.text) };
  return dropOldText(continues ? outputs.with(-1, joined) : [...outputs, joined]);
}
