// kindling inspect
import { describePlain } from "../comparison/describe-value.ts";
import type { Options } from "../formats/format.ts";
import { load } from "../formats/load.ts";
import { METADATA, Unread, isModuleVersion, visitMembers } from "../formats/members.ts";
import type { DType } from "../protocol/dtype.ts";
import { exactInJson, exactText } from "../text/numbers.ts";
import { visibleJson } from "../protocol/plain-text.ts";
import { elementCount } from "../protocol/view-geometry.ts";
import { toList } from "../torch/elements/read.ts";
import { scanStatistics } from "../torch/inspect-scans.ts";
import { shapeText, type Sizes } from "../torch/layout/shape.ts";
import type { PublicTensor } from "../torch/methods.ts";
import { Storage } from "../torch/storage.ts";
import { Tensor } from "../torch/tensor.ts";
import { withOptionsAsFlags } from "./read-options.ts";
import { counted, printable, textTable } from "./text-table.ts";

/** An attribute with more is listed among the tensors. */
const MOST_ATTRIBUTE_ELEMENTS = 64;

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

async function describeAll(leaves: Leaves): Promise<Row[]> {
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

/** A float32 0.1 is given as 0.1. */
function elementsOf(tensor: Tensor): unknown {
  const shorten = (item: unknown): unknown =>
    Array.isArray(item)
      ? item.map(shorten)
      : typeof item === "number" && Number.isFinite(item)
        ? Number(exactText(item, tensor.dtype))
        : item;
  return shorten(toList(tensor));
}

type Leaves = [name: string, value: unknown][];

/** The members, and apart from them the metadata and the attributes that are small enough to give in full. */
function sortedLeaves(root: unknown): Record<"members" | "metadata" | "attributes", Leaves> {
  const sorted = { members: [] as Leaves, metadata: [] as Leaves, attributes: [] as Leaves };
  visitMembers(root, {
    repeats: "simple",
    withHidden: true,
    onLeaf(name, value, steps) {
      if (isModuleVersion(steps)) return;
      const isLarge =
        value instanceof Storage || (value instanceof Tensor && value.numel() > MOST_ATTRIBUTE_ELEMENTS);
      if (isLarge || value instanceof Unread || !steps.some(({ isHidden }) => isHidden))
        sorted.members.push([name, value]);
      else if (steps[0].key === METADATA) sorted.metadata.push([name.slice(METADATA.length + 1), value]);
      else sorted.attributes.push([name, value instanceof Tensor ? elementsOf(value) : value]);
    },
  });
  return sorted;
}

function valueTable(title: string, leaves: Leaves): string[] {
  const cells = leaves.map(([name, value]) => [printable(name), describePlain(value).text]);
  return cells.length > 0 ? [textTable([title, "Value"], cells, 2)] : [];
}

export async function inspectFile(path: string, asJson: boolean, options: Options): Promise<string> {
  const { members, metadata, attributes } = sortedLeaves(load(path, options));
  const rows = await describeAll(members);
  if (asJson) {
    const report = {
      version: 1,
      tensors: rows,
      unread: members.flatMap(([name, leaf]) =>
        leaf instanceof Unread ? [{ name, reason: withOptionsAsFlags(leaf.__unread__) }] : [],
      ),
      metadata: Object.fromEntries(metadata),
      attributes: attributes.map(([name, value]) => ({ name, value })),
    };
    return visibleJson(JSON.stringify(report, exactInJson, 2));
  }
  const elements = rows.reduce((sum, { shape }) => sum + elementCount(shape), 0);
  const others =
    members.length > rows.length ? `, and ${counted(members.length - rows.length, "other value")}` : "";
  return [
    ...(rows.length > 0 ? [tableOf(rows)] : []),
    ...valueTable("Metadata", metadata),
    ...valueTable("Attribute", attributes),
    `${counted(rows.length, "tensor")} of ${counted(elements, "element")}${others}`,
  ].join("\n\n");
}
