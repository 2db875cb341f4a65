import { inspect, types } from "node:util";
import { thumbnailOf } from "../plots/thumbnail.ts";
import type { DescribedTensor } from "../protocol/kernel.ts";
import { print } from "../torch/elements/printing.ts";
import { Tensor } from "../torch/tensor.ts";
import { type Presentation, presenterOf } from "./display/presentation.ts";
import { outlineTensors } from "./outline-tensors.ts";
import { withColumnNames } from "./table-text.ts";

const VALUE_LENGTH = 100_000;
const VALUE_DEPTH = 4;

export function shorten(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length - 1)}…` : text;
}

/** The caller must keep the tensor alive, since its view is only a description. */
export function describeTensor(tensor: Tensor): DescribedTensor {
  const view = tensor.cdata;
  const columns: unknown = Object.getOwnPropertyDescriptor(tensor, "columns")?.value;
  // A tensor can change shape in place after it is loaded.
  const fits = !types.isProxy(columns) && Array.isArray(columns) && columns.length === view.shape.at(-1);
  return fits && columns.every((name) => typeof name === "string")
    ? { view, columns: [...columns] }
    : { view };
}

/** As in a console, a string that is a "message" is shown without quotes. */
export function describeValue(value: unknown, role: "result" | "message" = "result"): Presentation {
  const presenter = presenterOf(value);
  if (presenter) return presenter();
  if (value instanceof Tensor) {
    const { view, columns } = describeTensor(value);
    const text = columns && value.ndim <= 2 ? withColumnNames(print(value), columns) : inspect(value);
    const output = { kind: "tensor", view, ...(columns && { columns }), text } as const;
    const thumbnail = thumbnailOf(value);
    return thumbnail
      ? { output: { ...output, figure: thumbnail.figure }, keep: [value, thumbnail.keep] }
      : { output, keep: value };
  }
  const text =
    typeof value === "string" && role === "message"
      ? value
      : inspect(outlineTensors(value, VALUE_DEPTH), { depth: VALUE_DEPTH, breakLength: 100 });
  return { output: { kind: "value", text: shorten(text, VALUE_LENGTH) } };
}
