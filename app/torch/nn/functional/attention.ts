import { isFloating } from "../../../protocol/dtype.ts";
import { operation } from "../../declaration/operation.ts";
import { flag, optional, real, tensor } from "../../declaration/parameters.ts";
import { floatingTypeOf, inType } from "../../drivers/precision.ts";
import { checkParameter } from "../../drivers/sampling.ts";
import { broadcast, broadcastsTo, shapeText, type Sizes } from "../../layout/shape.ts";
import { repeatInterleave } from "../../operations/rearranging.ts";
import { describe, type Tensor } from "../../tensor.ts";
import { computeType } from "../../types/promotion.ts";
import { attend } from "../support/attention.ts";

function checkShapes(query: Tensor, key: Tensor, value: Tensor, leastRank: number): void {
  const hasRank = [query, key, value].every(({ ndim }) => ndim >= leastRank);
  if (hasRank && query.size(-1) === key.size(-1) && key.size(-2) === value.size(-2)) return;
  const lead = leastRank === 3 ? "..., heads" : "...";
  throw new RangeError(
    `expected query [${lead}, L, E], key [${lead}, S, E] and value [${lead}, S, V], but got ${describe(query)}, ${describe(key)} and ${describe(value)}`,
  );
}

/** Repeats each head for the heads of the query that share it. */
function withHeads(shared: Tensor, heads: number): Tensor {
  const own = shared.size(-3);
  if (own === heads) return shared;
  if (heads % own === 0) return repeatInterleave(shared, heads / own, -3);
  throw new RangeError(`expected the heads of key and value to divide the query's ${heads}, but got ${own}`);
}

function checkMask(mask: Tensor, sizes: Sizes): void {
  if (mask.dtype !== "bool" && !isFloating(mask.dtype))
    throw new TypeError(`expected attnMask to be bool or of a floating type, but got ${describe(mask)}`);
  if (!broadcastsTo(mask.sizes, sizes))
    throw new RangeError(`expected attnMask to broadcast to ${shapeText(sizes)}, but got ${describe(mask)}`);
}

/**
 * `softmax(query @ key.mT * scale + attnMask) @ value` over the last two dimensions. `scale` defaults to one over the
 * root of the query's last size. A bool mask is true where attention is allowed, and `isCausal` allows no later position.
 * A query that may attend to nothing gives zeros. With `enableGqa`, key and value may have fewer heads, in dimension -3.
 * @example torch.nn.functional.scaledDotProductAttention(torch.ones(2, 1), torch.ones(2, 1), torch.tensor([[2], [4]]), { isCausal: true }) // [[2], [3]]
 */
export const scaledDotProductAttention = operation("scaledDotProductAttention", {
  parameters: [
    tensor("query"),
    tensor("key"),
    tensor("value"),
    optional(tensor("attnMask")),
    optional(real("dropoutP"), 0),
    optional(flag("isCausal"), false),
    optional(real("scale")),
    optional(flag("enableGqa"), false),
  ],
  run(query, key, value, attnMask, dropoutP, isCausal, scale, enableGqa): Tensor {
    checkShapes(query, key, value, enableGqa ? 3 : 2);
    checkParameter("dropoutP", dropoutP, dropoutP >= 0 && dropoutP <= 1, "from 0 to 1");
    if (isCausal && attnMask) throw new TypeError("expected attnMask or isCausal, but got both");
    const dtype = floatingTypeOf(query, key, value, attnMask);
    const [keys, values] = [key, value].map((shared) =>
      enableGqa ? withHeads(shared, query.size(-3)) : shared,
    );
    const heads = broadcast(query.sizes.slice(0, -2), keys.sizes.slice(0, -2));
    if (attnMask) checkMask(attnMask, [...heads, query.size(-2), key.size(-2)]);
    const settings = {
      dropoutP,
      isCausal,
      scale: scale ?? query.size(-1) ** -0.5,
      working: computeType(dtype),
    };
    return inType(attend(query, keys, values, attnMask, settings), dtype);
  },
});
