import { shapeText } from "../text/numbers.ts";
import type { DescribedValue } from "./kernel.ts";
import { keyText } from "./variable-path.ts";

const PREVIEW_LENGTH = 80;

/** One line for a value in an output's tree: its kind, and as many of its members as fit. */
export function previewText({ summary, members, module }: DescribedValue): string {
  if (module || !members || members.shown.length === 0) return summary;
  const parts: string[] = [];
  let length = 0;
  for (const { key, summary, view } of members.shown) {
    const value =
      view && view.shape.length > 0 ? `Tensor(${shapeText(view.shape, { isCompact: true })})` : summary;
    const part = typeof key === "number" ? value : `${keyText(key)}: ${value}`;
    if ((length += part.length + 2) > PREVIEW_LENGTH) break;
    parts.push(part);
  }
  if (parts.length < members.total) parts.push("…");
  const inside =
    typeof members.shown[0].key === "number" ? `[${parts.join(", ")}]` : `{ ${parts.join(", ")} }`;
  return summary === "Object" ? inside : `${summary} ${inside}`;
}
