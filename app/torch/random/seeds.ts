// The default generator.
import { naming } from "../declaration/naming.ts";
import type { PublicTensor } from "../methods.ts";
import type { Tensor } from "../tensor.ts";
import { defaultGenerator, type Generator } from "./generator.ts";

/**
 * Seeds the default generator. A seed gives the same numbers for any number of threads.
 * @example const draw = () => (torch.manualSeed(1), torch.randn(2)); draw().equal(draw()) // true
 */
export function manualSeed(value: number | bigint): Generator {
  return defaultGenerator.manualSeed(value);
}

/**
 * Seeds the default generator unpredictably, and gives the seed.
 * @example torch.seed() === torch.initialSeed() // true
 */
export function seed(): number | bigint {
  return defaultGenerator.seed();
}

/**
 * The default generator's seed.
 * @example torch.manualSeed(7); torch.initialSeed() // 7
 */
export function initialSeed(): number | bigint {
  return defaultGenerator.initialSeed();
}

/**
 * The default generator's state.
 * @example torch.getRngState().dtype // "uint8"
 */
export function getRngState(): PublicTensor {
  return defaultGenerator.getState();
}

/**
 * Puts the default generator back in a state.
 * @example const state = torch.getRngState(), x = torch.rand(2); torch.setRngState(state); x.equal(torch.rand(2)) // true
 */
export function setRngState(state: Tensor): void {
  naming("setRngState", () => defaultGenerator.setState(state));
}
