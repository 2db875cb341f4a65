// What `kindling inspect` prints.
import type { FileSummary, TensorSummary, ValueSummary } from "../protocol/data-file.ts";
import { visibleJson } from "../protocol/plain-text.ts";
import { elementCount } from "../protocol/view-geometry.ts";
import { briefText, counted, countText, exactInJson } from "../text/numbers.ts";
import { shapeText } from "../torch/layout/shape.ts";
import { withOptionsAsFlags } from "./read-options.ts";
import { printable, textTable } from "./text-table.ts";

function tableOf(rows: readonly TensorSummary[], title = "Name"): string {
  const statistics = rows[0].nan === undefined ? [] : ["Min", "Max", "NaN", "+Inf", "-Inf"];
  const header = [title, "Shape", "Type", ...statistics];
  const cells = rows.map(
    ({ name, parameter, shape, dtype, storedAs, min, max, nan, positiveInfinite, negativeInfinite }) =>
      [
        printable(parameter ? `${name} (${parameter})` : name),
        shapeText(shape),
        storedAs?.isElementType ? `${dtype} (${storedAs.type})` : dtype,
        ...[min, max].map((value) => (value == null ? "-" : briefText(value, dtype))),
        ...[nan, positiveInfinite, negativeInfinite].map((count = 0) => countText(count)),
      ].slice(0, header.length),
  );
  const columns = rows.flatMap((row) =>
    row.columns ? [`Columns: ${row.columns.map(printable).join(", ")}`] : [],
  );
  return [textTable(header, cells, 3), ...columns].join("\n");
}

function valueTable(title: string, values: readonly ValueSummary[]): string[] {
  const cells = values.map(({ name, text }) => [printable(name), text]);
  return cells.length > 0 ? [textTable([title, "Value"], cells, 2)] : [];
}

export function summaryJson({ tensors, unread, metadata, attributes, files }: FileSummary): string {
  const parsed = ({ json }: ValueSummary): unknown => json && JSON.parse(json);
  const listed = (entry: ValueSummary): object => ({ name: entry.name, value: parsed(entry) });
  const report = {
    version: 1,
    tensors,
    unread: unread.map(({ name, reason }) => ({ name, reason: withOptionsAsFlags(reason) })),
    metadata: Object.fromEntries(metadata.map((entry) => [entry.name, parsed(entry)])),
    attributes: attributes.map(listed),
    files: files && { tensors: files.tensors, values: files.values.map(listed) },
  };
  return visibleJson(JSON.stringify(report, exactInJson, 2));
}

export function summaryText({ tensors, otherCount, metadata, attributes, files }: FileSummary): string {
  const elements = tensors.reduce((sum, { shape }) => sum + elementCount(shape), 0);
  const others = otherCount > 0 ? `, and ${counted(otherCount, "other value")}` : "";
  return [
    ...(tensors.length > 0 ? [tableOf(tensors)] : []),
    ...valueTable("Metadata", metadata),
    ...valueTable("Attribute", attributes),
    ...(files?.tensors.length ? [tableOf(files.tensors, "In other files")] : []),
    ...valueTable("In other files", files?.values ?? []),
    `${counted(tensors.length, "tensor")} of ${counted(elements, "element")}${others}${files ? ", apart from the other files" : ""}`,
  ].join("\n\n");
}
