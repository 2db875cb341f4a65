// What every table of requests is made of, and how a request is checked against it.
import { z } from "zod";
import { Failure } from "./failure.ts";

export interface Route<Schema extends z.ZodType = z.ZodType, Result = unknown> {
  readonly schema: Schema;
  /** Never set: it only carries the type. */
  readonly result?: Result;
}

/** In two calls, so that the payload's type is inferred while the result's is given. */
export function route<Shape extends z.ZodRawShape>(
  shape: Shape,
): { returns<Result = void>(): Route<z.ZodObject<Shape, z.core.$strict>, Result> } {
  return { returns: () => ({ schema: z.strictObject(shape) }) };
}

export type PayloadOf<Given extends Route> = z.infer<Given["schema"]>;
export type ResultOf<Given extends Route> = Given extends Route<z.ZodType, infer Result> ? Result : never;

export type HandlersOf<Routes extends Record<string, Route>> = {
  readonly [Name in keyof Routes]: (
    payload: PayloadOf<Routes[Name]>,
  ) => ResultOf<Routes[Name]> | Promise<ResultOf<Routes[Name]>>;
};

/** Electron's bridge to the page carries nothing deeper. */
const MOST_DEPTH = 1000;
/** More than the largest notebook holds. */
const MOST_VALUES = 100_000_000;
const MOST_ISSUES = 5;
const LONGEST_REASON = 1000;

/** A few bytes can stand for an array of four billion holes, a cycle, or a tree that doubles at each level. */
function countValues(value: unknown, depth: number, counts: Map<object, number>): number {
  if (typeof value !== "object" || value === null || ArrayBuffer.isView(value)) return 1;
  if (counts.has(value)) return counts.get(value)!;
  // Zod would take it for an object whose fields are all left out.
  if (value instanceof Date) throw new Error("it is not plain data");
  if (depth > MOST_DEPTH) throw new Error("it is nested too deeply");
  const members: unknown[] = value instanceof Map || value instanceof Set ? [...value] : Object.values(value);
  if (Array.isArray(value) && members.length !== value.length) throw new Error("an array has holes");
  const count = members.reduce<number>((sum, member) => sum + countValues(member, depth + 1, counts), 1);
  if (count > MOST_VALUES) throw new Error("it holds too many values");
  counts.set(value, count);
  return count;
}

function parse<Value>(schema: z.ZodType<Value>, payload: unknown): Value {
  // Zod would take a Date or a Map for an object without fields.
  if (!Array.isArray(payload) && payload?.constructor !== Object) throw new Error("it is not plain data");
  countValues(payload, 0, new Map());
  const parsed = schema.safeParse(payload);
  if (parsed.success) return parsed.data;
  const issues = parsed.error.issues.slice(0, MOST_ISSUES);
  throw new Error(z.prettifyError({ issues }).replace(/\s+/g, " ").slice(0, LONGEST_REASON));
}

/** What the schema makes of a payload. `refusal` words the failure, given a brief reason. */
export function checkPayload<Value>(
  schema: z.ZodType<Value>,
  payload: unknown,
  refusal: (reason: string) => string,
): Value {
  try {
    return parse(schema, payload);
  } catch (error) {
    throw new Failure("MALFORMED", refusal((error as Error).message));
  }
}

/** A handler sees only what its route's schema accepts. */
export function dispatch<Routes extends Record<string, Route>>(
  routes: Routes,
  handlers: HandlersOf<Routes>,
  name: unknown,
  payload: unknown,
): unknown {
  if (typeof name !== "string" || !Object.hasOwn(routes, name))
    throw new Failure("MALFORMED", "Refused a request for an unknown route.");
  const refusal = (reason: string): string => `Refused a malformed ${name} request: ${reason}`;
  return handlers[name](checkPayload(routes[name].schema, payload, refusal) as PayloadOf<Routes[string]>);
}
