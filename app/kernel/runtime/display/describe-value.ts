import { inspect } from "node:util";
import { describeTensor } from "../../../display/describe-tensor.ts";
import { watchesOf } from "../../../display/gradient-watch.ts";
import { type Presentation, presenterOf } from "../../../display/presentation.ts";
import { thumbnailOf } from "../../../plots/thumbnail.ts";
import { visibleMarks } from "../../../protocol/plain-text.ts";
import { print } from "../../../torch/elements/printing.ts";
import { Tensor, detached } from "../../../torch/tensor.ts";
import { outlineTensors } from "./outline-tensors.ts";
import { withColumnNames } from "./table-text.ts";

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
