// Reads whatever users give as numbers.
import { tableColumns } from "../../display/describe-labels.ts";
import { torch } from "../../library/torch.ts";
import { isComplex } from "../../protocol/dtype.ts";
import { MAX_LABEL_LENGTH, MAX_PLOTTED_VALUES, MAX_SERIES } from "../../protocol/figure.ts";
import { visible } from "../../protocol/plain-text.ts";
import { countText } from "../../text/numbers.ts";
import { copyOf, onDevice } from "../../torch/elements/copy.ts";
import { onlyElement } from "../../torch/elements/read.ts";
import { fromArray, type TypedArray, typeOfArray } from "../../torch/elements/typed-arrays.ts";
import { areEqual } from "../../torch/layout/shape.ts";
import type { PublicTensor } from "../../torch/methods.ts";
import { describe, detached, Tensor } from "../../torch/tensor.ts";

export function isValues(value: unknown): boolean {
  return value instanceof Tensor || Array.isArray(value) || typeOfArray(value) !== undefined;
}

export function numberOf(value: unknown, name: string): number {
  if (typeof value === "number") return value;
  if (typeof value === "bigint" || typeof value === "boolean") return Number(value);
  if (value instanceof Tensor && value.numel() === 1 && !isComplex(value.dtype))
    return Number(onlyElement(value));
  throw new TypeError(`expected ${name} to be a real number, but got ${describe(value)}`);
}

export function checkValueCount(count: number): void {
  if (count <= MAX_PLOTTED_VALUES) return;
  const [given, most] = [count, MAX_PLOTTED_VALUES].map(countText);
  throw new RangeError(`${given} values are over the limit of ${most}; take a slice, or use the inspector`);
}

export function checkSeriesCount(count: number, advice = ""): void {
  if (count > MAX_SERIES)
    throw new RangeError(`${count} series are over the limit of ${MAX_SERIES}${advice}`);
}

export function labelOf(written: string): string {
  const text = visible(written.replace(/[\t\r\n]/g, " "));
  return text.length > MAX_LABEL_LENGTH ? `${text.slice(0, MAX_LABEL_LENGTH - 1)}…` : text;
}

function stacked(items: readonly unknown[], name: string): PublicTensor {
  const rows = Array.from(items, (item) => tensorOf(item, name));
  const odd = rows.find(({ sizes }) => !areEqual(sizes, rows[0].sizes));
  if (odd)
    throw new RangeError(
      `expected the rows of ${name} to have one shape, but got ${describe(rows[0])} and ${describe(odd)}`,
    );
  return torch.stack(rows);
}

/** A real tensor on the CPU, which may share the user's elements but never their graph. */
export function tensorOf(value: unknown, name: string): PublicTensor {
  if (value instanceof Tensor) {
    if (isComplex(value.dtype))
      throw new TypeError(
        `expected ${name} to be real, but got ${describe(value)}; take its abs(), real or imag`,
      );
    checkValueCount(value.numel());
    const { columns } = value as PublicTensor;
    return Object.assign(onDevice(detached(value), "cpu"), columns && { columns }) as PublicTensor;
  }
  const held = typeOfArray(value);
  if (held) return tensorOf(fromArray(value as TypedArray, held, [(value as TypedArray).length]), name);
  if (!Array.isArray(value))
    throw new TypeError(`expected ${name} to be a tensor or an array, but got ${describe(value)}`);
  checkValueCount(value.length);
  const first: unknown = value[0];
  if (first instanceof Tensor ? first.ndim > 0 : isValues(first)) return tensorOf(stacked(value, name), name);
  const numbers = new Float64Array(value.length);
  for (let at = 0; at < numbers.length; at++) {
    const item: unknown = value[at];
    numbers[at] = typeof item === "number" ? item : numberOf(item, `${name}[${at}]`);
  }
  return fromArray(numbers, "float64", [numbers.length]) as PublicTensor;
}

/** A copy that no later write can reach, in a type that reads as plain numbers. */
export function snapshot(tensor: Tensor): PublicTensor {
  return copyOf(tensor, tensor.dtype.endsWith("int64") ? "float64" : tensor.dtype) as PublicTensor;
}

export function vectorOf(value: unknown, name: string): PublicTensor {
  const tensor = tensorOf(value, name);
  if (tensor.sizes.filter((size) => size !== 1).length > 1)
    throw new RangeError(`expected ${name} to be a vector, but got ${describe(tensor)}`);
  return tensor.flatten();
}

export interface Named {
  readonly label: string;
  readonly values: PublicTensor;
}

/** A vector, or the columns of a matrix, with their names if it is a table. */
export function columnsOf(tensor: PublicTensor): Named[] {
  if (tensor.ndim < 2) return [{ label: "", values: tensor.flatten() }];
  if (tensor.ndim > 2)
    throw new RangeError(
      `expected a vector or a matrix, but got ${describe(tensor)}; take a slice, or flatten() it`,
    );
  checkSeriesCount(
    tensor.sizes[1],
    `. Each column of ${describe(tensor)} is one, so transpose it to draw its rows, or use imshow`,
  );
  const names = tableColumns(tensor);
  return Array.from({ length: tensor.sizes[1] }, (_, column) => ({
    label: labelOf(names?.[column] ?? ""),
    values: tensor.select(1, column),
  }));
}

export function namedIn(
  record: Record<string, unknown>,
  read: (value: unknown, name: string) => PublicTensor,
): Named[] {
  const entries = Object.entries(record);
  checkSeriesCount(entries.length);
  const named = entries.map(([label, value]) => ({
    label: labelOf(label),
    values: read(value, JSON.stringify(label)),
  }));
  checkValueCount(named.reduce((sum, { values }) => sum + values.numel(), 0));
  return named;
}

export function relabelled<Item extends { readonly label: string }>(
  items: Item[],
  labels: readonly string[] | undefined,
): Item[] {
  if (!labels) return items;
  if (labels.length !== items.length)
    throw new RangeError(`expected a label for each of ${items.length} series, but got ${labels.length}`);
  return items.map((item, index) => ({ ...item, label: labels[index] }));
}
