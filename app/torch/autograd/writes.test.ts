import fc from "fast-check";
import { expect, test } from "vitest";
import { torch } from "../../library/torch.ts";
import { LAYOUTS, doubles, longs } from "../testing/tensors.ts";

const { slice } = torch;
const all = slice();

/** Each keeps a 3 by 3 matrix's storage, and shows no element twice. */
const VIEWS = [
  (x) => x,
  (x) => x.t(),
  (x) => x.get(slice(null, null, -1)),
  (x) => x.get(all, slice(null, null, 2)),
  (x) => x.select(0, 1),
  (x) => x.diagonal(),
  (x) => x.unbind(1)[2].unsqueeze(0),
  (x) => x.narrow(0, 1, 2).narrow(1, 0, 2),
];

const WRITES = [
  (view, value) => view.mul_(value),
  (view, value) => view.add_(value.sin()),
  (view, value) => view.copy_(value),
  (view) => view.mul_(view.flip(0)),
  (view) => view.tanh_(),
  (view) => view.fill_(0.5),
  (view) => view.set([slice(1)], view.get(slice(null, -1))),
  (view, value) => view.set([0], value),
  (view, value) => view.set([[0, 0]], value.mul(2)),
  (view, value) => view.set([torch.arange(view.numel()).remainder(2).bool().view(view.shape)], value),
  (view, value) => view.set([slice(1)], view.get(slice(null, -1)).add(value)),
  (view, value) => view.indexAdd_(0, longs([0]), view.narrow(0, 0, 1).sub(value)),
  (view, value) => torch.add(view, value, { out: view }),
];

test("any series of writes through views, made early or late, has the right gradients", () => {
  const step = fc.tuple(fc.nat(VIEWS.length - 1), fc.nat(WRITES.length - 1), fc.boolean());
  const layouts = fc.constantFrom(...Object.values(LAYOUTS));
  fc.assert(
    fc.property(fc.array(step, { maxLength: 4 }), layouts, fc.boolean(), (steps, layout, startsTracked) => {
      const compute = (start, value) => {
        const base = layout(torch.ones(3, 3)).detach();
        const early = VIEWS.map((make) => make(base));
        if (startsTracked) base.copy_(start);
        for (const [view, write, isEarly] of steps)
          WRITES[write](isEarly ? early[view] : VIEWS[view](base), value);
        return [base, early[5], early[3]];
      };
      torch.manualSeed(1);
      const inputs = [torch.randn(3, 3).requiresGrad_(), doubles(0.7).requiresGrad_()];
      expect(torch.autograd.gradcheck(compute, inputs)).toBe(true);
    }),
    { numRuns: 150, seed: 1 },
  );
});

test.each([
  (x) => x.add_(1),
  (x) => x.zero_(),
  (x) => x.normal_(),
  (x) => x.t_(),
  (x) => x.set([0], 1),
  (x) => x.set([[0]], 1),
  (x) => x.view(-1).mul_(2),
  (x) => torch.noGrad(() => x.view(-1)).mul_(2),
  (x) => torch.ones(2, 1, { out: x }),
])("a leaf refuses %s, except under noGrad", (change) => {
  const x = doubles([[5], [6]]).requiresGrad_();
  expect(() => change(x)).toThrow(/cannot change (a view of )?a leaf that requires gradients in place/);
  expect(x.tolist()).toEqual([[5], [6]]);
  torch.noGrad(() => change(x));
  expect([x.isLeaf, x.requiresGrad]).toEqual([true, true]);
  expect(x.tolist()).not.toEqual([[5], [6]]);
});

test("a write through a view from noGrad still reaches the base's history", () => {
  const x = doubles([1, 2]).requiresGrad_();
  const y = x.clone();
  const first = torch.noGrad(() => y.narrow(0, 0, 1));
  expect(first.requiresGrad).toBe(false);
  first.mul_(3);
  y.sum().backward();
  expect(x.grad.tolist()).toEqual([3, 1]);
});

test("a leaf that is a view, even an expanded one, has a gradient for each of its elements", () => {
  const x = doubles([1]).expand(3).requiresGrad_();
  x.get(1).backward();
  expect(x.grad.tolist()).toEqual([0, 1, 0]);
});

test("a tensor that is pointed at other storage leaves its old views behind", () => {
  const base = torch.zeros(2);
  const view = base.narrow(0, 0, 1);
  base.set_(torch.ones(2)).requiresGrad_();
  expect(view.add_(1).requiresGrad).toBe(false);
});
