import { expect, test } from "vitest";
import { torch } from "../../../library/torch.ts";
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
  [[query, torch.ones(2, 3), value], "expected query [..., L, E], key [..., S, E]"],
  [[query, key, value, longs([1, 0])], "expected attnMask to be bool or of a floating type"],
  [[query, key, value, torch.ones(3, 2, 2)], "expected attnMask to broadcast to [2, 2]"],
  [[query, key, value, torch.ones(2), 0, true], "expected attnMask or isCausal"],
])("bad arguments are refused %#", (args, message) => expect(() => attend(...args)).toThrow(message));
