import { inspect } from "node:util";
import { presentAs, presenterOf } from "../../display/presentation.ts";
import { show } from "../../display/screen.ts";
import { figureText } from "../../drawing/captions.ts";
import type { Figure } from "../../protocol/figure.ts";

/** `keep` holds the tensors that the figure has views of. */
export interface Drawn {
  readonly figure: Figure;
  readonly keep: unknown;
}

/** Shows what `draw` gives, and makes that how `handle` is displayed. Call the result whenever the figure has changed. */
export function showFigure(handle: object, draw: () => Drawn): () => void {
  presentAs(handle, () => {
    const { figure, keep } = draw();
    return { output: { kind: "plot", figure, text: figureText(figure) }, keep };
  });
  Object.defineProperty(handle, inspect.custom, { value: () => `[${figureText(draw().figure)}]` });
  const slot = show(handle);
  return () => slot(handle);
}

/** Makes another handle display as one that is on show does, without showing it again. */
export function showAlike(handle: object, shown: object): void {
  presentAs(handle, presenterOf(shown)!);
  Object.defineProperty(handle, inspect.custom, Object.getOwnPropertyDescriptor(shown, inspect.custom)!);
}
