import { isFloating } from "../../../protocol/dtype.ts";
import { flag, optional, tensor } from "../../declaration/parameters.ts";
import { areEqual, shapeText, type Sizes } from "../../layout/shape.ts";
import type { PublicTensor } from "../../methods.ts";
import { cat } from "../../operations/joining.ts";
import { describe, deviceOf } from "../../tensor.ts";
import { xavierNormal_, xavierUniform_ } from "../init.ts";
import { BIAS, PLACEMENT, checkDivides, positive, probability, refusal } from "./arguments.ts";
import { F } from "./functions.ts";
import { parameterOf, zerosOf, layer } from "./layer.ts";
import { Linear } from "./linear.ts";

const NAME = "MultiheadAttention";

type Maybe = PublicTensor | null;

function checkInputs([query, key, value]: PublicTensor[], widths: Sizes, batchFirst: boolean): void {
  const batch = batchFirst ? 0 : 1;
  const fits =
    [query, key, value].every(
      ({ ndim, sizes }, place) => ndim === query.ndim && sizes.at(-1) === widths[place],
    ) &&
    areEqual(key.sizes.slice(0, -1), value.sizes.slice(0, -1)) &&
    (query.ndim === 2 || (query.ndim === 3 && query.sizes[batch] === key.sizes[batch]));
  if (fits) return;
  const [forQuery, forKey, forValue] = ["L", "S", "S"].map(
    (length, place) => `[${batchFirst ? `N, ${length}` : `${length}, N`}, ${widths[place]}]`,
  );
  const got = [query, key, value].map(({ sizes }) => shapeText(sizes)).join(", ");
  throw refusal(
    NAME,
    `expected query ${forQuery}, key ${forKey} and value ${forValue}, or all without N, but got ${got}`,
  );
}

/** A mask to add to the scores. In one of bool, true bars attention. */
function additive(name: string, mask: PublicTensor, shapes: Sizes[], like: PublicTensor): PublicTensor {
  if (
    (mask.dtype !== "bool" && !isFloating(mask.dtype)) ||
    !shapes.some((shape) => areEqual(shape, mask.sizes))
  )
    throw refusal(
      NAME,
      `expected ${name} to be a bool or floating ${shapes.map(shapeText).join(" or ")}, but got ${describe(mask)}`,
    );
  return mask.dtype === "bool"
    ? zerosOf(mask.sizes, like.dtype, deviceOf(mask)).maskedFill_(mask, -Infinity)
    : mask;
}

/** One mask that broadcasts to the scores, `[N, heads, L, S]`. */
function joinMasks(
  queries: PublicTensor,
  keyCount: number,
  attnMask: Maybe,
  padding: Maybe,
  isBatched: boolean,
): Maybe {
  const [batch, heads, length] = queries.sizes;
  const given =
    attnMask &&
    additive(
      "attnMask",
      attnMask,
      [
        [length, keyCount],
        [batch * heads, length, keyCount],
      ],
      queries,
    );
  const ofPairs = given?.ndim === 3 ? given.unflatten(0, [batch, heads]) : given;
  const ofKeys =
    padding &&
    additive("keyPaddingMask", padding, [isBatched ? [batch, keyCount] : [keyCount]], queries).reshape(
      batch,
      1,
      1,
      keyCount,
    );
  return ofPairs && ofKeys ? ofPairs.add(ofKeys) : (ofPairs ?? ofKeys);
}

/**
 * Attention with several heads, over `[length, batch, width]`, or `[batch, length, width]` if `batchFirst`. It is called
 * as `(query, key, value, keyPaddingMask?, needWeights = true, attnMask?, averageAttnWeights = true, isCausal = false)`,
 * and gives `[output, weights]`. In a bool mask, true bars attention.
 * @example const x = torch.randn(5, 2, 8); torch.nn.MultiheadAttention(8, 2)(x, x, x).map((y) => y.shape) // [[5, 2, 8], [2, 5, 5]]
 */
