import { inspect } from "node:util";
import { describeTensor } from "../../../display/describe-tensor.ts";
import { watchesOf } from "../../../display/gradient-watch.ts";
import { type Presentation, presenterOf } from "../../../display/presentation.ts";
import { thumbnailOf } from "../../../plots/thumbnail.ts";
import { visibleMarks, visible } from "../../../protocol/plain-text.ts";
import { print } from "../../../torch/elements/printing.ts";
import { Tensor, detached } from "../../../torch/tensor.ts";
import { outlineTensors } from "./outline-tensors.ts";

const GAP = "...";
const LONGEST_NAME = 24;

/** Puts a row of names over a printed matrix or vector, whose middle columns may have been left out. */
function withColumnNames(printed: string, names: readonly string[]): string {
  const lines = printed.split("\n");
  const rows = lines.slice(0, -1).map((line) => line.trim().split(/ +/));
  if (rows.length === 0) return printed;
  const gap = rows[0].indexOf(GAP);
  const shown = gap < 0 ? names : [...names.slice(0, gap), GAP, ...names.slice(gap + 1 - rows[0].length)];
  const header = shown.map((name) => {
    const text = visible(name.replace(/[\t\r\n]/g, " "));
    return text.length > LONGEST_NAME ? `${text.slice(0, LONGEST_NAME - 1)}…` : text;
  });
  const table = [header, ...rows];
  const widths = header.map((_, column) => Math.max(...table.map((row) => row[column].length)));
  const aligned = table.map((row) => row.map((text, column) => text.padStart(widths[column])).join("  "));
  return [...aligned, lines.at(-1)].join("\n");
}

const VALUE_LENGTH = 100_000;
const VALUE_DEPTH = 4;

export function shorten(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length - 1)}…` : text;
}

/** As in a console, a string that is a "message" is shown without quotes. */
export function describeValue(value: unknown, role: "result" | "message" = "result"): Presentation {
  const presenter = presenterOf(value);
  if (presenter) return presenter();
  if (value instanceof Tensor) {
    const described = describeTensor(value);
    const { columns } = described;
    const text = columns && value.ndim <= 2 ? withColumnNames(print(value), columns) : inspect(value);
    const output = { kind: "tensor", ...described, text } as const;
    const thumbnail = thumbnailOf(value);
    const [keep, watches] = [detached(value), watchesOf([value])];
    return thumbnail
      ? { output: { ...output, figure: thumbnail.figure }, keep: [keep, thumbnail.keep], watches }
      : { output, keep, watches };
  }
  const text =
    typeof value === "string" && role === "message"
      ? value
      : visibleMarks(inspect(outlineTensors(value, VALUE_DEPTH), { depth: VALUE_DEPTH, breakLength: 100 }));
  return { output: { kind: "value", text: shorten(text, VALUE_LENGTH) } };
}
