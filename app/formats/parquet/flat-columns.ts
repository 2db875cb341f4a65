// A column as a table of text can hold it: vectors and strings.
import { toList } from "../../torch/elements/read.ts";
import { toArray } from "../../torch/elements/typed-arrays.ts";
import { select } from "../../torch/operations/views.ts";
import { Tensor, allocate } from "../../torch/tensor.ts";
import { Unread } from "../members.ts";
import { MOST_COLUMNS, overLimit } from "../table/limits.ts";
import type { Allowance } from "./allowance.ts";
import type { Column } from "./column.ts";
import { readLevels } from "./lists.ts";
import type { Member } from "./member.ts";
import { ownDecoding } from "./numbers.ts";
import type { NumberType, Time } from "./types.ts";

const DIGITS = { days: 0, seconds: 0, milliseconds: 3, microseconds: 6, nanoseconds: 9 };
const BYTES_PER_TIME = 100;

/** As in ISO 8601, or as the number if no calendar reaches so far. */
function timeText(count: bigint, { kind, unit, isUtc }: Time): string {
  if (kind === "time" && count < 0n) return `-${timeText(-count, { kind, unit })}`;
  const perSecond = 10n ** BigInt(DIGITS[unit]);
  const fraction = ((count % perSecond) + perSecond) % perSecond;
  const date = new Date(Number((count - fraction) / perSecond) * (unit === "days" ? 86_400_000 : 1000));
  if (Number.isNaN(date.getTime())) return String(count);
  const [day, clock] = date.toISOString().slice(0, -5).split("T");
  if (kind === "date") return day;
  const time = fraction === 0n ? clock : `${clock}.${String(fraction).padStart(DIGITS[unit], "0")}`;
  if (kind === "timestamp") return `${day} ${time}${isUtc ? "Z" : ""}`;
  // SQL has the time 24:00:00, and some writers store a duration as a time.
  return String(count / perSecond / 3600n).padStart(2, "0") + time.slice(2);
}

function timeTexts(column: Column, type: NumberType, time: Time): string[] {
  const exact = ownDecoding(type, []);
  const isExact = !type.isWide || column.suits(exact, true);
  const counts = toArray(column.view(isExact ? exact : { ...exact, dtype: "float64", mayRound: true }));
  return Array.from(readLevels(column, "definition"), (level, row) =>
    level === column.leaf.valueLevel ? timeText(BigInt(counts[row]), time) : "",
  );
}

/** Bytes are hexadecimal, and a list is as in JSON, with all the digits of its integers. */
function fieldOf(value: unknown, isItem = false): string {
  if (value instanceof Tensor) return fieldOf(toList(value));
  if (Array.isArray(value)) return `[${value.map((item) => fieldOf(item, true)).join(",")}]`;
  if (value instanceof Uint8Array) return fieldOf(Buffer.from(value).toString("hex"), isItem);
  if (typeof value === "string") return isItem ? JSON.stringify(value) : value;
  return value === null && !isItem ? "" : String(value);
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
