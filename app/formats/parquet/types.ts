// What a leaf's values stand for.
import type { DType } from "../../protocol/dtype.ts";
import type { ArrowField } from "./arrow-schema.ts";
import { convertedTypeOf, type SchemaElement } from "./schema.ts";

/** In the order of their numbers. */
const PHYSICAL_TYPES = [
  ["BOOLEAN", 1],
  ["INT32", 4],
  ["INT64", 8],
  ["INT96", 12],
  ["FLOAT", 4],
  ["DOUBLE", 8],
  ["BYTE_ARRAY", 0],
  ["FIXED_LEN_BYTE_ARRAY", undefined],
] as const;

export const TIME_UNITS = ["seconds", "milliseconds", "microseconds", "nanoseconds"] as const;

export interface Time {
  readonly kind: "date" | "timestamp" | "time" | "duration";
  readonly unit: "days" | (typeof TIME_UNITS)[number];
  readonly isUtc?: boolean;
}

export interface NumberType {
  readonly kind: "float" | "integer" | "decimal";
  /** For an integer, where there are no nulls. */
  readonly dtype: DType;
  /** Whether a value may be too large for `dtype`, or a decimal may have more digits than float64 tells apart. */
  readonly isWide?: boolean;
  readonly scale?: number;
  readonly time?: Time;
}

export interface BytesType {
  readonly kind: "text" | "uuid" | "bytes";
}

export function physicalTypeOf(element: SchemaElement): [name: string, width: number] {
  const [name, width = element.count("type_length")] = PHYSICAL_TYPES.at(element.count("type")) ?? ["", 0];
  if (!name || width > 2 ** 30 || (width === 0 && name !== "BYTE_ARRAY"))
    throw new Error("its type is not valid");
  return [name, width];
}

export function unitsOf({ kind, unit, isUtc }: Time): string {
  if (kind === "duration") return unit;
  return kind === "time"
    ? `${unit} since midnight`
    : `${unit} since 1970-01-01${isUtc ? " 00:00:00 UTC" : ""}`;
}

function timeOf(element: SchemaElement, converted: string, arrow: ArrowField | undefined): Time | undefined {
  if (element.has("date") || converted === "DATE") return { kind: "date", unit: "days" };
  for (const kind of ["time", "timestamp"] as const) {
    const place = (["Milli", "Micro", "Nano"] as const).findIndex((prefix) =>
      element.has(`${kind}In${prefix}seconds`),
    );
    if (place >= 0) return { kind, unit: TIME_UNITS[place + 1], isUtc: !!element.number("isAdjustedToUTC") };
  }
  if (converted.startsWith("TIME")) {
    const unit = converted.endsWith("MILLIS") ? "milliseconds" : "microseconds";
    return converted.startsWith("TIMESTAMP")
      ? { kind: "timestamp", unit, isUtc: true }
      : { kind: "time", unit };
  }
  return arrow?.durationUnit && { kind: "duration", unit: arrow.durationUnit };
}

function integerTypeOf(element: SchemaElement, converted: string, width: number): DType {
  const bits = element.number("bitWidth") ?? Number(/^U?INT_(\d+)/.exec(converted)?.[1] ?? 8 * width);
  const isSigned = element.number("isSigned") ?? !converted.startsWith("UINT");
  if (!(width === 8 ? [64] : [8, 16, 32]).includes(bits)) throw new Error("its integers have a wrong width");
  return `${isSigned ? "" : "u"}int${bits}` as DType;
}

export function typeOf(element: SchemaElement, arrow: ArrowField | undefined): NumberType | BytesType {
  const [physical, width] = physicalTypeOf(element);
  const converted = convertedTypeOf(element);
  if (physical === "BOOLEAN") return { kind: "integer", dtype: "bool" };
  if (physical === "FLOAT" || physical === "DOUBLE")
    return { kind: "float", dtype: width === 4 ? "float32" : "float64" };
  if (physical === "INT96")
    return {
      kind: "integer",
      dtype: "int64",
      isWide: true,
      time: { kind: "timestamp", unit: "nanoseconds" },
    };
  if (element.has("decimalScale") || converted === "DECIMAL") {
    const scale = element.number("decimalScale") ?? element.number("scale") ?? 0;
    const digits = element.number("decimalPrecision") ?? element.number("precision") ?? Infinity;
    if (scale < 0 || scale > 300) throw new Error("its decimals have a scale that is out of range");
    // Databases keep their integers in this way.
    if (scale === 0) return { kind: "integer", dtype: "int64", isWide: digits > 18 };
    return { kind: "decimal", dtype: "float64", isWide: digits > 15, scale };
  }
  if (physical.startsWith("INT"))
    return {
      kind: "integer",
      dtype: integerTypeOf(element, converted, width),
      time: timeOf(element, converted, arrow),
    };
  if (element.has("float16") && width === 2) return { kind: "float", dtype: "float16" };
  if (element.has("uuid") && width === 16) return { kind: "uuid" };
  const isText = (["string", "enum", "json"] as const).some((name) => element.has(name));
  return { kind: isText || ["UTF8", "ENUM", "JSON"].includes(converted) ? "text" : "bytes" };
}
