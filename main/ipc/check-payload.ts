import { z } from "zod";

/** The page's own bridge carries nothing deeper. */
const MOST_DEPTH = 1000;
/** More than the largest notebook holds. */
const MOST_VALUES = 100_000_000;
const MOST_ISSUES = 5;
const LONGEST_REASON = 1000;

/** A few bytes can stand for an array of four billion holes, a cycle, or a tree that doubles at each level. */
function countValues(value: unknown, depth: number, counts: Map<object, number>): number {
  if (typeof value !== "object" || value === null || ArrayBuffer.isView(value)) return 1;
  if (counts.has(value)) return counts.get(value)!;
  if (depth > MOST_DEPTH) throw new Error("it is nested too deeply");
  const members: unknown[] = value instanceof Map || value instanceof Set ? [...value] : Object.values(value);
  if (Array.isArray(value) && members.length !== value.length) throw new Error("an array has holes");
  const count = members.reduce<number>((sum, member) => sum + countValues(member, depth + 1, counts), 1);
  if (count > MOST_VALUES) throw new Error("it holds too many values");
  counts.set(value, count);
  return count;
}

/** What the schema makes of a payload, or an error that says briefly why it is refused. */
export function checkPayload<Value>(schema: z.ZodType<Value>, payload: unknown): Value {
  // Zod would take a Date or a Map for an object without fields.
  if (!Array.isArray(payload) && payload?.constructor !== Object) throw new Error("it is not plain data");
  countValues(payload, 0, new Map());
  const parsed = schema.safeParse(payload);
  if (parsed.success) return parsed.data;
  const issues = parsed.error.issues.slice(0, MOST_ISSUES);
  throw new Error(z.prettifyError({ issues }).replace(/\s+/g, " ").slice(0, LONGEST_REASON));
}
