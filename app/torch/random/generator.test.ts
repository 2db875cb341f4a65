import { expect, test } from "vitest";
import { torch } from "../../library/torch.ts";
import { bytes } from "../testing/tensors.ts";

test("a generator has its own stream, and a saved state goes on where it left off", () => {
  const generator = torch.Generator().manualSeed(2n ** 63n);
  torch.manualSeed(1);
  torch.rand(100, { generator });
  const copy = new torch.Generator().setState(generator.getState());
  expect(torch.rand(5, { generator: copy }).tolist()).toEqual(torch.rand(5, { generator }).tolist());
  expect([copy.initialSeed(), copy instanceof torch.Generator]).toEqual([2n ** 63n, true]);
  expect(torch.getRngState().tolist()).toEqual(torch.Generator().manualSeed(1).getState().tolist());
});

test("a state of version 1 is read, and any other is refused", () => {
  const state = bytes([1, 5, 0, 0, 0, 0, 0, 0, 0, 2, 0, 0, 0, 0, 0, 0, 0]);
  torch.manualSeed(5);
  const expected = torch.rand(192).get(128);
  torch.setRngState(state);
  expect(torch.rand(1).item()).toBe(expected);
  expect(() => torch.setRngState(state.set([0], 2))).toThrow("setRngState: expected a random state");
});
