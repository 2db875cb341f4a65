import { guardedField } from "../../formats/table/text-fields.ts";
import { isComplex } from "../../protocol/dtype.ts";
import { fullText } from "../../text/numbers.ts";
import { elementCount, valueTypeOf } from "../../protocol/view-geometry.ts";
import type { Operand } from "../../protocol/view.ts";
import { readTile } from "../../torch/inspect.ts";

/** A line for each run along the last dimension, in text that reads back as the same elements. */
export async function tabSeparated(operand: Operand, names?: readonly string[]): Promise<string> {
  const values = await readTile(operand);
  const dtype = valueTypeOf(operand);
  const textAt = (index: number): string => {
    if (!isComplex(dtype)) return fullText(values[index], dtype);
    const [real, imaginary] = [0, 1].map((part) => fullText(values[2 * index + part], dtype));
    return `${real}${imaginary.startsWith("-") ? "" : "+"}${imaginary}i`;
  };
  const width = operand.shape.at(-1) ?? 1;
  const rows = Array.from({ length: elementCount(operand.shape.slice(0, -1)) }, (_, row) =>
    Array.from({ length: width }, (_, column) => textAt(row * width + column)),
  );
  return (names ? [names.map(guardedField), ...rows] : rows).map((fields) => fields.join("\t")).join("\n");
}
