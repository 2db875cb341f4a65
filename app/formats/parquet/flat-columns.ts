// A column as a table of text can hold it: vectors and strings.
import { toArray } from "../../torch/elements/typed-arrays.ts";
import { select } from "../../torch/operations/views.ts";
import { Tensor, allocate } from "../../torch/tensor.ts";
import { Unread } from "../members.ts";
import { MOST_COLUMNS, overLimit } from "../table/limits.ts";
import type { Allowance } from "./allowance.ts";
import type { Column } from "./column.ts";
import { fieldOf, timeText } from "./fields.ts";
import { readLevels } from "./lists.ts";
import type { Member } from "./member.ts";
import { ownDecoding } from "./numbers.ts";
import type { NumberType, Time } from "./types.ts";

const BYTES_PER_TIME = 100;

function timeTexts(column: Column, type: NumberType, time: Time): string[] {
  const exact = ownDecoding(type, []);
  const isExact = !type.isWide || column.suits(exact, true);
  const counts = toArray(column.view(isExact ? exact : { ...exact, dtype: "float64", mayRound: true }));
  return Array.from(readLevels(column, "definition"), (level, row) =>
    level === column.leaf.valueLevel ? timeText(BigInt(counts[row]), time) : "",
  );
}

function vectorsOf(name: string, tensor: Tensor): [string, Tensor][] {
  if (tensor.ndim === 1) return [[name, tensor]];
  return Array.from({ length: tensor.sizes[1] }, (_, index) =>
    vectorsOf(`${name}.${index}`, select(tensor, 1, index)),
  ).flat();
}

export function flatColumnsOf(member: Member, allowance: Allowance): [name: string, column: unknown][] {
  const { column, type } = member;
  const { name, footer, leaf } = column;
  if (footer.rows === 0) return [[name, allocate([0], "float64", "cpu")]];
  const isOnCalendar =
    "dtype" in type && type.time && type.time.kind !== "duration" && leaf.itemLevels.length === 0;
  if (isOnCalendar && !column.whyUnreadable() && allowance.mayHold(footer.rows, BYTES_PER_TIME))
    return [[name, timeTexts(column, type, type.time)]];
  const value = member.read();
  if (value instanceof Unread) throw new Error(value.__unread__);
  if (!(value instanceof Tensor)) return [[name, (value as unknown[]).map((row) => fieldOf(row))]];
  if (value.numel() / footer.rows > MOST_COLUMNS) throw overLimit("the table", MOST_COLUMNS, "columns");
  return vectorsOf(name, value);
}
