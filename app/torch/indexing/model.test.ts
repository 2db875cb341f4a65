// Views and indices against a naive model: a shape, and a function from an index to the element there.
import fc from "fast-check";
import { expect, test } from "vitest";
import { torch } from "../../library/torch.ts";
import { LAYOUTS, counting, valuesOf } from "../testing/tensors.ts";

const range = (count) => [...Array(count).keys()];
const product = (sizes) => sizes.reduce((a, b) => a * b, 1);
const unravel = (flat, sizes) =>
  sizes.map((size, dim) => Math.floor(flat / product(sizes.slice(dim + 1))) % size);
const ravel = (index, sizes) => index.reduce((flat, at, dim) => flat * sizes[dim] + at, 0);
const elementsOf = ({ sizes, at }) => range(product(sizes)).map((flat) => at(unravel(flat, sizes)));
const modelOf = (sizes) => ({ sizes, at: (index) => ravel(index, sizes) });
const whole = torch.slice();

/** Python's slice, by walking it. */
function walk(size, start, stop, step) {
  const [from, to] = [start, stop].map((bound) => (bound !== null && bound < 0 ? bound + size : bound));
  const ahead = (a, b) => (step > 0 ? a >= b : a <= b);
  const inOrder = step > 0 ? range(size) : range(size).reverse();
  return inOrder
    .filter((at) => (from === null || ahead(at, from)) && (to === null || !ahead(at, to)))
    .filter((_, count) => count % step === 0);
}

/** Each takes a tensor, its model and some arbitrary numbers, and gives the next tensor and model. */
const VIEWS = {
  slice(tensor, { sizes, at }, [a, b, c, d]) {
    const dim = a % sizes.length;
    const bounds = [
      ...[b, c].map((bound) => (bound % 3 === 0 ? null : (bound % 13) - 6)),
      [1, 2, -1, -3][d % 4],
    ];
    const kept = walk(sizes[dim], ...bounds);
    return [
      tensor.get(...Array(dim).fill(whole), torch.slice(...bounds)),
      { sizes: sizes.with(dim, kept.length), at: (index) => at(index.with(dim, kept[index[dim]])) },
    ];
  },
  transpose(tensor, { sizes, at }, [a, b]) {
    const [first, second] = [a % sizes.length, b % sizes.length];
    const swap = (list) => list.with(first, list[second]).with(second, list[first]);
    return [tensor.transpose(first, second), { sizes: swap(sizes), at: (index) => at(swap(index)) }];
  },
  expand(tensor, { sizes, at }, [a, b]) {
    const dim = a % (sizes.length + 1);
    const wider = sizes.toSpliced(dim, 0, (b % 2) + 1);
    return [
      tensor.unsqueeze(dim).expand(wider),
      { sizes: wider, at: (index) => at(index.toSpliced(dim, 1)) },
    ];
  },
  flatten(tensor, { sizes, at }, [a]) {
    const dim = a % sizes.length;
    const fewer = sizes.toSpliced(dim, 2, product(sizes.slice(dim, dim + 2)));
    return [tensor.reshape(fewer), { sizes: fewer, at: (index) => at(unravel(ravel(index, fewer), sizes)) }];
  },
  unfold(tensor, { sizes, at }, [a, b, c]) {
    const dim = a % sizes.length;
    const [size, step] = [Math.min((b % 2) + 1, sizes[dim]), (c % 3) + 1];
    const windows = range(sizes[dim] + 1).filter(
      (start) => start % step === 0 && start + size <= sizes[dim],
    ).length;
    return [
      tensor.unfold(dim, size, step),
      {
        sizes: [...sizes.with(dim, windows), size],
        at: (index) => at(index.slice(0, -1).with(dim, index[dim] * step + index.at(-1))),
      },
    ];
  },
  diagonal(tensor, { sizes, at }, [a]) {
    if (sizes.length < 2) return [tensor, { sizes, at }];
    const offset = a % 3;
    const length = range(sizes[0]).filter((row) => row + offset < sizes[1]).length;
    return [
      tensor.diagonal(offset),
      {
        sizes: [...sizes.slice(2), length],
        at: (index) => at([index.at(-1), index.at(-1) + offset, ...index.slice(0, -1)]),
      },
    ];
  },
};

