// kindling inspect
import type { Options } from "../formats/format.ts";
import { load } from "../formats/load.ts";
import { Unread, leavesOf } from "../formats/members.ts";
import type { DType } from "../protocol/dtype.ts";
import { exactText } from "../protocol/element-text.ts";
import { collectGarbage } from "../torch/host.ts";
import { scanRange } from "../torch/inspect.ts";
import { countOf, shapeText, type Sizes } from "../torch/layout/shape.ts";
import { withoutRepeats } from "../torch/layout/strides.ts";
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
  const distinct = withoutRepeats(tensor);
  const repeats = tensor.numel() / distinct.numel() || 0;
  const { min, max, nanCount, infinityCount } = await scanRange(distinct.cdata);
  const { sizes: shape, dtype, columns } = tensor as PublicTensor;
  return {
    name,
    shape,
    dtype,
    min,
    max,
    nan: nanCount * repeats,
    infinite: infinityCount * repeats,
    columns,
  };
}

/**
 * Lets go of each tensor once it is read, since one that was not aligned in a mapped file has been copied.
 */
async function describeAll(leaves: [string, unknown][]): Promise<Row[]> {
  const rows = [];
  let unfreed = 0;
  for (const leaf of leaves) {
    const [name, value] = [leaf[0], leaf.pop()];
    const tensor = value instanceof Storage ? value.elements() : value;
    if (!(tensor instanceof Tensor)) continue;
    rows.push(await describeTensor(name, tensor));
    if ((unfreed += tensor.numel()) < 2 ** 28) continue;
    collectGarbage();
    unfreed = 0;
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
  if (asJson) return JSON.stringify({ version: 1, tensors: rows, unread }, exactInJson, 2);
  const others =
    leaves.length > rows.length ? `, and ${counted(leaves.length - rows.length, "other value")}` : "";
  return `${rows.length > 0 ? `${tableOf(rows)}\n\n` : ""}${counted(rows.length, "tensor")} of ${counted(elements, "element")}${others}`;
}
