import { expect, test } from "vitest";
import { torch } from "../../../library/torch.ts";
import { addon } from "../../native/addon.ts";
import { collectGarbage } from "../../native/collector.ts";
import { expectDerivatives } from "../../testing/gradients.ts";
import { bools, doubles, expectSame, longs } from "../../testing/tensors.ts";

const F = torch.nn.functional;
torch.manualSeed(1);

const attend = F.scaledDotProductAttention;
const [query, key, value] = [
  torch.ones(2, 4),
  doubles([0, 0, 0, 0], [2 * Math.log(3), 0, 0, 0]),
  doubles([10], [50]),
];

test.each([
  ["scales by the root of the size", {}, [40, 40]],
  ["takes another scale", { scale: 1 }, [46, 46]],
  ["hides later positions", { isCausal: true }, [10, 40]],
  ["takes a mask of what is allowed", { attnMask: bools([false, true], [false, false]) }, [50, 0]],
  ["adds a mask of numbers", { attnMask: doubles([Math.log(3), 0], [-Infinity, -Infinity]) }, [30, 0]],
  ["drops weights", { dropoutP: 1 }, [0, 0]],
])("attention %s", (_, options, expected) => {
  expectSame(attend(query, key, value, options), doubles(expected).unsqueeze(1));
});

test("neighbouring heads share a key and a value", () => {
  const result = attend(torch.ones(4, 1, 2), torch.ones(2, 1, 2), doubles([[1]], [[2]]), { enableGqa: true });
  expectSame(result.flatten(), doubles([1, 1, 2, 2]));
});

test("it has two derivatives, even where a query sees nothing", () => {
  const mask = bools([true, false, true], [false, false, false]);
  expectDerivatives(
    (...inputs) => attend(...inputs, mask),
    [torch.randn(2, 2, 2), torch.randn(3, 2), torch.randn(3, 1)],
  );
});

test.each([
  ["no mask", {}],
  ["a causal mask", { isCausal: true }],
  [
    "a mask that hides whole blocks",
    { attnMask: torch.arange(600).gt(torch.arange(200).mul(2.9).unsqueeze(1)) },
  ],
  ["a mask of numbers for each key", { attnMask: torch.randn(2, 1, 1, 600).mul(30) }],
  ["a mask that is hugely negative everywhere", { attnMask: torch.full([1], -1e30) }],
])("over many blocks, with %s, values and gradients are those of the formula", (_, options) => {
  const inputs = [
    torch.randn(2, 200, 3, 7).transpose(1, 2),
    torch.randn(3, 600, 7),
    torch.randn(2, 1, 600, 5),
  ];
  const [q, k, v] = inputs.map((input) => input.requiresGrad_());
  const mask = options.isCausal ? torch.ones(200, 600).tril().bool() : (options.attnMask ?? 0);
  const scores = q.matmul(k.mT).div(Math.sqrt(7));
  const masked = mask.dtype === "bool" ? scores.where(mask, -Infinity) : scores.add(mask);
  const seed = torch.randn(2, 3, 200, 5);
  const [found, wanted] = [attend(q, k, v, options), masked.softmax(-1).matmul(v)].map((result) => [
    result,
    ...torch.autograd.grad(result, inputs, seed),
  ]);
  found.forEach((tensor, place) => expect(tensor.sub(wanted[place]).abs().max().item()).toBeLessThan(1e-11));
});

test.each([
  ["", [2, 3, 600, 5], {}],
  [" and a causal mask", [3, 600, 5], { isCausal: true }],
  [" and values that share their scores", [4, 1, 1, 600, 5], {}],
])(
  "with dropout%s, a seed gives what it gives the formula, to the second derivative",
  (_, sizes, options) => {
    const inputs = [torch.randn(2, 3, 101, 7), torch.randn(3, 600, 7), torch.randn(sizes)];
    const [q, k, v] = inputs.map((input) => input.requiresGrad_());
    const mask = torch
      .ones(101, 600)
      .tril(options.isCausal ? 0 : 600)
      .bool();
    const formula = () =>
      F.dropout(q.matmul(k.mT).div(Math.sqrt(7)).where(mask, -Infinity).softmax(-1), 0.3).matmul(v);
    const [found, wanted] = [() => attend(q, k, v, { dropoutP: 0.3, ...options }), formula].map((run) => {
      torch.manualSeed(4);
      const result = run();
      const seed = torch.randn(result.shape);
      const first = torch.autograd.grad(result, inputs, seed, { retainGraph: true });
      const tracked = torch.autograd.grad(result, inputs, seed, { createGraph: true });
      return [result, ...first, ...tracked, ...torch.autograd.grad(tracked[0].square().sum(), inputs)];
    });
    found.forEach((tensor, place) =>
      expect(tensor.sub(wanted[place]).abs().max().item()).toBeLessThan(1e-10),
    );
  },
);

test("half types are read as they are, and give the float32 result rounded", () => {
  const inputs = [0, 1, 2].map(() => torch.randn(2, 40, 16).bfloat16());
  expect(attend(...inputs).equal(attend(...inputs.map((input) => input.float())).bfloat16())).toBe(true);
});

test.each([0, 0.1])("a training step with dropout of %d keeps no matrix of scores", (dropoutP) => {
  const x = torch.randn(2000, 4).requiresGrad_();
  collectGarbage();
  const before = addon.liveBytes();
  const loss = attend(x, x, x, { isCausal: true, dropoutP }).sum();
  expect(addon.liveBytes() - before).toBeLessThan(2e5);
  loss.backward();
  expect(addon.liveBytes() - before).toBeLessThan(6e5);
});

test.each([
  [[query, torch.ones(2, 3), value], "expected query [..., L, E], key [..., S, E]"],
  [[query, key, value, longs([1, 0])], "expected attnMask to be bool or of a floating type"],
  [[query, key, value, torch.ones(3, 2, 2)], "expected attnMask to broadcast to [2, 2]"],
  [[query, key, value, torch.ones(2), 0, true], "expected attnMask or isCausal"],
])("bad arguments are refused %#", (args, message) => expect(() => attend(...args)).toThrow(message));
