// Says which product a `*`, a `.*` or an `@` is, from what is known of its two sides.
import type { ValueInfo } from "../../app/protocol/kernel.ts";
import type { VariablePath } from "../../app/protocol/variable-path.ts";
import { broadcastShapes } from "../../app/protocol/view-geometry.ts";
import type { Factor, ProductOperator } from "./service/answers.ts";

/** A tensor's shape, or else as much as is known. */
export type Side = readonly number[] | "number" | "tensor" | "unknown";

type Look = (path: VariablePath | undefined) => Promise<ValueInfo | undefined>;

const isShape = (side: Side): side is readonly number[] => typeof side !== "string";
const isScalar = (side: Side): boolean => side === "number" || (isShape(side) && side.length === 0);
const text = (side: Side): string => (isShape(side) ? `[${side.join(", ")}]` : side);

function productOf(left: Side, right: Side): Side {
  if (isScalar(left) || isScalar(right))
    return right === "number" || (left !== "number" && isScalar(right)) ? left : right;
  if (!isShape(left) || !isShape(right) || refusal(left, right)) return "unknown";
  return left.length === 1 ? "number" : [left[0], ...right.slice(1)];
}

/** The shape of `left @ right`, if they fit. */
function matmulOf(left: Side, right: Side): Side {
  if (!isShape(left) || !isShape(right) || left.length === 0 || right.length === 0) return "unknown";
  const batch = broadcastShapes(left.slice(0, -2), right.slice(0, -2));
  if (left.at(-1) !== right.at(right.length === 1 ? 0 : -2) || !batch) return "unknown";
  return [...batch, ...left.slice(-2, -1), ...(right.length > 1 ? right.slice(-1) : [])];
}

function refusal(left: readonly number[], right: readonly number[]): string | undefined {
  if (left.length > 2 || right.length > left.length)
    return "`*` takes 1-d by 1-d, 2-d by 1-d, or 2-d by 2-d. Use `@` for other ranks";
  return left.at(-1) === right[0] ? undefined : `The inner sizes ${left.at(-1)} and ${right[0]} differ`;
}

export async function sideOf(factor: Factor, look: Look): Promise<Side> {
  switch (factor.kind) {
    case "number":
      return "number";
    case "product":
      return (factor.operator === "@" ? matmulOf : productOf)(
        await sideOf(factor.left, look),
        await sideOf(factor.right, look),
      );
    case "transposed": {
      const side = await sideOf(factor.of, look);
      return isShape(side) ? side.toReversed() : side;
    }
    case "value": {
      const live = await look(factor.path);
      if (live && /^(-?(\d|Infinity)|NaN$)/.test(live.summary)) return "number";
      return live?.shape ?? (factor.isTensor ? "tensor" : "unknown");
    }
  }
}

const OTHER_PRODUCT = "For the element-wise product, write `.*`.";

const AMBIGUOUS =
  "These shapes also fit the element-wise product. Write `.*` for that, or `@` to say that you mean this one.";

function explainMatmul(left: Side, right: Side): string {
  if (isScalar(left) || isScalar(right))
    return "**No matrix product**: `@` takes tensors with dimensions. To scale, write `*`.";
  if (!isShape(left) || !isShape(right))
    return "**Matrix product** of the last two dimensions, broadcast over the others";
  const [operands, result] = [`${text(left)} @ ${text(right)}`, matmulOf(left, right)];
  return isShape(result)
    ? `**Matrix product**\n\n\`${operands} → ${text(result)}\``
    : `**No matrix product** of the present shapes\n\n\`${operands}\`\n\n${OTHER_PRODUCT}`;
}

/** Markdown. */
export function explainProduct(left: Side, right: Side, operator: ProductOperator): string {
  if (operator === "@") return explainMatmul(left, right);
  if (left === "number" && right === "number") return "**Product of plain numbers**";
  const known = [left, right].every((side) => side === "number" || isShape(side));
  const operands = `${text(left)} ${operator} ${text(right)}`;
  if (operator === ".*")
    return `**Element-wise product**, with broadcasting${known ? `\n\n\`${operands}\`` : ""}`;
  const shapes = known ? `\n\n\`${operands} → ${text(productOf(left, right))}\`` : "";
  if (isScalar(left) || isScalar(right)) {
    const isTensor = left !== "unknown" && right !== "unknown";
    return `**Scaling**: ${isTensor ? "each element" : "a number, or each element of a tensor,"} is multiplied by one number${shapes}`;
  }
  if (!isShape(left) || !isShape(right)) {
    const title =
      left === "tensor" || right === "tensor"
        ? "**Matrix product**"
        : "**Product**, which for tensors is the matrix product";
    return `${title}: 2-d by 2-d, 2-d by 1-d (matrix-vector), or 1-d by 1-d (dot). A number or a 0-d tensor scales.\n\n${OTHER_PRODUCT}`;
  }
  const cause = refusal(left, right);
  if (cause)
    return `**No matrix product** of the present shapes\n\n\`${operands}\`\n\n${cause}. ${OTHER_PRODUCT}`;
  const title =
    left.length === 1 ? "Dot product" : right.length === 1 ? "Matrix-vector product" : "Matrix product";
  return `**${title}**${shapes}\n\n${broadcastShapes(left, right) ? AMBIGUOUS : OTHER_PRODUCT}`;
}