export const MultiheadAttention = layer(NAME, {
  parameters: [
    positive("embedDim"),
    positive("numHeads"),
    optional(probability("dropout"), 0),
    BIAS,
    optional(flag("addBiasKv"), false),
    optional(flag("addZeroAttn"), false),
    optional(positive("kdim")),
    optional(positive("vdim")),
    optional(flag("batchFirst"), false),
    ...PLACEMENT,
  ],
  inputs: [
    tensor("query"),
    tensor("key"),
    tensor("value"),
    optional(tensor("keyPaddingMask")),
    optional(flag("needWeights"), true),
    optional(tensor("attnMask")),
    optional(flag("averageAttnWeights"), true),
    optional(flag("isCausal"), false),
  ],
  create({ embedDim, numHeads, bias, addBiasKv, dtype, ...given }) {
    checkDivides("numHeads", numHeads, "embedDim", embedDim);
    const [kdim, vdim] = [given.kdim ?? embedDim, given.vdim ?? embedDim];
    const isPacked = kdim === embedDim && vdim === embedDim;
    const perhaps = (isWanted: boolean, ...sizes: number[]): Maybe =>
      isWanted ? parameterOf(sizes, dtype) : null;
    return {
      kdim,
      vdim,
      headDim: embedDim / numHeads,
      inProjWeight: perhaps(isPacked, 3 * embedDim, embedDim),
      qProjWeight: perhaps(!isPacked, embedDim, embedDim),
      kProjWeight: perhaps(!isPacked, embedDim, kdim),
      vProjWeight: perhaps(!isPacked, embedDim, vdim),
      inProjBias: perhaps(bias, 3 * embedDim),
      biasK: perhaps(addBiasKv, 1, 1, embedDim),
      biasV: perhaps(addBiasKv, 1, 1, embedDim),
      outProj: Linear(embedDim, embedDim, bias, null, dtype),
    };
  },
  reset(self) {
    for (const weight of [self.inProjWeight, self.qProjWeight, self.kProjWeight, self.vProjWeight])
      if (weight) xavierUniform_(weight);
    for (const extra of [self.biasK, self.biasV]) if (extra) xavierNormal_(extra);
    self.inProjBias?.zero_();
    self.outProj.bias?.zero_();
  },
  forward(
    self,
    query,
    key,
    value,
    padding,
    needWeights,
    attnMask,
    averages,
    isCausal,
  ): [output: PublicTensor, weights: Maybe] {
    const { embedDim, numHeads, headDim, inProjWeight, inProjBias, batchFirst } = self;
    checkInputs([query, key, value], [embedDim, self.kdim, self.vdim], batchFirst);
    const isBatched = query.ndim === 3;
    const intoHeads = (values: PublicTensor): PublicTensor =>
      values.unflatten(2, [numHeads, headDim]).transpose(1, 2);
    const weights = inProjWeight?.chunk(3) ?? [self.qProjWeight!, self.kProjWeight!, self.vProjWeight!];
    const biases = inProjBias?.chunk(3);
    const projections =
      inProjWeight && query === key && key === value
        ? F.linear(query, inProjWeight, inProjBias).chunk(3, -1)
        : [query, key, value].map((input, place) => F.linear(input, weights[place], biases?.[place] ?? null));
    const [queries, ...own] = projections.map((each) =>
      intoHeads(!isBatched ? each.unsqueeze(0) : batchFirst ? each : each.transpose(0, 1)),
    );
    const [batch, , length] = queries.sizes;
    const keyCount = own[0].sizes[2];

    const [keys, values] = [self.biasK, self.biasV].map((bias, place) => {
      const zeros = self.addZeroAttn ? zerosOf([1, 1, embedDim], queries.dtype, deviceOf(queries)) : null;
      const extras = [bias, zeros].flatMap((extra) =>
        extra ? [intoHeads(extra).expand(batch, -1, -1, -1)] : [],
      );
      return extras.length === 0 ? own[place] : (cat([own[place], ...extras], 2) as PublicTensor);
    });
    const pairs =
      attnMask ??
      (isCausal ? zerosOf([length, keyCount], "bool", deviceOf(queries)).logicalNot().triu(1) : null);
    let mask = joinMasks(queries, keyCount, pairs, padding, isBatched);
    // Every query may attend to the extra keys.
    if (mask && keys.sizes[2] > keyCount)
      mask = cat(
        [mask, zerosOf(mask.sizes.with(-1, keys.sizes[2] - keyCount), mask.dtype, deviceOf(mask))],
        -1,
      ) as PublicTensor;

    const p = self.training ? self.dropout : 0;
    let shares: Maybe = null;
    if (needWeights) {
      const scores = queries.mul(1 / Math.sqrt(headDim)).matmul(keys.mT);
      shares = F.dropout(F.softmax(mask ? scores.add(mask) : scores, -1), p);
    }
    const attended = shares?.matmul(values) ?? F.scaledDotProductAttention(queries, keys, values, mask, p);
    const joined = (
      isBatched && !batchFirst ? attended.permute(2, 0, 1, 3) : attended.transpose(1, 2)
    ).flatten(2);
    const unbatched = (result: PublicTensor): PublicTensor => (isBatched ? result : result.squeeze(0));
    return [self.outProj(unbatched(joined)), shares && unbatched(averages ? shares.mean(1) : shares)];
  },
});
