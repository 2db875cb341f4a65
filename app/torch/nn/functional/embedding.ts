// Turning indices into vectors.
import { isInteger } from "../../../protocol/dtype.ts";
import { renorm } from "../../algebra/distances.ts";
import { Patch, type Backward } from "../../autograd/graph.ts";
import { recording } from "../../autograd/mode.ts";
import { differentiable, save } from "../../autograd/recording.ts";
import { operation } from "../../declaration/operation.ts";
import { INPUT, flag, optional, real, tensor, whole } from "../../declaration/parameters.ts";
import { checkedIndices, picksAlong, writePicks } from "../../drivers/gather.ts";
import { checkParameter } from "../../drivers/sampling.ts";
import { asContiguous, asType, filled } from "../../elements/copy.ts";
import { NO_DIMENSIONS, resolveIndex } from "../../layout/shape.ts";
import { entry } from "../../native/entry.ts";
import { where } from "../../operations/ternary.ts";
import { eq } from "../../operations/comparison.ts";
import { div } from "../../operations/division.ts";
import { amax } from "../../operations/extremes.ts";
import { indexSelect } from "../../operations/gathering.ts";
import { bincount } from "../../operations/histograms.ts";
import { flatten, reshape, unsqueeze } from "../../operations/reshaping.ts";
import { indexAdd } from "../../operations/scattering.ts";
import { allocate, describe, deviceOf, type Tensor } from "../../tensor.ts";
import { asIndices } from "../support/labels.ts";

const forward = entry("embedding", "Tensor! output, Tensor weight, Tensor input");
const backward = entry("embeddingBackward", "Tensor! table, Tensor gradient, Tensor input, int paddingIndex");

const NO_PADDING = -1;

function lookUp(weight: Tensor, indices: Tensor): Tensor {
  if (weight.memory.isEncoded)
    return reshape(indexSelect(weight, 0, flatten(indices)), [...indices.sizes, weight.sizes[1]]);
  const output = allocate([...indices.sizes, weight.sizes[1]], weight.dtype, deviceOf(weight));
  forward(output, weight, indices);
  return output;
}

/** Shortens, in the table itself, those of the rows in use that are too long. */
function limitLengths(weight: Tensor, indices: Tensor, maxNorm: number, power: number): void {
  const used = flatten(indices);
  const rows = lookUp(weight, used);
  if (rows.numel() === 0) return;
  const picks = picksAlong(0, rows.sizes, unsqueeze(asType(used, "int64"), 1));
  writePicks(weight, picks, renorm(rows, power, 0, maxNorm));
}

/** A patch, so that a table which is used many times is still passed over only once. */
function derivative(
  { sizes, dtype }: Tensor,
  indices: Tensor,
  padding: number,
  scalesByUses: boolean,
): Backward {
  return (given) => {
    const flat = flatten(indices);
    let rows = reshape(given as Tensor, [flat.numel(), sizes[1]]);
    if (scalesByUses) rows = div(rows, unsqueeze(indexSelect(bincount(flat), 0, flat), 1));
    if (recording)
      return [
        indexAdd(
          allocate(sizes, dtype, deviceOf(rows), true),
          0,
          flat,
          where(unsqueeze(eq(flat, padding), 1), 0, rows),
        ),
      ];
    const addInto = (table: Tensor): Tensor => {
      backward(table, asContiguous(rows, table.dtype), flat, padding);
      return table;
    };
    return [
      dtype === "float32" || dtype === "float64"
        ? new Patch(addInto)
        : addInto(allocate(sizes, "float32", deviceOf(rows), true)),
    ];
  };
}

/**
 * The row of `weight` for each index. The row `paddingIdx` gets no gradient, and `scaleGradByFreq` divides a row's by
 * the number of its uses. With `maxNorm`, longer rows are first shortened in `weight` itself. Gradients are never `sparse`.
 * @example torch.nn.functional.embedding(torch.LongTensor([1, 1, 0]), torch.tensor([[1, 2], [3, 4]])) // [[3, 4], [3, 4], [1, 2]]
 */
export const embedding = operation("embedding", {
  parameters: [
    INPUT,
    tensor("weight"),
    optional(whole("paddingIdx")),
    optional(real("maxNorm")),
    optional(real("normType"), 2),
    optional(flag("scaleGradByFreq"), false),
    optional(flag("sparse"), false),
  ],
  run(input, weight, paddingIdx, maxNorm, normType, scaleGradByFreq, sparse): Tensor {
    if (weight.ndim !== 2) throw new RangeError(`expected weight to be 2-d, but got ${describe(weight)}`);
    if (!isInteger(input.dtype))
      throw new TypeError(`expected integer indices, but got ${describe(input)}; convert them with .long()`);
    if (sparse) throw new TypeError("there are no sparse tensors, so sparse must be false");
    const [rows] = weight.sizes;
    if (paddingIdx !== null)
      checkParameter(
        "paddingIdx",
        paddingIdx,
        paddingIdx >= -rows && paddingIdx < rows,
        `one of the ${rows} rows`,
      );
    const padding = paddingIdx === null ? NO_PADDING : resolveIndex(paddingIdx, rows, 0);
    const indices = asIndices(input);
    if (maxNorm !== null) limitLengths(weight, indices, maxNorm, normType);
    return differentiable(
      "embedding",
      [weight],
      () => lookUp(weight, indices),
      () => derivative(weight, save(indices), padding, scaleGradByFreq),
    );
  },
});

/**
 * For each label, an int64 vector that is 1 there and 0 elsewhere. By default it is just long enough for the largest.
 * @example torch.nn.functional.oneHot(torch.LongTensor([2, 0])) // [[0, 0, 1], [1, 0, 0]]
 */
export const oneHot = operation("oneHot", {
  parameters: [INPUT, optional(whole("numClasses"), -1)],
  run(input, numClasses): Tensor {
    if (!isInteger(input.dtype))
      throw new TypeError(`expected integer labels, but got ${describe(input)}; convert them with .long()`);
    checkParameter("numClasses", numClasses, numClasses > 0 || numClasses === -1, "above 0, or -1");
    if (numClasses === -1 && input.numel() === 0)
      throw new RangeError("expected numClasses, since there are no labels");
    const classes = numClasses === -1 ? Math.max(Number(amax(input)), 0) + 1 : numClasses;
    const labels = unsqueeze(checkedIndices(input, classes, input.ndim), -1);
    const result = allocate([...input.sizes, classes], "int64", deviceOf(input), true);
    return writePicks(
      result,
      picksAlong(input.ndim, labels.sizes, labels),
      filled(NO_DIMENSIONS, 1, "int64"),
    );
  },
});
