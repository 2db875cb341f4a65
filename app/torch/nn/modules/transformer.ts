import { REFUSED, flag, kind, optional, real, tensor } from "../../declaration/parameters.ts";
import type { PublicTensor } from "../../methods.ts";
import { BIAS, PLACEMENT, positive, probability } from "./arguments.ts";
import { MultiheadAttention } from "./attention.ts";
import { Dropout } from "./dropout.ts";
import { F } from "./functions.ts";
import { layer } from "./layer.ts";
import { Linear } from "./linear.ts";
import { LayerNorm } from "./normalization.ts";

type Activation = (input: PublicTensor) => PublicTensor;

const ACTIVATION = kind<"relu" | "gelu" | Activation, Activation>(
  '"relu", "gelu" or a function',
  (argument) => {
    if (argument === "relu" || argument === "gelu") return F[argument];
    return typeof argument === "function" ? (argument as Activation) : REFUSED;
  },
)("activation");

/**
 * Self-attention and then two linear maps, each part with a skip connection and a `LayerNorm`. It is called as
 * `(src, srcMask?, srcKeyPaddingMask?, isCausal = false)`.
 * @example torch.nn.TransformerEncoderLayer(8, 2, 16)(torch.randn(5, 2, 8)).shape // [5, 2, 8]
 */
export const TransformerEncoderLayer = layer("TransformerEncoderLayer", {
  parameters: [
    positive("dModel"),
    positive("nhead"),
    optional(positive("dimFeedforward"), 2048),
    optional(probability("dropout"), 0.1),
    optional(ACTIVATION, F.relu),
    optional(real("layerNormEps"), 1e-5),
    optional(flag("batchFirst"), false),
    optional(flag("normFirst"), false),
    BIAS,
    ...PLACEMENT,
  ],
  inputs: [
    tensor("src"),
    optional(tensor("srcMask")),
    optional(tensor("srcKeyPaddingMask")),
    optional(flag("isCausal"), false),
  ],
  create: ({
    dModel,
    nhead,
    dimFeedforward,
    dropout,
    activation,
    layerNormEps: eps,
    batchFirst,
    bias,
    dtype,
  }) => ({
    selfAttn: MultiheadAttention(dModel, nhead, { dropout, bias, batchFirst, dtype }),
    linear1: Linear(dModel, dimFeedforward, { bias, dtype }),
    dropout: Dropout(dropout),
    linear2: Linear(dimFeedforward, dModel, { bias, dtype }),
    norm1: LayerNorm(dModel, { eps, bias, dtype }),
    norm2: LayerNorm(dModel, { eps, bias, dtype }),
    dropout1: Dropout(dropout),
    dropout2: Dropout(dropout),
    activation,
  }),
  forward(self, src, attnMask, keyPaddingMask, isCausal): PublicTensor {
    const { norm1, norm2 } = self;
    const attend: Activation = (x) =>
      self.dropout1(self.selfAttn(x, x, x, { attnMask, keyPaddingMask, isCausal, needWeights: false })[0]);
    const feed: Activation = (x) =>
      self.dropout2(self.linear2(self.dropout(self.activation(self.linear1(x)))));
    const middle = self.normFirst ? src.add(attend(norm1(src))) : norm1(src.add(attend(src)));
    return self.normFirst ? middle.add(feed(norm2(middle))) : norm2(middle.add(feed(middle)));
  },
});
