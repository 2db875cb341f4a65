import { flag, optional, real, whole } from "../../declaration/parameters.ts";
import { PLACEMENT, count } from "./arguments.ts";
import { F } from "./functions.ts";
import { parameterOf, layer } from "./layer.ts";
import { pythonFloat, settingsText } from "./printing.ts";

/**
 * A table with a trainable row for each index. The row at `paddingIdx` starts as zeros, and gets no gradient.
 * @example torch.nn.Embedding(10, 3)(torch.LongTensor([[1, 9]])).shape // [1, 2, 3]
 */
export const Embedding = layer("Embedding", {
  parameters: [
    count("numEmbeddings"),
    count("embeddingDim"),
    optional(whole("paddingIdx")),
    optional(real("maxNorm")),
    optional(real("normType"), 2),
    optional(flag("scaleGradByFreq"), false),
    optional(flag("sparse"), false),
    ...PLACEMENT,
  ],
  create({ numEmbeddings: rows, embeddingDim, paddingIdx, dtype }) {
    if (paddingIdx !== null && (paddingIdx < -rows || paddingIdx >= rows))
      throw new RangeError(`paddingIdx ${paddingIdx} is out of range for ${rows} embeddings`);
    return {
      paddingIdx: paddingIdx === null ? null : (paddingIdx + rows) % rows,
      weight: parameterOf([rows, embeddingDim], dtype),
    };
  },
  reset({ weight, paddingIdx }) {
    weight.normal_();
    if (paddingIdx !== null) weight.select(0, paddingIdx).zero_();
  },
  describe({ numEmbeddings, embeddingDim, paddingIdx, maxNorm, normType, scaleGradByFreq, sparse }) {
    const unusual = settingsText({
      paddingIdx: paddingIdx ?? undefined,
      maxNorm: pythonFloat(maxNorm) ?? undefined,
      normType: normType === 2 ? undefined : pythonFloat(normType),
      scaleGradByFreq: scaleGradByFreq || undefined,
      sparse: sparse || undefined,
    });
    return `${numEmbeddings}, ${embeddingDim}${unusual && `, ${unusual}`}`;
  },
  forward: ({ weight, paddingIdx, maxNorm, normType, scaleGradByFreq, sparse }, input) =>
    F.embedding(input, weight, paddingIdx, maxNorm, normType, scaleGradByFreq, sparse),
});
