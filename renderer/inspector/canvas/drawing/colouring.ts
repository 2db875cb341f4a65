import { COLOUR_MAPS, pixelOfColour } from "../../../../app/drawing/colour-maps.ts";
import type { ColourScale } from "../../../../app/drawing/colour-scale.ts";
import type { Overview } from "../../../../app/protocol/scans.ts";
import { themeValue } from "../../../ui/theme.ts";
import type { CanvasStyle } from "../style.ts";

/** How bins become pixels. Colours are cached by this object's identity, so any change makes a new one. */
export interface Colouring {
  readonly scale: ColourScale | undefined;
  readonly mixChannels: CanvasStyle["mixChannels"];
  readonly isDark: boolean;
}

/** Mixed channels give one layer of pixels. Otherwise there is one for each layer of bins. */
export interface Coloured {
  readonly pixels: Uint32Array;
  /** The non-finite pixels with few others nearby, which get a ring because they are easy to miss. */
  readonly lone: readonly number[];
}

const NEIGHBOURHOOD = 16;
const MAX_LONE_NEIGHBOURS = 4;

function loneAmong(marked: readonly number[], [, rows, columns]: readonly number[]): number[] {
  const blocksAcross = Math.ceil(columns / NEIGHBOURHOOD);
  const blocksDown = Math.ceil(rows / NEIGHBOURHOOD);
  const blocks = marked.map((pixel) => {
    const line = Math.floor(pixel / columns);
    const down = Math.floor(line / rows) * blocksDown + Math.floor((line % rows) / NEIGHBOURHOOD);
    return down * blocksAcross + Math.floor((pixel % columns) / NEIGHBOURHOOD);
  });
  const counts: number[] = [];
  for (const block of blocks) counts[block] = (counts[block] ?? 0) + 1;
  return marked.filter((_, order) => counts[blocks[order]] <= MAX_LONE_NEIGHBOURS);
}

function colour(bins: Overview, { scale, mixChannels }: Colouring): Coloured {
  const { flags, shape } = bins;
  const pixels = new Uint32Array(mixChannels ? shape[1] * shape[2] : flags.length);
  if (!scale) pixels.fill(pixelOfColour(themeValue("code")));
  else if (mixChannels) mixChannels(bins, scale, pixels);
  else for (let bin = 0; bin < flags.length; bin++) pixels[bin] = scale.pixelOf(scale.valueOf(bins, bin));

  const marked = new Set<number>();
  const unscaled = pixelOfColour(COLOUR_MAPS.viridis.marks.nan);
  for (let bin = 0; bin < flags.length; bin++) {
    if (flags[bin] === 0) continue;
    pixels[bin % pixels.length] = scale ? scale.pixelOf(scale.valueOf(bins, bin)) : unscaled;
    marked.add(bin % pixels.length);
  }
  return { pixels, lone: loneAmong([...marked], shape) };
}

const cache = new WeakMap<Overview, { colouring: Colouring; coloured: Coloured }>();

export function colouredOf(bins: Overview, colouring: Colouring): Coloured {
  if (cache.get(bins)?.colouring !== colouring)
    cache.set(bins, { colouring, coloured: colour(bins, colouring) });
  return cache.get(bins)!.coloured;
}
