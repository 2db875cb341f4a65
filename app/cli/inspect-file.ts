// kindling inspect
import type { Options } from "../formats/format.ts";
import { load } from "../formats/load.ts";
import { Unread, leavesOf } from "../formats/members.ts";
import type { DType } from "../protocol/dtype.ts";
import { exactText } from "../protocol/element-text.ts";
import { visibleJson } from "../protocol/plain-text.ts";
import { scanStatistics } from "../torch/inspect-scans.ts";
import { countOf, shapeText, type Sizes } from "../torch/layout/shape.ts";
import type { PublicTensor } from "../torch/methods.ts";
import { Storage } from "../torch/storage.ts";
import { Tensor } from "../torch/tensor.ts";
import { counted, printable, textTable } from "./text-table.ts";

interface Row {
  readonly name: string;
  readonly shape: Sizes;
  readonly dtype: DType;
  readonly min: number | bigint | null;
  readonly max: number | bigint | null;
  readonly nan: number;
  readonly infinite: number;
  readonly columns?: readonly string[];
}

async function describeTensor(name: string, tensor: Tensor): Promise<Row> {
  const { min, max, nanCount, positiveInfinityCount, negativeInfinityCount } = await scanStatistics(
    tensor.cdata,
  ).result;
  const { sizes: shape, dtype, columns } = tensor as PublicTensor;
  return {
    name,
    shape,
    dtype,
    min: min && min.value,
    max: max && max.value,
    nan: nanCount,
    infinite: positiveInfinityCount + negativeInfinityCount,
    columns,
  };
}

async function describeAll(leaves: [string, unknown][]): Promise<Row[]> {
  const rows = [];
  for (const [name, value] of leaves) {
    const tensor = value instanceof Storage ? value.elements() : value;
    if (tensor instanceof Tensor) rows.push(await describeTensor(name, tensor));
  }
  return rows;
}

function tableOf(rows: Row[]): string {
  const header = ["Name", "Shape", "Type", "Min", "Max", "NaN", "Infinite"];
  const cells = rows.map(({ name, shape, dtype, min, max, nan, infinite }) => [
    printable(name),
    shapeText(shape),
    dtype,
    ...[min, max].map((value) => (value === null ? "-" : exactText(value, dtype))),
    ...[nan, infinite].map(String),
  ]);
  const columns = rows.flatMap((row) =>
    row.columns ? [`Columns: ${row.columns.map(printable).join(", ")}`] : [],
  );
  return [textTable(header, cells, 3), ...columns].join("\n");
}

/** An integer that a JSON reader would round is written as a string. */
function exactInJson(_: string, value: unknown): unknown {
  return typeof value === "bigint"
    ? Number.isSafeInteger(Number(value))
      ? Number(value)
      : String(value)
    : value;
}

export async function inspectFile(path: string, asJson: boolean, options: Options): Promise<string> {
  const leaves = leavesOf(load(path, options));
  const unread = leaves.flatMap(([name, leaf]) =>
    leaf instanceof Unread ? [{ name, reason: leaf.__unread__ }] : [],
  );
  const rows = await describeAll(leaves);
  const elements = rows.reduce((sum, { shape }) => sum + countOf(shape), 0);
  if (asJson) return visibleJson(JSON.stringify({ version: 1, tensors: rows, unread }, exactInJson, 2));
  const others =
    leaves.length > rows.length ? `, and ${counted(leaves.length - rows.length, "other value")}` : "";
  return `${rows.length > 0 ? `${tableOf(rows)}\n\n` : ""}${counted(rows.length, "tensor")} of ${counted(elements, "element")}${others}`;
}
