// A column's values as text.
import { toList } from "../../torch/elements/read.ts";
import { Tensor } from "../../torch/tensor.ts";
import type { Time } from "./types.ts";

const DIGITS = { days: 0, seconds: 0, milliseconds: 3, microseconds: 6, nanoseconds: 9 };

/** As in ISO 8601, or as the number if no calendar reaches so far. */
export function timeText(count: bigint, { kind, unit, isUtc }: Time): string {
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

/** Bytes are hexadecimal, and a list is as in JSON, with all the digits of its integers. */
export function fieldOf(value: unknown, isItem = false): string {
  if (value instanceof Tensor) return fieldOf(toList(value));
  if (Array.isArray(value)) return `[${value.map((item) => fieldOf(item, true)).join(",")}]`;
  if (value instanceof Uint8Array) return fieldOf(Buffer.from(value).toString("hex"), isItem);
  if (typeof value === "string") return isItem ? JSON.stringify(value) : value;
  return value === null && !isItem ? "" : String(value);
}
