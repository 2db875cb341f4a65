// The parts of an instance that has loaded as `{ __class__, ...attributes }`, any of which a file may lack.
import { isPlainObject } from "../../torch/members.ts";

export type Attributes = Readonly<Record<string, unknown>>;

export const attributesOf = (value: unknown): Attributes => (isPlainObject(value) ? value : {});

export function classOf(value: unknown): string {
  const { __class__: name } = attributesOf(value);
  return typeof name === "string" ? name : "";
}

export const argumentsOf = (value: unknown): unknown[] => listIn(attributesOf(value).__args__);

/** Python's own complex numbers load as the call that makes them. */
export function asNumber(item: unknown): unknown {
  const [real, imag] = argumentsOf(item);
  return classOf(item) === "builtins.complex" ? { real, imag } : item;
}

export const listIn = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

export const isCount = (value: unknown): value is number => Number.isSafeInteger(value) && Number(value) >= 0;
