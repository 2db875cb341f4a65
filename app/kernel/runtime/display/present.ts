import { inspect, types } from "node:util";
import { retained, shownVersionOf } from "../../../display/describe-tensor.ts";
import { watchesOf } from "../../../display/gradient-watch.ts";
import { type Presentation, presenterOf } from "../../../display/presentation.ts";
import type { DescribedValue } from "../../../protocol/kernel.ts";
import { previewText } from "../../../protocol/value-preview.ts";
import { keyText } from "../../../protocol/variable-path.ts";
import { isProxied } from "../../../torch/members.ts";
import { isModule } from "../../../torch/nn/modules/internals.ts";
import { hasMembers, isPlainTensor } from "../variables/members.ts";
import { describeValue } from "./describe-value.ts";
import { TREE_LIMITS, valueTree } from "./value-tree.ts";

/** An error, a promise and a value with its own way of printing say more as text. */
function suitsTree(value: unknown): value is object {
  if (presenterOf(value) || !hasMembers(value)) return false;
  if (isModule(value)) return true;
  return !(inspect.custom in value) && !types.isNativeError(value) && !types.isPromise(value);
}

function outlineText(root: DescribedValue): string {
  const { shown, total } = root.members!;
  const lines = shown.slice(0, TREE_LIMITS.items).map((member) => {
    const tensor = member.view && `${member.view.dtype} [${member.view.shape.join(", ")}] `;
    return `  ${keyText(member.key)}: ${tensor ?? ""}${previewText(member)}`.trimEnd();
  });
  if (lines.length < total) lines.push(`  … ${total - lines.length} more`);
  return [root.summary, ...lines].join("\n");
}

/** Chooses how to show any value. What fits on one line, and holds no tensor, is that line. */
export function present(value: unknown, role: "result" | "message"): Presentation {
  if (isProxied(value))
    return { output: { kind: "value", text: inspect(value, { showProxy: true, depth: 1 }) } };
  const tree = suitsTree(value) ? valueTree(value) : undefined;
  if (!tree?.root.members) {
    const presentation = describeValue(value, role);
    const { output } = presentation;
    if (output.kind !== "tensor" || !isPlainTensor(value)) return presentation;
    return { ...presentation, output: { ...output, shownVersion: shownVersionOf(value) } };
  }
  const { root, tensors, isHuge } = tree;
  const text = isHuge ? outlineText(root) : describeValue(value).output.text;
  if (tensors.length === 0 && !text.includes("\n")) return { output: { kind: "value", text } };
  const keep = tensors.length > 0 ? tensors.map(retained) : undefined;
  return { output: { kind: "tree", root, text }, keep, watches: watchesOf(tensors) };
}
