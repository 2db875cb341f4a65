// Sums of products over labelled dimensions, as a series of matrix products.
import { elementCount } from "../../../protocol/view-geometry.ts";
import { mul } from "../../operations/arithmetic.ts";
import { diagonal } from "../../operations/diagonals.ts";
import { reshape, squeeze } from "../../operations/reshaping.ts";
import { sum } from "../../operations/sums.ts";
import { permute } from "../../operations/views.ts";
import type { Tensor } from "../../tensor.ts";
import { matmul } from "../products.ts";
import type { Labels } from "./subscripts.ts";

interface Term {
  readonly tensor: Tensor;
  readonly labels: Labels;
}

type SizeOf = (label: string) => number;

/** Takes the diagonal wherever a label is repeated. */
function withoutRepeats(term: Term): Term {
  const { tensor, labels } = term;
  const second = labels.findIndex((label, dim) => labels.indexOf(label) !== dim);
  if (second < 0) return term;
  const first = labels.indexOf(labels[second]);
  if (tensor.sizes[first] !== tensor.sizes[second]) {
    throw new RangeError(
      `the subscript "${labels[first]}" stands for the sizes ${tensor.sizes[first]} and ${tensor.sizes[second]} in one operand`,
    );
  }
  return withoutRepeats({
    tensor: diagonal(tensor, 0, first, second),
    labels: [...labels.toSpliced(second, 1).toSpliced(first, 1), labels[first]],
  });
}

function broadcastSizes(terms: readonly Term[]): SizeOf {
  const sizes = new Map<string, number>();
  for (const { tensor, labels } of terms) {
    labels.forEach((label, dim) => {
      const [known, size] = [sizes.get(label) ?? 1, tensor.sizes[dim]];
      if (known === 1) sizes.set(label, size);
      else if (size !== 1 && size !== known)
        throw new RangeError(
          `the subscript "${label}" stands for the sizes ${known} and ${size}, which do not broadcast`,
        );
    });
  }
  return (label) => sizes.get(label) ?? 1;
}

/** Removes the dimensions that pass the test, by squeezing or summing. */
function without(
  term: Term,
  goes: (label: string, dim: number) => boolean,
  remove: (tensor: Tensor, dims: number[]) => Tensor,
): Term {
  const dims = term.labels.flatMap((label, dim) => (goes(label, dim) ? dim : []));
  if (dims.length === 0) return term;
  return { tensor: remove(term.tensor, dims), labels: term.labels.filter((_, dim) => !dims.includes(dim)) };
}

function summedTo(term: Term, kept: Labels): Term {
  return without(term, (label) => !kept.includes(label), sum);
}

function arranged({ tensor, labels }: Term, order: Labels): Tensor {
  return permute(
    tensor,
    order.map((label) => labels.indexOf(label)),
  );
}

function multiplyPair(first: Term, second: Term, needed: Labels, sizeOf: SizeOf): Term {
  const left = summedTo(first, [...needed, ...second.labels]);
  const right = summedTo(second, [...needed, ...first.labels]);
  const shared = left.labels.filter((label) => right.labels.includes(label));
  const batch = shared.filter((label) => needed.includes(label));
  const inner = shared.filter((label) => !needed.includes(label));
  const [rows, columns] = [left, right].map(({ labels }) =>
    labels.filter((label) => !shared.includes(label)),
  );
  // The batch keeps its dimensions, since a product can follow any strides along them.
  const matrices = (term: Term, ...sides: Labels[]): Tensor =>
    reshape(arranged(term, [...batch, ...sides.flat()]), [
      ...batch.map(sizeOf),
      ...sides.map((side) => elementCount(side.map(sizeOf))),
    ]);
  const product = (inner.length > 0 ? matmul : mul)(
    matrices(left, rows, inner),
    matrices(right, inner, columns),
  );
  const labels = [...batch, ...rows, ...columns];
  return { tensor: reshape(product, labels.map(sizeOf)), labels };
}

interface Pairing {
  readonly pair: readonly Term[];
  readonly others: readonly Term[];
  readonly needed: Labels;
  readonly growth: number;
}

/** The pair whose product adds the fewest elements, which keeps a chain of products from building a large one. */
function cheapestPairing(terms: readonly Term[], output: Labels, sizeOf: SizeOf): Pairing {
  const steps = terms.flatMap((first, place) =>
    terms.slice(place + 1).map((second) => {
      const others = terms.filter((term) => term !== first && term !== second);
      const needed = [...output, ...others.flatMap(({ labels }) => labels)];
      const kept = [...new Set([...first.labels, ...second.labels])].filter((label) =>
        needed.includes(label),
      );
      const growth = elementCount(kept.map(sizeOf)) - first.tensor.numel() - second.tensor.numel();
      return { pair: [first, second], others, needed, growth };
    }),
  );
  return steps.reduce((best, step) => (step.growth < best.growth ? step : best));
}

/** Multiplies terms of one type, and sums over each label that `output` lacks. A size of 1 broadcasts. */
export function contract(given: readonly Term[], output: Labels): Tensor {
  const distinct = given.map(withoutRepeats);
  const sizeOf = broadcastSizes(distinct);
  let terms = distinct.map((term) =>
    without(term, (label, dim) => term.tensor.sizes[dim] !== sizeOf(label), squeeze),
  );
  while (terms.length > 1) {
    const { pair, others, needed } = cheapestPairing(terms, output, sizeOf);
    terms = [multiplyPair(pair[0], pair[1], needed, sizeOf), ...others];
  }
  return arranged(summedTo(terms[0], output), output);
}
