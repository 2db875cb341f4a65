// The copies of a series at lower resolutions.
import { areEqual } from "../../torch/layout/shape.ts";
import type { Page } from "./pages.ts";
import { areAlike, stacked, type Scale, type Series } from "./series.ts";
import { TAG } from "./tags.ts";

/** Bits of NewSubfileType. */
const [REDUCED, MASK] = [1, 4];

export interface Pyramid {
  readonly base: Series;
  readonly levels: Series[];
}

function isLevel(base: Series, pages: readonly Page[], areSubIFDs = false): boolean {
  const [large, small] = [base.pages[0].layout, pages[0].layout];
  // OME only recommends that a smaller SubIFD be marked as reduced.
  const implied = areSubIFDs && small.stored[3] < large.stored[3] ? REDUCED : 0;
  return (
    ((pages[0].number(TAG.NewSubfileType, 0) | implied) & (REDUCED | MASK)) === REDUCED &&
    !base.isRun &&
    pages.length === base.pages.length &&
    areEqual([large.stored[0], large.stored[4]], [small.stored[0], small.stored[4]]) &&
    large.axes.join() === small.axes.join() &&
    // A thumbnail or a slide's label is reduced too, but has other proportions.
    Math.abs(small.stored[2] * large.stored[3] - small.stored[3] * large.stored[2]) <=
      large.stored[2] + large.stored[3] &&
    small.stored[3] <= large.stored[3] &&
    areAlike(pages)
  );
}

/** Each position is that of a pixel's centre. */
function widened(scale: Scale | undefined, factor: number): Scale | undefined {
  if (!scale || !("step" in scale)) return undefined;
  return { ...scale, start: scale.start + (scale.step * (factor - 1)) / 2, step: scale.step * factor };
}

function levelOf(base: Series, pages: readonly Page[]): Series {
  const [large, small] = [base.pages[0].layout, pages[0].layout];
  const leading = base.sizes.length - large.sizes.length;
  if (!areEqual(base.sizes.slice(leading), large.sizes)) return stacked(pages);
  const [z, y, x] = [1, 2, 3].map((dim) => large.stored[dim] / small.stored[dim]);
  const { Z, Y, X } = base.scales ?? {};
  return {
    pages,
    places: base.places,
    sizes: [...base.sizes.slice(0, leading), ...small.sizes],
    axes: base.axes,
    scales: { ...base.scales, Z: z === 1 ? Z : widened(Z, z), Y: widened(Y, y), X: widened(X, x) },
  };
}

/** With the levels that are its pages' SubIFDs. */
export function pyramidOf(base: Series): Pyramid {
  const levels: Series[] = [];
  for (let level = 0; base.pages.every(({ children }) => level < children.length); level++) {
    const pages = base.pages.map(({ children }) => children[level]);
    if (isLevel(base, pages, true)) levels.push(levelOf(base, pages));
  }
  return { base, levels };
}

/** Makes each series that is a reduced copy of the first, or of the one before it, a level of that. */
export function gathered(pyramids: readonly Pyramid[]): Pyramid[] {
  const kept: Pyramid[] = [];
  for (const pyramid of pyramids) {
    const { pages } = pyramid.base;
    const owner = [...kept.slice(-1), ...kept.slice(0, 1)].find(({ base }) => isLevel(base, pages));
    if (owner && pyramid.levels.length === 0) owner.levels.push(levelOf(owner.base, pages));
    else kept.push(pyramid);
  }
  return kept;
}
