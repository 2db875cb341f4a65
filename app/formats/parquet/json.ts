import { isPlainObject } from "../../torch/members.ts";

/** The object that some metadata gives as JSON, or an empty one if it is anything else. */
export function objectIn(text: string | undefined): Readonly<Record<string, unknown>> {
  try {
    const value: unknown = JSON.parse(text ?? "{}");
    return isPlainObject(value) ? value : {};
  } catch {
    return {};
  }
}
