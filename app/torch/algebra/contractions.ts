import { operation, overloaded } from "../declaration/operation.ts";
import {
  REFUSED,
  kind,
  optional,
  readList,
  readTensor,
  readWhole,
  readWholes,
  tensor,
  variadic,
} from "../declaration/parameters.ts";
import { toList } from "../elements/read.ts";
import { positions, resolveDims, shapeText, type Sizes } from "../layout/shape.ts";
import { to } from "../operations/conversion.ts";
import { Tensor, describe } from "../tensor.ts";
import { CATEGORY, FLOATING, computeType, numericType } from "../types/promotion.ts";
import { contract } from "./support/contraction.ts";
import { commonTypeOf } from "./support/matrices.ts";
import { readEquation, readSublist } from "./support/subscripts.ts";

const EQUATION = kind<string, string>(
  "a string, unless each operand is followed by a list of subscripts from 0 to 51",
  (argument) => (typeof argument === "string" ? argument : REFUSED),
)("equation");

const OPERANDS = variadic(
  kind<readonly Tensor[], Tensor[]>("tensors", (argument) =>
    readList(Array.isArray(argument) ? argument : [argument], readTensor),
  )("operands"),
);

type Sublist = readonly (number | "...")[];

/** Operands that are each followed by a list of subscripts, as an equation and its operands. */
const INTERLEAVED = variadic(
  kind<readonly (Tensor | Sublist)[], [string, Tensor[]]>(
    "tensors that are each followed by a list of subscripts from 0 to 51",
    (argument) => {
      if (!Array.isArray(argument) || argument.length < 2) return REFUSED;
      const isOperand = (place: number): boolean => place % 2 === 0 && place + 1 < argument.length;
      const operands = readList(
        argument.filter((_, place) => isOperand(place)),
        readTensor,
      );
      const terms = readList(
        argument.filter((_, place) => !isOperand(place)),
        readSublist,
      );
      if (operands === REFUSED || terms === REFUSED) return REFUSED;
      return [[terms.slice(0, operands.length).join(), ...terms.slice(operands.length)].join("->"), operands];
    },
  )("operands"),
);

function evaluate(equation: string, operands: Tensor[]): Tensor {
  const { inputs, output } = readEquation(equation, operands);
  const dtype = commonTypeOf(...operands);
  // One operand is only summed or rearranged, and in the second case the result is a view of it.
  const working = operands.length === 1 ? dtype : computeType(dtype);
  const terms = operands.map((operand, place) => ({
    tensor: to(operand, working),
    labels: inputs[place],
  }));
  const result = contract(terms, output);
  return CATEGORY[dtype] === FLOATING ? to(result, dtype) : result;
}

/**
 * Sums of products in Einstein's notation: a letter names each dimension, and those missing after `->` are summed.
 * `...` stands for any further dimensions. Without `->`, the letters that appear once remain, in alphabetical order.
 * Instead of an equation, a list of numbers may follow each operand, and a last one may name the result.
 * @example torch.einsum("ij,j->i", torch.tensor([[1, 2], [3, 4]]), torch.tensor([1, 10])) // [21, 43]
 * @example torch.einsum("ii", torch.tensor([[1, 2], [3, 4]])) // 5
 * @example torch.einsum(torch.tensor([[1, 2]]), [0, 1], [1, 0]) // [[1], [2]]
 */
export const einsum = overloaded(
  operation("einsum", { parameters: [EQUATION, OPERANDS], run: evaluate }),
  operation("einsum", {
    parameters: [INTERLEAVED],
    run: (given): Tensor => evaluate(...given),
  }),
);

type Pairing = number | readonly Sizes[];

const PAIRING = kind<Pairing | Tensor, Pairing>("a count, or two lists of dimensions", (argument) => {
  const plain = argument instanceof Tensor && argument.numel() <= 64 ? toList(argument) : argument;
  if (!Array.isArray(plain)) return readWhole(plain);
  return plain.length === 2 ? readList(plain, readWholes) : REFUSED;
})("dims");

function pairedDims(a: Tensor, b: Tensor, dims: Pairing): Sizes[] {
  const count = typeof dims === "number" ? dims : dims[0].length;
  if (count < 0 || count > Math.min(a.ndim, b.ndim))
    throw new RangeError(`cannot pair ${count} dimensions of ${describe(a)} and ${describe(b)}`);
  if (typeof dims === "number") return [positions(a.ndim).slice(a.ndim - count), positions(count)];
  if (dims[1].length === count) return [resolveDims(dims[0], a.ndim), resolveDims(dims[1], b.ndim)];
  throw new RangeError(
    `expected two lists of one length, but got ${shapeText(dims[0])} and ${shapeText(dims[1])}`,
  );
}

/**
 * Sums the products of `a` and `b` over pairs of dimensions: the last `dims` of `a` with the first of `b`, or those in
 * two lists.
 * @example torch.tensordot(torch.tensor([[1, 2], [3, 4]]), torch.eye(2)) // 5
 * @example torch.tensordot(torch.ones(2, 3), torch.ones(2, 4), [[0], [0]]).shape // [3, 4]
 */
export const tensordot = operation("tensordot", {
  parameters: [tensor("a"), tensor("b"), optional(PAIRING, 2)],
  run(a, b, dims): Tensor {
    const paired = pairedDims(a, b, dims);
    paired[0].forEach((dim, place) => {
      const other = paired[1][place];
      if (a.sizes[dim] === b.sizes[other] || a.sizes[dim] === 1 || b.sizes[other] === 1) return;
      throw new RangeError(
        `dimension ${dim} of ${describe(a)} does not match dimension ${other} of ${describe(b)}`,
      );
    });
    const dtype = numericType(commonTypeOf(a, b));
    const terms = [a, b].map((operand, side) => ({
      tensor: to(operand, computeType(dtype)),
      labels: operand.sizes.map((_, dim) =>
        paired[side].includes(dim) ? `pair ${paired[side].indexOf(dim)}` : `operand ${side}, ${dim}`,
      ),
    }));
    const output = terms.flatMap(({ labels }, side) =>
      labels.filter((_, dim) => !paired[side].includes(dim)),
    );
    return to(contract(terms, output), dtype);
  },
});
