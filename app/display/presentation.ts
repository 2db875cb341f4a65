import type { ValueOutput } from "../protocol/kernel.ts";
import type { GradientWatch } from "./gradient-watch.ts";

/** How a value looks at one moment. */
export interface Presentation {
  readonly output: ValueOutput;
  /** Kept alive for as long as the output is on show: the tensors whose views it holds. */
  readonly keep?: unknown;
  /** The gradients that it offers. */
  readonly watches?: readonly GradientWatch[];
}

type Presenter = () => Presentation;

const presenters = new WeakMap<object, Presenter>();

/** Says how a value is shown: as a cell's result, by `display`, and at each `update`. Users see no trace of it. */
export function presentAs(value: object, presenter: Presenter): void {
  presenters.set(value, presenter);
}

export function presenterOf(value: unknown): Presenter | undefined {
  return presenters.get(value as object);
}