const shape = fc.array(fc.integer({ min: 1, max: 5 }), { minLength: 1, maxLength: 4 });
const layout = fc.constantFrom(...Object.values(LAYOUTS));
const numbers = (count) => fc.array(fc.nat(1000), { minLength: count, maxLength: count });

test("any chain of views shows the model's elements", () => {
  const steps = fc.array(fc.tuple(fc.constantFrom(...Object.keys(VIEWS)), numbers(4)), { maxLength: 6 });
  const property = fc.property(shape, layout, steps, (sizes, layOut, chain) => {
    const [tensor, model] = chain.reduce(
      (pair, [name, choices]) => VIEWS[name](...pair, choices),
      [layOut(counting(...sizes)), modelOf(sizes)],
    );
    expect([tensor.shape, valuesOf(tensor)]).toEqual([model.sizes, elementsOf(model)]);
  });
  fc.assert(property, { seed: 1, numRuns: 1500 });
});

/** An index for each dimension, with the positions that it takes. Every list or mask takes `count` of them. */
function itemFor(size, count, [kind, a, b]) {
  const list = range(count).map((each) => (a + each * b) % size);
  const rising = range(count).map((each) => each + (a % (size - count + 1)));
  if (kind % 6 === 0) return { index: (a % size) - (b % 2) * size, fixed: a % size };
  if (kind % 6 === 1) return { index: torch.keep(a % size), kept: [a % size] };
  if (kind % 6 === 2)
    return { index: torch.slice(a % 3, null, b % 2 ? 2 : -1), kept: walk(size, a % 3, null, b % 2 ? 2 : -1) };
  if (kind % 6 === 3) return { index: list, list };
  if (kind % 6 === 4 || count > size) return { index: torch.IntTensor(list).sub(size), list };
  return { index: range(size).map((at) => rising.includes(at)), list: rising };
}

function selectionOf(sizes, items, count) {
  const remaining = items.filter((item) => item.fixed === undefined);
  const [first, last] = [
    remaining.findIndex(({ list }) => list),
    remaining.findLastIndex(({ list }) => list),
  ];
  const together = remaining.slice(first, last + 1).every(({ list }) => list);
  const axes = remaining.filter(({ kept }) => kept);
  if (first >= 0) axes.splice(together ? first : 0, 0, "lists");
  const positionIn = (item, index) =>
    item.fixed ??
    (item.list ? item.list[index[axes.indexOf("lists")]] : item.kept[index[axes.indexOf(item)]]);
  return {
    sizes: axes.map((axis) => axis.kept?.length ?? count),
    at: (index) =>
      ravel(
        items.map((item) => positionIn(item, index)),
        sizes,
      ),
  };
}

test("any mix of numbers, slices, lists and masks reads and writes the model's elements", () => {
  const choices = fc.array(numbers(3), { minLength: 4, maxLength: 4 });
  const property = fc.property(shape, layout, fc.nat(3), choices, (sizes, layOut, count, picked) => {
    const items = sizes.map((size, dim) => itemFor(size, count, picked[dim]));
    const indices = items.map(({ index }) => index);
    const model = selectionOf(sizes, items, count);
    const tensor = layOut(counting(...sizes));
    const read = torch.tensor(tensor.get(...indices));
    expect([read.shape, valuesOf(read)]).toEqual([model.sizes, elementsOf(model)]);

    const expected = range(product(sizes));
    elementsOf(model).forEach((position, order) => (expected[position] = 1000 + order));
    expect(valuesOf(tensor.set(indices, counting(...model.sizes).add(1000)))).toEqual(expected);
  });
  fc.assert(property, { seed: 2, numRuns: 2500 });
});
